// The parts of a player's screen, laid out in whichever way leaves the board largest.

import { html } from "../dom.js";
import { CELL } from "../tiles.js";
import { picture, stars } from "./hud.js";
import { cause, figure, t, verdict } from "./words.js";

const LAYOUTS = ["stacked", "beside", "wide", "split"];
const LARGEST_CELL = 104; // pixels
const WORTH_IT = 1.04; // how much larger a later layout must make the board

export class Screen {
  #tray = null; // what it last showed
  #result = null;

  constructor(root) {
    const part = (name, attributes = {}) =>
      (this[name] = html("div", { class: name, ...attributes }));
    this.root = root;
    this.name = html("h2", {});
    this.about = html("p", {});
    this.help = html("p", { class: "help" });
    root.classList.add("game");
    root.replaceChildren(
      html("div", { class: "title" }, this.name, this.about),
      html("div", { class: "standing" }, part("facts"), part("meter"), part("queue")),
      html("div", { class: "stage" }, part("boards"), part("curtain", { hidden: "" })),
      part("tray"),
      html("div", { class: "status", role: "status" }, this.help, part("result", { hidden: "" })),
      part("bar"),
      part("menu", { id: "game-menu", popover: "" }),
    );
    new ResizeObserver(() => this.fit()).observe(root);
  }

  /** It depends on the screen and the rules alone, so nothing moves during a game. */
  fit() {
    const { root } = this;
    const board = this.boards.querySelector(".board");
    if (!board || !root.clientHeight) return;
    const { width, height } = board.viewBox.baseVal;
    const setScale = (scale) => {
      root.style.setProperty("--board-width", `${width * scale}px`);
      root.style.setProperty("--board-height", `${height * scale}px`);
    };
    root.style.setProperty("--boards", this.boards.children.length);
    setScale(LARGEST_CELL / CELL);
    let best = null;
    for (const layout of LAYOUTS) {
      root.dataset.layout = layout;
      const box = board.getBoundingClientRect();
      const isCut = [root, this.facts.parentElement].some(overflows);
      const scale = Math.min(box.width / width, box.height / height);
      const merit = isCut ? scale / 4 : scale;
      if (!best || merit > best.merit * WORTH_IT) best = { layout, scale, merit };
    }
    root.dataset.layout = best.layout;
    setScale(best.scale);
  }

  showRules(rules, tip) {
    this.name.textContent = t(rules.name);
    this.about.textContent = t(tip ?? rules.description);
    this.about.classList.toggle("tip", Boolean(tip));
    const isTaken = rules.kinds?.some(({ family }) => family === "fit");
    this.tray.hidden = !(isTaken || rules.hand > 1);
    this.#tray = null;
  }

  /** The pieces of a hand; `controls` have one of them in use. */
  showTray({ rules, paint }, pieces, controls) {
    const hand = pieces.slice(0, rules.hand);
    if (controls?.tiles?.length) hand[controls.slot] = controls.tiles;
    const text = JSON.stringify([hand, controls?.slot]);
    if (this.tray.hidden || text === this.#tray) return;
    this.#tray = text;
    const slot = (tiles, index) => {
      const attributes = { "data-slot": index, "aria-current": index === controls?.slot };
      return html("div", tiles.length ? attributes : {}, tiles.length && picture(paint, tiles));
    };
    this.tray.replaceChildren(...hand.map(slot));
  }

  /** Where the help was, so that it hides nothing. */
  showResult(rules, state, seats, more) {
    const text = JSON.stringify(state.over && [state.winner, state.scores, seats, more]);
    if (text === this.#result) return;
    this.#result = text;
    [this.result.hidden, this.help.hidden] = [!state.over, state.over];
    if (!state.over) return;
    const count = rules.level?.stars.length;
    const earned = count && stars(state.winner === 0 ? state.counters.stars : 0, count);
    const points = seats.length === 1 && t("{points} points", { points: figure(state.scores[0]) });
    const details = [cause(state.reason), points, more].filter(Boolean).join(" · ");
    this.result.replaceChildren(
      html("b", {}, verdict(state, seats), earned),
      html("p", {}, details),
    );
  }
}

const overflows = (element) =>
  element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
