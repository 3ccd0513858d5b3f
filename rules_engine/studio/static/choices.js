// Finding the legal move that a cell stands for.
//
// The engine lists each legal move with the cells that it concerns. How a move's numbers relate
// to its cells suggests a gesture, whatever part the move comes from.

import { sameCell } from "./board.js";

const STYLES = {
  // The move is one of its cells.
  cell: ({ move, cells }) => move.length === 2 && cells.some((cell) => sameCell(cell, move)),
  // The move is its two cells.
  link: ({ move, cells }) => cells.length === 2 && String(move) === String(cells),
  // The move is a column with room in it, and then perhaps a way round.
  column: ({ move, cells }, grid) =>
    cells.some(([x]) => x === move[0]) && cells.every(([x, y]) => grid[y][x] === "."),
  // Anything else: point at a cell, and choose among the moves that concern it.
  other: () => true,
};

const variantOf = ({ move }) => String(move.slice(1));

export class Choices {
  constructor(list, grid) {
    this.list = list;
    this.style = Object.keys(STYLES).find((name) => list.every((c) => STYLES[name](c, grid)));
  }

  /** Whether some cell stands for more than one move. */
  get ambiguous() {
    if (this.style === "link") return false;
    if (this.style === "column") return this.#variants().length > 1;
    return this.style === "other";
  }

  find(move) {
    return this.list.find((choice) => String(choice.move) === String(move));
  }

  /** The move that a cell stands for, after asking for the next option `turns` times. */
  at(cell, turns) {
    if (this.style === "column") return this.#inColumn(cell[0], turns);
    const named = this.style === "cell" && this.find(cell);
    const near = this.list.filter(({ cells }) => cells.some((each) => sameCell(each, cell)));
    return named || near[turns % near.length];
  }

  #inColumn(x, turns) {
    const variants = this.#variants();
    const turned = this.list.filter((c) => variantOf(c) === variants[turns % variants.length]);
    const starts = ({ move }) => move[0] === x;
    const covers = ({ cells }) => cells.some((cell) => cell[0] === x);
    return turned.find(starts) ?? turned.find(covers) ?? this.list.find(starts);
  }

  #variants() {
    const variants = [...new Set(this.list.map(variantOf))];
    return variants.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  }
}
