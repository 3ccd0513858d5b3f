// A piece that is dropped or steered, by turns. It hovers over its ghost.

import { sound } from "../../art/sound.js";
import { CELL } from "../../tiles.js";
import { bounds, clamp, least, middle, onward, same } from "../points.js";
import { t } from "../words.js";
import { Controls } from "./controls.js";
import { isFast, PieceDrag } from "./piece-drag.js";

const PULL = 1; // cells downward that drop it

/** The distinct ways that a piece of the hand can lie. */
export function variantsOf(options) {
  const named = new Map(options.map(({ slot, turn }) => [String([slot, turn]), [slot, ...turn]]));
  return [...named.keys()].sort().map((name) => named.get(name));
}

export const liesAs = (variant) => (option) => same([option.slot, ...option.turn], variant);

export class Dropping extends Controls {
  #variant = [];
  #column = null;
  #depth = -Infinity; // the row that is wanted, where a column has several places
  #drag = null;

  get canTurn() {
    return this.kind.turns;
  }

  get slot() {
    return this.#variant[0];
  }

  get cursorCells() {
    return [];
  }

  look(options) {
    const { width, hand } = this.view.rules;
    const flatness = (variant) => {
      const [[, top], [, bottom]] = bounds(options.find(liesAs(variant)).cells);
      return this.kind.place > 1 ? bottom - top : 0;
    };
    this.options = options;
    this.#variant = least(variantsOf(options), flatness) ?? [];
    // A new piece enters in the middle; a player's own mark stays where the hand is.
    if (hand || this.#column === null) this.#column = (width - 1) / 2;
    this.#aim(this.#column);
  }

  hover(point) {
    if (!point) return this.#aim(this.#column);
    const [column, row] = point.map((length) => length / CELL - 0.5);
    this.#aim(column, row);
    if (!this.canTurn && this.shown && Math.abs(this.shown.column - this.#column) > this.#reach()) {
      this.shown = null;
    }
  }

  press(stroke) {
    this.#drag = stroke.device === "touch" && this.canTurn ? new PieceDrag() : null;
    if (stroke.slot !== null) this.#take(stroke.slot);
    else if (!this.#drag) this.hover(stroke.at);
    else this.#column = this.shown?.column ?? this.#column;
  }

  drag(stroke) {
    if (!this.#drag) return this.hover(stroke.at);
    const across = this.#drag.follow(stroke);
    if (across) this.#aim(this.#column + across);
    else if (!isFast(stroke) && this.#drag.down > PULL) {
      this.#aim(this.#column, stroke.at[1] / CELL - 0.5);
    }
  }

  release({ moved, slot, at }) {
    if (slot !== null && !moved) return;
    if (this.#drag && !moved) return this.turn(1);
    if (this.#drag) return this.#drag.down > PULL && this.confirm();
    if (this.shown) return this.confirm();
    this.hand.game.nudge([this.cellAt([at[0], CELL / 2])].filter(Boolean));
    this.hover(null);
  }

  steer([dx, dy]) {
    if (!this.shown) return this.hover(null);
    if (dy < 0) return this.turn(1);
    const deeper = this.#deeper();
    if (dy > 0) return deeper ? this.#aim(deeper.column, depthOf(deeper)) : this.confirm();
    const ahead = ({ column }) => (column - this.shown.column) * dx;
    const beyond = this.#alike().filter((option) => ahead(option) > 0);
    this.#aim((least(beyond, ahead) ?? this.shown).column);
  }

  turn(step) {
    const variants = variantsOf(this.options);
    const index = variants.findIndex((variant) => same(variant, this.#variant));
    this.#variant = onward(variants, index, step) ?? [];
    if (this.canTurn) sound.play("turn");
    this.#aim(this.#column, this.hand.device === "mouse" ? this.#depth : -Infinity);
  }

  commits(action) {
    return action === "confirm" || action === "down";
  }

  cancel() {}

  scene() {
    if (!this.shown?.piece.length) return super.scene();
    const { piece, ghosts } = this.shown;
    const room = Math.min(...piece.map(([, y], index) => ghosts[index][1] - y));
    const lowered = Math.min(-1 - bounds(piece)[0][1], room);
    const hovering = piece.map(([x, y, tile]) => [this.geometry.centre([x, y + lowered]), tile]);
    return { ghosts, piece: hovering };
  }

  hint(option) {
    this.#variant = [option.slot, ...option.turn];
    this.#aim(option.column, depthOf(option));
    return { cells: option.cells, ghosts: option.ghosts };
  }

  help() {
    if (!this.canTurn) {
      return {
        touch: t("Tap a column to drop."),
        mouse: t("Click a column to drop."),
        keys: t("← → move. Space drops."),
        pad: t("The pad moves. A drops."),
      };
    }
    return {
      touch: t("Drag to move, tap to turn, flick down to drop."),
      mouse: t("Click to drop. Right-click or scroll to turn."),
      keys: t("← → move. ↑ turns. Space drops."),
      pad: t("The pad moves. B turns. A drops."),
    };
  }

  #alike() {
    return this.options.filter(liesAs(this.#variant));
  }

  #reach() {
    const [[left], [right]] = bounds(this.shown.cells);
    return (right - left + 1) / 2;
  }

  #deeper() {
    const isUnder = (option) =>
      option.column === this.shown.column && depthOf(option) > depthOf(this.shown);
    return least(this.#alike().filter(isUnder), depthOf);
  }

  #take(slot) {
    this.#variant = variantsOf(this.options).find(([each]) => each === slot) ?? this.#variant;
    this.#aim(this.#column);
  }

  #aim(column, depth = -Infinity) {
    this.#column = clamp(column, 0, this.view.rules.width - 1);
    this.#depth = depth;
    const alike = this.#alike();
    const nearest = least(alike, (option) => Math.abs(option.column - this.#column));
    const places = alike.filter((option) => option.column === nearest.column);
    const wanted = Math.max(depth, -this.view.rules.height);
    this.shown = least(places, (option) => Math.abs(depthOf(option) - wanted));
  }
}

const depthOf = ({ cells }) => middle(cells)[1];
