// Turns that are made a cell at a time, each a move: a path that is drawn, a tile that is carried.

import { CELL } from "../../tiles.js";
import { distance, least, onward, same } from "../points.js";
import { t } from "../words.js";
import { Controls } from "./controls.js";

// A finger is in a cell only this near its middle, so that it can cut a corner.
const INSIDE = 0.52 * CELL;

class Walking extends Controls {
  /** Where the turn has come to; a move there finishes it. */
  get end() {
    return null;
  }

  look(options) {
    super.look(options);
    this.cursor = this.end ?? this.cursor;
  }

  async press({ at }) {
    const cell = this.cellAt(at);
    if (this.end) await this.hand.game.takeBack();
    if (!cell || !(await this.#step(cell))) this.hand.letGo();
  }

  /** A fast finger skips cells, so it is followed a step at a time. */
  async drag({ at }) {
    const cell = this.cellAt(at);
    if (!cell || distance(at, this.geometry.centre(cell)) > INSIDE) return;
    const away = (other) => distance(this.geometry.centre(other), this.geometry.centre(cell));
    while (this.end && !same(this.end, cell)) {
      const step = least(this.stepsTowards(cell), away);
      if (!step || away(step) >= away(this.end) || !(await this.#step(step))) return;
    }
  }

  release() {
    return this.optionOf(this.end) ? this.#step(this.end) : this.abort();
  }

  abort() {
    return this.end && this.hand.game.takeBack();
  }

  steer(way) {
    super.steer(way);
    const isStep = this.end && !same(this.end, this.cursor) && this.optionOf(this.cursor);
    return isStep && this.#step(this.cursor);
  }

  turn(step) {
    const index = this.options.indexOf(this.optionOf(this.cursor));
    this.cursor = onward(this.options, index, step)?.move ?? this.cursor;
  }

  confirm() {
    return this.#step(this.cursor);
  }

  stepsTowards() {
    return this.options.map(({ move }) => move);
  }

  hint(_, moves) {
    const cells = [...this.hand.state.path, ...moves];
    const path = cells.filter((cell, index) => !same(cell, cells[index - 1]));
    this.cursor = this.end ?? moves[0];
    return { cells: path, path };
  }

  #step(cell) {
    return this.hand.game.play({ move: cell, cells: [cell] });
  }
}

export class Tracing extends Walking {
  get end() {
    return this.hand.state?.path.at(-1) ?? null;
  }

  /** The way to a cell must not eat the path, unless that cell lies on it. */
  stepsTowards(cell) {
    const isOnPath = (each) => this.hand.state.path.some((other) => same(each, other));
    return super.stepsTowards().filter((step) => isOnPath(cell) || !isOnPath(step));
  }

  scene() {
    const { path } = this.hand.state;
    return { path, marked: this.optionOf(this.end)?.cells ?? path };
  }

  help() {
    const drag = t("Drag through the tiles, and let go.");
    return {
      touch: drag,
      mouse: drag,
      keys: t("Space starts, arrows draw, and space lets go."),
      pad: t("A starts, the pad draws, and A lets go."),
    };
  }
}

export class Carrying extends Walking {
  #finger = null;

  get end() {
    return this.hand.state?.mid_turn ? this.hand.game.lastMove : null;
  }

  drag(stroke) {
    this.#finger = this.hand.game.isLive ? null : stroke.at;
    return super.drag(stroke);
  }

  release({ moved }) {
    this.#finger = null;
    return moved ? super.release() : this.abort();
  }

  abort() {
    this.#finger = null;
    return super.abort();
  }

  scene() {
    return { held: this.end, offsets: this.end && this.#finger ? [[this.end, this.#finger]] : [] };
  }

  help() {
    const drag = t("Drag a tile as far as you like, and let go.");
    return {
      touch: drag,
      mouse: drag,
      keys: t("Space picks up, arrows carry, and space lets go."),
      pad: t("A picks up, the pad carries, and A lets go."),
    };
  }
}
