// A move that names a direction. The whole stroke decides which, wherever it began.

import { CELL } from "../../tiles.js";
import { WAYS } from "../buttons.js";
import { dot, least, minus, plus, same, times } from "../points.js";
import { t } from "../words.js";
import { Controls } from "./controls.js";

const DIRECTIONS = Object.values(WAYS); // in the order of the moves
const SHORTEST = 0.2 * CELL;

export class Swiping extends Controls {
  isQuick = true;

  get cursorCells() {
    return [];
  }

  drag({ from, at }) {
    const travel = minus(at, from);
    const way = least(DIRECTIONS, (each) => -dot(travel, each));
    this.#show(dot(travel, way) > SHORTEST ? way : null);
  }

  async release() {
    await this.confirm();
    this.cancel();
  }

  steer(way) {
    this.#show(way);
    return this.release();
  }

  commits() {
    return true;
  }

  scene() {
    return { arrows: this.shown ? [this.#arrow(this.shown)] : [] };
  }

  hint(option) {
    return { arrows: [this.#arrow(option)] };
  }

  help() {
    return {
      touch: t("Swipe to slide the tiles."),
      mouse: t("Drag, or use the arrow keys, to slide the tiles."),
      keys: t("Arrows slide the tiles."),
      pad: t("The pad slides the tiles."),
    };
  }

  #show(way) {
    this.shown = way && { move: [DIRECTIONS.findIndex((each) => same(each, way))] };
  }

  #arrow({ move }) {
    const centre = [this.geometry.width / 2, this.geometry.height / 2];
    const half = times(DIRECTIONS[move[0]], 0.6 * CELL);
    return [minus(centre, half), plus(centre, half)];
  }
}
