// A piece of the hand, dragged to any place where it fits.

import { CELL } from "../../tiles.js";
import { bounds, clamp, distance, least, middle, minus, onward, plus, same } from "../points.js";
import { t } from "../words.js";
import { Controls } from "./controls.js";
import { liesAs, variantsOf } from "./dropping.js";

const SNAP = 0.8 * CELL;

export class Fitting extends Controls {
  #variant = [];
  #at = null; // the middle of the piece, while it is over the board
  #wasInHand = false;

  get canTurn() {
    return this.kind.turns || this.view.rules.hand > 1;
  }

  get slot() {
    return this.#variant[0];
  }

  /** The piece in hand as it is turned, from the corner of its box. */
  get tiles() {
    const ghosts = this.options.find(liesAs(this.#variant))?.ghosts ?? [];
    const [corner] = bounds(ghosts);
    return ghosts.map(([x, y, symbol]) => [...minus([x, y], corner), symbol]);
  }

  get cursorCells() {
    return [];
  }

  look(options) {
    super.look(options);
    this.#variant = variantsOf(options)[0] ?? [];
  }

  hover(point) {
    const away = ({ cells }) => distance(point, this.#middleOf(cells));
    const nearest = point && least(this.options.filter(liesAs(this.#variant)), away);
    this.shown = nearest && away(nearest) < SNAP ? nearest : null;
    this.#at = point && (this.shown || this.cellAt(point)) ? point : null;
  }

  press({ slot, at }) {
    if (slot === null) return this.hover(at);
    const variant = variantsOf(this.options).find(([each]) => each === slot);
    this.#wasInHand = slot === this.slot;
    this.cancel();
    if (variant) return void (this.#variant = this.#wasInHand ? this.#variant : variant);
    this.hand.letGo();
    this.hand.game.nudge();
  }

  drag({ at, slot, device }) {
    // Above a finger, which would hide it.
    const lift = device === "touch" && slot !== null ? bounds(this.tiles)[1][1] / 2 + 1.5 : 0;
    const point = minus(at, [0, lift * CELL]);
    this.hover(point);
    this.#at = point;
  }

  async release({ slot, moved }) {
    if (slot !== null && !moved) return this.#wasInHand && this.#next(1, slot);
    await this.confirm();
    this.cancel();
  }

  turn(step) {
    this.#next(step, null);
  }

  confirm() {
    if (this.hand.isTyping) this.#followCursor();
    if (!this.shown && this.cellAt(this.#at)) this.hand.game.nudge();
    return super.confirm();
  }

  cancel() {
    this.shown = this.#at = null;
  }

  scene() {
    if (this.hand.isTyping) this.#followCursor();
    const { tiles } = this;
    if (!this.#at || !tiles.length) return {};
    const shift = minus(this.#at, this.#middleOf(tiles));
    const piece = tiles.map(([x, y, tile]) => [plus(this.geometry.centre([x, y]), shift), tile]);
    const { ghosts } = super.scene();
    return { ghosts, piece, marked: [], cursor: this.hand.isTyping ? (ghosts ?? []) : [] };
  }

  hint(option) {
    this.#variant = [option.slot, ...option.turn];
    [this.cursor] = bounds(option.cells);
    return { cells: option.cells, ghosts: option.ghosts };
  }

  help() {
    const drag = t("Drag a piece onto the board.");
    const { turns } = this.kind;
    return {
      touch: turns ? t("Drag a piece onto the board. Tap it to turn it.") : drag,
      mouse: turns ? t("Drag a piece onto the board. Click it to turn it.") : drag,
      keys: t("Arrows move. X changes the piece. Space puts it down."),
      pad: t("The pad moves. B changes the piece. A puts it down."),
    };
  }

  #middleOf(cells) {
    return middle(cells.map((cell) => this.geometry.centre(cell)));
  }

  #next(step, slot) {
    const variants = variantsOf(this.options).filter(([each]) => slot === null || each === slot);
    const index = variants.findIndex((variant) => same(variant, this.#variant));
    this.#variant = onward(variants, index, step) ?? [];
    this.hover(this.#at);
  }

  /** The cursor is the corner of the piece, which stays on the board. */
  #followCursor() {
    const { tiles } = this;
    if (!tiles.length) return;
    const { width, height } = this.view.rules;
    const [, [right, bottom]] = bounds(tiles);
    const [x, y] = this.cursor;
    this.cursor = [clamp(x, 0, width - 1 - right), clamp(y, 0, height - 1 - bottom)];
    this.hover(this.#middleOf(tiles.map((cell) => plus(cell, this.cursor))));
  }
}
