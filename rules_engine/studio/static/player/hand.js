// A person's hand on a board: the controls of each kind of move, and which of them are in use.

import { WAYS } from "./buttons.js";
import { Aiming } from "./controls/aiming.js";
import { Choosing } from "./controls/choosing.js";
import { Controls } from "./controls/controls.js";
import { Dropping } from "./controls/dropping.js";
import { Fitting } from "./controls/fitting.js";
import { Linking } from "./controls/linking.js";
import { Pointing } from "./controls/pointing.js";
import { Sliding } from "./controls/sliding.js";
import { Swiping } from "./controls/swiping.js";
import { Carrying, Tracing } from "./controls/tracing.js";
import { same } from "./points.js";
import { t } from "./words.js";

const FAMILIES = {
  point: Pointing,
  link: Linking,
  drop: Dropping,
  fit: Fitting,
  aim: Aiming,
  swipe: Swiping,
  slide: Sliding,
  choose: Choosing,
  path: Tracing,
  carry: Carrying,
};
const DRAGGED = ["link", "swipe", "slide"];

/** A move that a tap makes can share the board with a first one that a drag makes. */
const canShare = (kinds, index) =>
  index > 0 && kinds[index].family === "point" && DRAGGED.includes(kinds[0].family);

/** Whether a kind of move has a button to take it up. */
export function hasButton(kinds, index) {
  return (
    index > 0 && (kinds[index].named || kinds.findIndex((_, i) => canShare(kinds, i)) !== index)
  );
}

export class Hand {
  device = "touch";
  state = null;
  #all;
  #chosen = null;
  #stroke = null;

  /** `game` has `play(option)`, `takeBack()` and `nudge(cells)`, and says whether it `isLive`. */
  constructor(view, game) {
    this.view = view;
    this.game = game;
    this.#all = view.rules.kinds.map((kind) => new FAMILIES[kind.family](this, kind));
    if (!this.#all.length) this.#all.push(new Controls(this, {}));
  }

  get controls() {
    return this.#chosen ?? this.#all.find(({ options }) => options.length) ?? this.#all[0];
  }

  /** The kind that a button has taken up. */
  get chosen() {
    return this.#all.indexOf(this.#chosen);
  }

  get isTyping() {
    return this.device === "keys" || this.device === "pad";
  }

  /** A move that could be made anywhere would go off by accident, so it waits for its button. */
  get #tapper() {
    const { kinds } = this.view.rules;
    const index = kinds.findIndex((_, each) => canShare(kinds, each));
    const tapper = this.controls === this.#all[0] && this.#all[index];
    return tapper && !(kinds[index].named && tapper.isEverywhere) ? tapper : null;
  }

  /** `options` has a list for each kind of move. */
  look(state, options, view = this.view) {
    [this.state, this.view] = [state, view];
    if (!state.mid_turn) this.#chosen = null;
    this.#all.forEach((controls, index) => controls.look(options[index] ?? []));
  }

  choose(index) {
    const controls = this.#all[index];
    this.controls.cancel();
    controls.cursor = this.controls.cursor;
    this.#chosen = controls === this.#chosen || !controls.options.length ? null : controls;
  }

  hover(point) {
    this.controls.hover(point);
    this.#tapper?.hover(point);
  }

  async stroke(phase, stroke) {
    if (phase === "press") this.#stroke ??= stroke.id;
    if (stroke.id !== this.#stroke) return;
    if (phase === "release" || phase === "abort") this.#stroke = null;
    const [controls, tapper] = [this.controls, this.#tapper];
    if (phase === "press") tapper?.hover(stroke.at);
    else if (phase !== "release") tapper?.hover(null);
    if (phase === "release" && tapper?.shown && !controls.shown) return this.#tap(tapper);
    if (phase === "release") tapper?.hover(null);
    await controls[phase](stroke);
  }

  /** The rest of the stroke does nothing. */
  letGo() {
    this.#stroke = null;
  }

  /** With `repeat`, a key is held; with `blind`, the board was still moving. */
  async act({ action, repeat, blind }) {
    const [controls, tapper] = [this.controls, this.#tapper];
    if (controls.commits(action) && (repeat || (blind && !controls.isQuick))) return;
    if (action in WAYS) await controls.steer(WAYS[action]);
    else if (action === "turn" || action === "raise") controls.turn(1);
    else if (action === "back") controls.turn(-1);
    else if (action === "switch") this.#switch();
    else if (action === "cancel") await this.#cancel();
    else if (action === "confirm") {
      tapper?.aim(same(controls.picked, controls.cursor) ? controls.cursor : null);
      await (tapper?.shown ? this.#tap(tapper) : controls.confirm());
    }
  }

  scene() {
    const [controls, tapper] = [this.controls, this.#tapper];
    const tap = !this.isTyping && !controls.shown && tapper?.shown ? tapper.scene() : {};
    const cursor = this.isTyping ? controls.cursorCells : [];
    return { cursor, ...controls.scene(), ...tap };
  }

  /** Its marks; or null if it begins with a button. */
  hint(moves) {
    const controls = this.#all.find((each) => each.optionOf(moves[0]));
    if (!controls) return null;
    this.#chosen = controls === this.#tapper || controls === this.#all[0] ? null : controls;
    return controls.hint(controls.optionOf(moves[0]), moves);
  }

  help() {
    const { device } = this;
    const tap = {
      touch: t("Tap a special to set it off."),
      mouse: t("Click a special to set it off."),
    };
    const more =
      this.#tapper?.options.length && (tap[device] ?? t("Pick a special twice to fire."));
    return [this.controls.help()[device], more].filter(Boolean).join(" ");
  }

  #tap(tapper) {
    this.controls.cancel();
    return tapper.confirm();
  }

  #switch() {
    const usable = this.#all.filter(({ options }) => options.length);
    const next = usable[(usable.indexOf(this.controls) + 1) % usable.length];
    if (next) this.choose(this.#all.indexOf(next));
  }

  async #cancel() {
    this.controls.cancel();
    this.#chosen = this.#stroke = null;
    if (this.state.mid_turn) await this.game.takeBack();
  }
}
