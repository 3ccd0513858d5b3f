// The buttons under a board.

import { html, svg } from "../dom.js";
import { hasButton } from "./hand.js";
import { picture } from "./hud.js";
import { t } from "./words.js";

const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  restart: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .5 5",
  pause: "M8 5v14M16 5v14",
  other: "M4 8h15l-4-4M20 16H5l4 4",
  raise: "M6 12l6-6 6 6M6 19l6-6 6 6",
  pass: "M5 6l6 6-6 6M13 6l6 6-6 6",
  hold: "M5 5h14v14H5z",
  kind: "M12 3l2.5 6.5L21 12l-6.5 2.5L12 21l-2.5-6.5L3 12l6.5-2.5z",
};

const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d: ICONS[name] }));

function button(name, label, attributes = {}) {
  const content = [icon(name), html("span", {}, label)];
  return html("button", { "data-action": name, ...attributes }, content);
}

export class Bar {
  #fixed;
  #pushes;
  #kinds;
  #held = null;
  #paint;

  constructor(player, play) {
    const { rules, paint } = player.view;
    const raise = (down) => () => play.button({ action: "raise", side: 0, down });
    const whileHeld = { onpointerdown: raise(true), onpointerup: raise(false) };
    this.#paint = paint;
    this.#fixed = {
      menu: button("menu", t("Menu"), { popovertarget: player.screen.menu.id }),
      undo: button("undo", t("Undo"), { onclick: () => player.undo() }),
      hint: button("hint", t("Hint"), { onclick: () => play.hint() }),
      pause: button("pause", t("Pause"), { onclick: () => play.pause(play.isRunning) }),
      restart: button("restart", t("Restart"), { onclick: () => player.restart() }),
      other: button("other", t("Another"), { onclick: () => play.button(TURN) }),
      raise: button("raise", t("Raise"), { ...whileHeld, onpointerleave: raise(false) }),
      onward: html("button", { "data-action": "onward", class: "primary" }),
    };
    this.#pushes = rules.buttons.map(({ name }, index) =>
      button(name === "hold" ? name : "pass", t(name), { onclick: () => play.push(index) }),
    );
    this.#kinds = rules.kinds.map(({ name }, index) =>
      button("kind", t(name), { onclick: () => play.choose(index) }),
    );
    const { onward, ...usual } = this.#fixed;
    player.screen.bar.replaceChildren(
      ...Object.values(usual),
      ...this.#kinds,
      ...this.#pushes,
      onward,
    );
    onward.onclick = () => player.goOn();
  }

  /** `offer` is null unless a person may move by turns. */
  show(player, play, offer) {
    const { state, hand, isLive } = play;
    const { rules } = player.view;
    const { undo, hint, pause, other, raise, onward } = this.#fixed;
    const { choices } = player.host;
    const isOn = !state.over;
    const set = (element, shown, enabled = true) => {
      if (element.hidden === shown) element.hidden = !shown;
      if (element.disabled === enabled) element.disabled = !enabled;
    };
    set(undo, (choices.undo && !isLive) || player.canUndo, player.canUndo);
    set(hint, isOn && choices.hints && !isLive, Boolean(offer));
    set(pause, isOn && isLive, play.isRunning);
    set(other, isOn && rules.kinds.some(({ family }) => family === "choose"), Boolean(offer));
    set(raise, isOn && isLive && rules.clock.hurries);
    set(onward, !isOn);
    if (!isOn) onward.textContent = player.onward.label;
    this.#kinds.forEach((each, index) => {
      set(each, isOn && hasButton(rules.kinds, index), Boolean(offer?.options[index].length));
      each.ariaPressed = hand.chosen === index;
    });
    this.#pushes.forEach((each, index) => {
      const isHold = rules.buttons[index].name === "hold";
      // Live, time passes by itself.
      set(each, isOn && (isHold || !isLive), isLive || Boolean(offer?.buttons[index]));
      const whose = isLive ? Math.max(0, player.seats.indexOf("")) : state.player;
      if (isHold) this.#showHeld(each, state.boards[whose % rules.boards].held);
    });
  }

  /** As a hint. */
  pointOut(index) {
    const glow = { outline: ["3px solid var(--accent)", "3px solid transparent"] };
    this.#pushes[index]?.animate(glow, { duration: 600, iterations: 4 });
  }

  #showHeld(element, tiles) {
    if (String(tiles) === this.#held) return;
    this.#held = String(tiles);
    element.firstChild.replaceWith(tiles.length ? picture(this.#paint, tiles) : icon("hold"));
  }
}

const TURN = { action: "turn", down: true };
