// Where a board's cells are drawn, on a square grid or a hex one.

import { CELL } from "./tiles.js";

const ROUNDED_SQUARE = "m-35-47h70q12 0 12 12v70q0 12-12 12h-70q-12 0-12-12v-70q0-12 12-12";
const HEXAGON = "m0-54l47 27v54l-47 27l-47-27v-54z";
const RADIUS = CELL / Math.sqrt(3);

export class Geometry {
  constructor({ width, height, hex }) {
    this.hex = hex;
    this.pitch = hex ? 1.5 * RADIUS : CELL;
    this.margin = hex ? RADIUS : CELL / 2; // from the top to the middle of the first row
    this.width = (width + (hex ? 0.5 : 0)) * CELL;
    this.height = (height - 1) * this.pitch + 2 * this.margin;
  }

  /** A place that is given in cells from the top left corner. */
  at([x, y]) {
    return [x * CELL, this.margin + (y - 0.5) * this.pitch];
  }

  centre([x, y]) {
    return this.at([x + (this.hex && y % 2 ? 1 : 0.5), y + 0.5]);
  }

  /** The value of `translate` that puts a shape in a cell. */
  shift(cell) {
    return this.centre(cell)
      .map((length) => `${length}px`)
      .join(" ");
  }

  /** The cell whose centre is nearest, on the board or not. */
  cellAt([left, top]) {
    const above = Math.floor((top - this.margin) / this.pitch);
    const [a, b] = [above, above + 1].map((y) => [
      Math.floor(left / CELL - (this.hex && y % 2 ? 0.5 : 0)),
      y,
    ]);
    const distance = (cell) => Math.hypot(this.centre(cell)[0] - left, this.centre(cell)[1] - top);
    return distance(a) <= distance(b) ? a : b;
  }

  /** Path data for a cell's floor. */
  face(cell) {
    return `M${this.centre(cell)}${this.hex ? HEXAGON : ROUNDED_SQUARE}`;
  }

  /** The same, with no gap between neighbours. */
  whole(cell) {
    return `M${this.centre(cell)}${this.hex ? HEXAGON : "m-48-48h96v96h-96z"}`;
  }

  /** Path data for a grid through the middles of some cells. */
  lines(cells) {
    const inside = new Set(cells.map(String));
    const onward = ([x, y]) =>
      `M${this.centre([x, y])}h${CELL * inside.has(String([x + 1, y]))}` +
      `M${this.centre([x, y])}v${CELL * inside.has(String([x, y + 1]))}`;
    return cells.map(onward).join("");
  }

  /** Path data for the edges of some cells that no two of them share. */
  border(cells) {
    const inside = new Set(cells.map(String));
    const [sides, radius] = this.hex ? [6, RADIUS] : [4, CELL / Math.SQRT2];
    const edges = cells.flatMap((cell) => {
      const [x, y] = this.centre(cell);
      const towards = (side, length) => {
        const angle = (2 * Math.PI * side) / sides;
        return [x + length * Math.cos(angle), y + length * Math.sin(angle)].map(Math.round);
      };
      return Array.from({ length: sides }, (_, side) => side)
        .filter((side) => !inside.has(String(this.cellAt(towards(side, CELL)))))
        .map((side) => `M${towards(side - 0.5, radius)}L${towards(side + 0.5, radius)}`);
    });
    return edges.join("");
  }
}
