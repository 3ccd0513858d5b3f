// A move of any other shape: drag a tile where the move takes it, or pick a cell and then a move.

import { distance, least, middle, onward, same } from "../points.js";
import { t } from "../words.js";
import { Controls } from "./controls.js";

const MOST_ARROWS = 12;

export class Choosing extends Controls {
  picked = null;
  #wasShown = false;

  get canTurn() {
    return true;
  }

  press({ at }) {
    const cell = this.cellAt(at);
    this.#wasShown = Boolean(this.shown && cell) && concerns(this.shown, cell);
    this.picked = cell;
    if (!this.#wasShown) this.shown = this.#nearest(this.#optionsAt(cell), at);
  }

  drag({ at }) {
    const cell = this.cellAt(at);
    const isHome = same(cell, this.picked);
    this.shown = cell && !isHome ? this.#nearest(this.#towards(cell), at) : null;
  }

  async release({ moved }) {
    if (this.shown && !moved && !this.#wasShown) return;
    await this.#finish();
  }

  steer(way) {
    super.steer(way);
    if (this.picked) this.shown = this.#towards(this.cursor)[0] ?? null;
  }

  turn(step) {
    this.picked ??= this.cursor;
    const options = this.#optionsAt(this.picked);
    this.shown = onward(options, options.indexOf(this.shown), step) ?? null;
  }

  confirm() {
    if (this.picked) return this.#finish();
    this.turn(1);
    if (!this.shown) return this.#finish();
  }

  cancel() {
    this.shown = this.picked = null;
  }

  scene() {
    if (!this.shown) return { held: this.picked };
    return { ...super.scene(), arrows: this.#arrows(this.shown) };
  }

  hint(option) {
    [this.shown, this.picked] = [option, option.cells[0] ?? this.cursor];
    return { ...super.hint(option), arrows: this.#arrows(option) };
  }

  help() {
    return {
      touch: t("Drag a tile, or tap it and tap again."),
      mouse: t("Drag a tile, or click it and click again."),
      keys: t("Space picks. X shows another move. Space plays it."),
      pad: t("A picks. B shows another move. A plays it."),
    };
  }

  /** A move that concerns no cell is on offer everywhere. */
  #optionsAt(cell) {
    return cell ? this.options.filter((option) => concerns(option, cell)) : [];
  }

  /** Those that take the picked tile to a cell; if none moves it, those about both. */
  #towards(cell) {
    const options = this.#optionsAt(this.picked);
    const endOf = ({ trips }) => trips.find(([start]) => same(start, this.picked))?.[1];
    if (options.some(endOf)) return options.filter((option) => same(endOf(option), cell));
    return options.filter((option) => concerns(option, cell));
  }

  #nearest(options, point) {
    const centres = (cells) => cells.map((cell) => this.geometry.centre(cell));
    return least(options, ({ cells }) =>
      cells.length ? distance(point, middle(centres(cells))) : Infinity,
    );
  }

  #arrows({ trips }) {
    const ends = (trip) => trip.slice(0, 2).map((cell) => this.geometry.centre(cell));
    const inset = ([a, b]) => [0.2, 0.7].map((share) => a.map((n, i) => n + (b[i] - n) * share));
    return trips.slice(0, MOST_ARROWS).map(ends).map(inset);
  }

  async #finish() {
    if (this.shown) await super.confirm();
    else if (this.picked) this.hand.game.nudge([this.picked]);
    this.cancel();
  }
}

const concerns = ({ cells }, cell) => !cells.length || cells.some((each) => same(each, cell));
