// What the controls of every family share.

import { clamp, plus, same } from "../points.js";

/**
 * `shown` is the option that is drawn, and the only one that `confirm` can play. An option has
 * its `move`, and whichever of `cells`, `hit` and `ghosts` the engine gave it.
 */
export class Controls {
  options = [];
  shown = null;
  /** Whether its keys may be pressed before the last move has come to rest. */
  isQuick = false;

  constructor(hand, kind) {
    const { width, height } = hand.view.rules;
    this.hand = hand;
    this.kind = kind;
    this.cursor = [(width - 1) >> 1, (height - 1) >> 1];
  }

  get view() {
    return this.hand.view;
  }

  get geometry() {
    return this.view.geometry;
  }

  get canTurn() {
    return false;
  }

  get cursorCells() {
    return [this.cursor];
  }

  look(options) {
    this.options = options;
    this.cancel();
  }

  optionOf(move) {
    return this.options.find((option) => same(option.move, move)) ?? null;
  }

  /** The cell at a point, or null if that is off the board. */
  cellAt(point) {
    const cell = point && this.geometry.cellAt(point);
    return cell && this.view.contains(cell) ? cell : null;
  }

  /** The mouse is here, or nowhere. */
  hover() {}

  press({ at }) {
    this.hover(at);
  }

  drag({ at }) {
    this.hover(at);
  }

  release() {
    return this.confirm();
  }

  abort() {
    this.cancel();
  }

  steer(way) {
    const { width, height } = this.view.rules;
    const [x, y] = plus(this.cursor, way);
    this.cursor = [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
  }

  turn() {}

  commits(action) {
    return action === "confirm";
  }

  confirm() {
    return this.shown && this.hand.game.play(this.shown);
  }

  cancel() {
    this.shown = null;
  }

  scene() {
    const { cells = [], hit = [], ghosts = [] } = this.shown ?? {};
    const marked = [...cells, ...hit.filter((cell) => !cells.some((each) => same(each, cell)))];
    return { marked, ghosts };
  }

  hint({ cells, hit, ghosts }) {
    return { cells: [...cells, ...hit], ghosts };
  }

  /** By device. */
  help() {
    return {};
  }
}
