// A move that names one cell. It is shown under the finger, and played when that lifts.

import { same } from "../points.js";
import { t } from "../words.js";
import { Controls } from "./controls.js";

export class Pointing extends Controls {
  #cell = null;

  get isEverywhere() {
    const { width, height } = this.view.rules;
    return 2 * this.options.length > width * height;
  }

  /** Any cell of a group stands for it. */
  aim(cell) {
    const move = cell && [...cell, ...this.kind.rest];
    const group = () => this.options.find(({ cells }) => cells.some((each) => same(each, cell)));
    const option = cell && (this.optionOf(move) ?? group());
    this.shown = option ? { ...option, move } : null;
    this.#cell = cell;
    this.cursor = cell ?? this.cursor;
  }

  look(options) {
    const cell = this.hand.game.isLive ? this.#cell : null; // a finger may be on it
    super.look(options);
    this.aim(cell);
  }

  hover(point) {
    this.aim(this.cellAt(point));
  }

  async release() {
    await this.confirm();
    this.cancel();
  }

  confirm() {
    if (this.hand.isTyping) this.aim(this.cursor);
    const cell = this.#cell;
    // With no option the engine refuses it, unless a live board has moved on.
    const tried = cell && { move: [...cell, ...this.kind.rest], cells: [cell] };
    return cell && this.hand.game.play(this.shown ?? tried);
  }

  cancel() {
    this.shown = this.#cell = null;
  }

  scene() {
    if (this.hand.isTyping) this.aim(this.cursor);
    return super.scene();
  }

  hint(option) {
    this.cursor = option.move.slice(0, 2);
    return super.hint(option);
  }

  help() {
    return {
      touch: t("Tap where you want to play."),
      mouse: t("Click where you want to play."),
      keys: t("Arrows move. Space plays."),
      pad: t("The pad moves. A plays."),
    };
  }
}
