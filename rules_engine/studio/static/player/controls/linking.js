// A move that names two cells: drag a tile to its target, or pick one and then the other.

import { CELL } from "../../tiles.js";
import { clamp, distance, dot, least, minus, plus, same, times } from "../points.js";
import { t } from "../words.js";
import { Controls } from "./controls.js";

// As shares of the way to a neighbour.
const [MEANT, MADE] = [0.3, 0.65];

export class Linking extends Controls {
  picked = null;
  #grip = null; // where the finger took the tile
  #lean = 0;
  #wasPicked = false;

  /** Whether all its moves lie the same way, so that the cursor covers both cells. */
  get #isPaired() {
    return this.kind.ways?.length === 1;
  }

  get #flicks() {
    return !this.geometry.hex && this.kind.ways?.every(([dx, dy]) => !dx || !dy);
  }

  get cursorCells() {
    if (!this.#isPaired) return [this.cursor];
    const [way] = this.kind.ways;
    if (!this.view.contains(plus(this.cursor, way))) this.cursor = minus(this.cursor, way);
    return [this.cursor, plus(this.cursor, way)];
  }

  look(options) {
    if (this.hand.game.isLive) this.options = options;
    else super.look(options);
  }

  hover(point) {
    if (this.picked) this.#aim(this.cellAt(point));
  }

  press({ at }) {
    const cell = this.cellAt(at);
    this.#wasPicked = same(cell, this.picked);
    this.#grip = at;
    this.hover(at);
    if (!this.shown) this.#pick(cell);
  }

  async drag({ at }) {
    if (!this.kind.ways) return this.hover(at);
    const cell = this.cellAt(this.#grip);
    if (!cell) return;
    const travel = minus(at, this.#grip);
    const towards = (other) => minus(this.geometry.centre(other), this.geometry.centre(cell));
    const along = (other) => dot(travel, towards(other)) / Math.hypot(...towards(other));
    const target = least(this.#neighbours(cell), (other) => -along(other));
    const isAligned = target && along(target) > 0.6 * Math.hypot(...travel);
    this.picked = cell;
    this.#lean = isAligned ? along(target) / Math.hypot(...towards(target)) : 0;
    this.#aim(this.#lean > MEANT ? target : null);
    if (this.#lean < MADE) return;
    // Live, the tile stays in hand and can go on.
    if (this.hand.game.isLive && this.#isPaired) this.#grip = this.geometry.centre(target);
    else this.hand.letGo();
    await this.#play();
  }

  release({ moved }) {
    if (this.shown) return this.#play();
    if (moved && !this.kind.ways && this.picked) this.hand.game.nudge([this.picked]);
    if (moved || this.#wasPicked) this.cancel();
  }

  steer(way) {
    const flicks = this.#flicks && same(this.picked, this.cursor);
    super.steer(way);
    if (!this.picked) return;
    this.#aim(this.cursor);
    if (flicks && this.shown) return this.#play();
  }

  confirm() {
    if (this.#isPaired) {
      this.picked = this.cursorCells[0];
      this.#aim(this.cursorCells[1]);
    }
    if (this.shown) return this.#play();
    this.#pick(same(this.picked, this.cursor) ? null : this.cursor);
  }

  cancel() {
    [this.shown, this.picked, this.#lean] = [null, null, 0];
  }

  scene() {
    if (!this.shown) return { held: this.picked };
    const { cells } = this.shown;
    const [from, to] = cells.map((cell) => this.geometry.centre(cell));
    const shift = times(minus(to, from), this.hand.game.isLive ? 0 : clamp(this.#lean, 0, 1));
    const symbol = !this.kind.ways && this.view.spriteAt(cells[0])?.dataset.symbol;
    if (symbol) return { held: this.picked, ghosts: [[...cells[1], symbol]] };
    const offsets = [plus(from, shift), minus(to, shift)].map((point, i) => [cells[i], point]);
    return { marked: cells, offsets: this.#lean && !this.hand.game.isLive ? offsets : [] };
  }

  hint({ move }) {
    const cells = [move.slice(0, 2), move.slice(2)];
    this.cursor = cells[0];
    return { cells, path: cells };
  }

  help() {
    const [near, far] = [t("Drag a tile onto its neighbour."), t("Pick a tile, then its place.")];
    const pointer = this.kind.ways ? near : far;
    const [keys, pad] = this.#isPaired
      ? [t("Arrows move. Space swaps."), t("The pad moves. A swaps.")]
      : this.#flicks
        ? [t("Space picks a tile, and an arrow moves it."), t("A picks a tile. The pad moves it.")]
        : [t("Space picks a tile, then its place."), t("A picks a tile, then its place.")];
    return { touch: pointer, mouse: pointer, keys, pad };
  }

  #neighbours(cell) {
    const reach = (this.geometry.hex ? 1.1 : 1.5) * CELL;
    const isNear = (other) =>
      distance(this.geometry.centre(cell), this.geometry.centre(other)) < reach;
    const cells = this.kind.ways.flatMap((way) => [plus(cell, way), minus(cell, way)]);
    return cells.filter((other) => this.view.contains(other) && isNear(other));
  }

  #pick(cell) {
    const canGo = this.kind.ways || this.options.some(({ move }) => same(move.slice(0, 2), cell));
    if (cell && !canGo) this.hand.game.nudge([cell]);
    this.cancel();
    this.picked = canGo ? cell : null;
    this.cursor = cell ?? this.cursor;
  }

  /** A neighbour is shown whether or not it would match, which is for the player to see. */
  #aim(cell) {
    const move = cell && [...this.picked, ...cell];
    const isNear = () => this.#neighbours(this.picked).some((other) => same(other, cell));
    const isTarget = cell && (this.kind.ways ? isNear() : this.optionOf(move));
    this.shown = isTarget ? { move, cells: [this.picked, cell] } : null;
  }

  async #play() {
    const { shown } = this;
    this.cancel();
    if (!(await this.hand.game.play(shown))) this.cursor = shown.cells[0];
  }
}
