// A row or a column that follows the finger. Its move is (axis, index, cells).

import { CELL } from "../../tiles.js";
import { clamp, minus, plus } from "../points.js";
import { t } from "../words.js";
import { Controls } from "./controls.js";

const UNDECIDED = 0.4; // cells, within which a drag may still change its axis

export class Sliding extends Controls {
  picked = null;
  #axis = 0;
  #offset = 0;

  press({ at }) {
    this.cancel();
    this.picked = this.cellAt(at);
  }

  drag({ from, at }) {
    const travel = minus(at, from).map((length) => length / CELL);
    const isDecided = Math.abs(this.#offset) > UNDECIDED;
    const axis = isDecided ? this.#axis : Number(Math.abs(travel[1]) > Math.abs(travel[0]));
    if (this.picked) this.#slide(axis, travel[axis]);
  }

  async release() {
    await super.confirm();
    this.cancel();
  }

  steer(way) {
    const axis = Math.abs(way[1]);
    if (this.picked) this.#slide(axis, way[axis] + (axis === this.#axis ? this.#offset : 0));
    else super.steer(way);
  }

  confirm() {
    if (this.picked) return this.release();
    this.picked = this.cursor;
  }

  cancel() {
    [this.shown, this.picked, this.#offset] = [null, null, 0];
  }

  scene() {
    if (!this.#offset) return { held: this.picked };
    const cells = this.#line(this.#axis, this.picked[1 - this.#axis]);
    const offsets = cells.map((cell, index) => {
      const place = [...cell];
      place[this.#axis] = this.#wrapped(index + this.#offset + 0.5, cells.length) - 0.5;
      return [cell, this.geometry.centre(place)];
    });
    return { marked: cells, offsets: this.hand.game.isLive ? [] : offsets };
  }

  hint({ move: [axis, index, steps] }) {
    const cells = this.#line(axis, index);
    const shift = 2 * steps > cells.length ? steps - cells.length : steps;
    const start = cells[(cells.length - 1 - shift) >> 1];
    return { cells, path: [start, plus(start, axis ? [0, shift] : [shift, 0])] };
  }

  help() {
    const drag = t("Drag a row or a column.");
    return {
      touch: drag,
      mouse: drag,
      keys: t("Space takes hold, arrows slide, and space lets go."),
      pad: t("A takes hold, the pad slides, and A lets go."),
    };
  }

  #line(axis, index) {
    const length = axis ? this.view.rules.height : this.view.rules.width;
    return Array.from({ length }, (_, along) => (axis ? [index, along] : [along, index]));
  }

  #wrapped(place, length) {
    return this.kind.wraps ? ((place % length) + length) % length : place;
  }

  #slide(axis, offset) {
    const index = this.picked[1 - axis];
    const cells = this.#line(axis, index);
    [this.#axis, this.#offset] = [axis, this.kind.wraps ? offset : clamp(offset, -0.6, 0.6)];
    const steps = this.#wrapped(Math.round(this.#offset), cells.length);
    this.shown = steps ? { move: [axis, index, steps], cells } : null;
  }
}
