// How a game stands: scores, goals, counters and the pieces to come. Nothing here changes size.

import { html, svg } from "../dom.js";
import { CELL, swatch } from "../tiles.js";
import { figure, seatName, t } from "./words.js";

const MOST_PIECES = 6;
const WIDE = /[\u2e80-\uffef]/g; // letters that take the room of two

export function stars(earned, count) {
  const star = (_, index) => html("i", { class: index < earned ? "earned" : "" }, "★");
  const label = t("{earned} of {count} stars", { earned, count });
  const all = Array.from({ length: count }, star);
  return html("span", { class: "stars", role: "img", "aria-label": label }, all);
}

/** `tiles` are [x, y, symbol]. */
export function picture(paint, tiles) {
  const symbols = tiles.map(([, , symbol]) => symbol);
  const drawn = swatch(paint, symbols, tiles);
  drawn.style.setProperty("--columns", drawn.viewBox.baseVal.width / CELL);
  drawn.style.setProperty("--rows", drawn.viewBox.baseVal.height / CELL);
  return drawn;
}

export class Hud {
  #parts = []; // each with what it shows of a state, how, and what that last was

  constructor(screen, table, seats, first) {
    const { view } = table.of(0);
    const { rules, paint } = view;
    Object.assign(this, { view, rules, paint, first });
    const names = Object.keys(rules.labels).filter(
      (name) => !(first.live && rules.hidden_live.includes(name)),
    );
    const isOwn = (name) => rules.boards > 1 && !Object.hasOwn(first.counters, name);
    const scores = seats.map((_, player) => this.#score(seats, player));
    const shared = names.filter((name) => !isOwn(name)).map((name) => this.#counter(name));
    const hasQueue = rules.hand > 0;
    screen.facts.replaceChildren(...(rules.boards > 1 ? [] : scores), ...shared);
    screen.queue.replaceChildren(...(hasQueue && rules.boards === 1 ? this.#queue(0) : []));
    screen.meter.replaceChildren(...this.#meter(rules.level?.stars ?? []));
    table.sides.forEach(({ caption }, player) => {
      if (rules.boards === 1) return;
      const own = names.filter(isOwn).map((name) => this.#counter(name, player));
      const queue = hasQueue ? this.#queue(player) : [];
      caption.replaceChildren(
        html("div", { class: "facts" }, scores[player], own),
        html("div", { class: "queue" }, queue),
      );
    });
  }

  show(state) {
    for (const part of this.#parts) {
      const value = part.read(state);
      const text = JSON.stringify(value);
      if (text !== part.shown) part.draw(value);
      part.shown = text;
    }
  }

  #chip(kind, label, mark, read) {
    const value = html("output", { "aria-live": "off" });
    const chip = html("div", { class: `chip ${kind}`, title: label }, html("small", {}, label));
    const draw = (text) => {
      value.textContent = text;
      chip.style.setProperty("--length", text.length + (mark ? 2.5 : 0));
      chip.classList.toggle("met", text === "✓");
    };
    chip.style.setProperty("--label", label.replace(WIDE, "xx").length);
    chip.append(html("b", {}, mark, value));
    this.#parts.push({ read, draw });
    return chip;
  }

  #score(seats, player) {
    const tile = this.rules.tiles.find(({ owner }) => owner === player);
    const mark = tile && swatch(this.paint, [tile.symbol]);
    const label = seats.length > 1 ? seatName(seats, player) : t("Score");
    const chip = this.#chip("score", label, mark, ({ scores }) => figure(scores[player]));
    const takesTurns = (state) => seats.length > 1 && !(state.live && this.rules.boards > 1);
    this.#parts.push({
      read: (state) => takesTurns(state) && state.player === player && !state.over,
      draw: (isMover) => chip.classList.toggle("mover", isMover),
    });
    return chip;
  }

  #counter(name, player = null) {
    const { labels, level, players } = this.rules;
    const goal = level?.goals.find(({ counter }) => counter === name);
    if (goal) return this.#goal(goal);
    const whose = player === null ? [...Array(players).keys()] : [player];
    return this.#chip("counter", t(labels[name]), null, ({ counters }) => {
      const keys = Object.hasOwn(counters, name) ? [name] : whose.map((each) => `${name}.${each}`);
      return keys.map((key) => figure(counters[key])).join(" : ");
    });
  }

  #goal({ counter, codes, layer, when, label }) {
    const tile = this.rules.tiles.find(({ code }) => code === codes[0]);
    const box = { class: "swatch", viewBox: "0 0 100 100", "aria-hidden": true };
    const index = Object.keys(this.first.boards[0].layers).indexOf(layer);
    const patch = layer && svg("svg", box, this.view.patch([0, 0], 1, layer, index));
    const name = label ?? (tile ? t("to go") : (layer ?? this.rules.labels[counter]));
    const left = (count) => (count <= 0 ? "✓" : when ? "…" : figure(count));
    const mark = tile ? swatch(this.paint, [tile.symbol]) : patch;
    return this.#chip("goal", t(name), mark, ({ counters }) => left(counters[counter]));
  }

  /** Less the pieces that are drawn elsewhere: over the board, or in the tray. */
  #queue(player) {
    const { first } = this;
    const { hand, kinds, clock } = this.rules;
    const isDrawn = kinds.some(({ family }) => ["drop", "fit", "aim"].includes(family));
    const skipped = (first.live && clock.steers) || !(isDrawn || hand > 1) ? 0 : hand;
    if (first.boards[player].pieces.length <= skipped && hand > 1) return [];
    const pieces = html("div", { class: "pieces" });
    const isWaiting = (state) => !state.live && this.rules.boards > 1 && state.player !== player;
    this.#parts.push({
      read: (state) => state.boards[player].pieces.slice(isWaiting(state) ? 0 : skipped),
      draw: (all) => {
        const shown = all.slice(0, MOST_PIECES).filter((tiles) => tiles.length);
        pieces.replaceChildren(...shown.map((tiles) => picture(this.paint, tiles)));
      },
    });
    const coming = first.boards[player].pieces.length - skipped;
    pieces.style.setProperty("--count", Math.min(Math.max(coming, 1), MOST_PIECES));
    return [html("small", {}, t("Next")), pieces];
  }

  #meter(thresholds) {
    if (!thresholds.length) return [];
    const share = (points) =>
      `${100 * Math.max(0, Math.min(1, points / (thresholds.at(-1) || 1)))}%`;
    const marks = thresholds.map((points) => html("i", { title: figure(points) }, "★"));
    const label = t("Stars at {points}", { points: thresholds.map(figure).join(", ") });
    const bar = html("div", { role: "img", "aria-label": label }, marks);
    marks.forEach((mark, index) => (mark.style.left = share(thresholds[index])));
    this.#parts.push({
      read: ({ scores }) => scores[0],
      draw: (score) => {
        bar.style.setProperty("--filled", share(score));
        marks.forEach((mark, index) => mark.classList.toggle("earned", score >= thresholds[index]));
      },
    });
    return [bar];
  }
}
