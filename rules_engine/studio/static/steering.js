// Turning gestures into moves, and showing the move that is being aimed.

import { EMPTY, centre, sameCell } from "./board.js";

const HELP = {
  cell: "Click a cell, or use the arrow keys and Enter.",
  link: "Drag a tile onto another, or click one and then the other.",
  column: "Click a column, or use the arrow keys and Enter.",
  other: "Point at a cell and click to play the marked move.",
};
const noHover = matchMedia("(hover: none)");
const distance = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

export class Steering {
  #aimed = null;
  #selected = null;
  #turns = 0;
  #carried = false;

  /** `table` has the game's `view`, `state`, `choices` and `lastMove`, and can `play` a move. */
  constructor(table) {
    this.table = table;
  }

  get help() {
    const { choices, state } = this.table;
    if (state.mid_turn) return "Carry on to a marked cell. Let go, or click it again, to finish.";
    if (!choices.ambiguous) return HELP[choices.style];
    if (noHover.matches) return "Tap to aim, and again to play.";
    return `${HELP[choices.style]} R or a right click gives the next option.`;
  }

  aim(cell) {
    this.#aimed = cell;
    this.draw();
  }

  rotate() {
    this.#turns++;
    this.draw();
  }

  deselect() {
    this.#selected = null;
    this.draw();
  }

  async press(cell, { touch }) {
    const { choices } = this.table;
    if (choices.style === "link") return this.#pressLink(cell);
    const choice = choices.at(cell, this.#turns);
    // A finger cannot hover, so its first tap only aims.
    const unseen = touch && choices.ambiguous && choice !== this.#aimedChoice();
    this.aim(touch && !unseen ? null : cell);
    if (unseen) return;
    if (!choice && choices.style !== "cell") throw new Error("There is no legal move there.");
    await this.table.play(choice?.move ?? cell); // if it is illegal, the engine says why
    this.#turns = 0;
    this.draw();
  }

  async drag(cell) {
    if (this.table.state.mid_turn) this.#carried = (await this.#walk(cell)) || this.#carried;
    else if (this.#selected && this.#links(cell)) await this.#pressLink(cell);
    else this.aim(cell);
  }

  async arrow(cell) {
    if (this.table.state.mid_turn) await this.#walk(cell);
    this.aim(cell);
  }

  async release() {
    const { state, choices, lastMove } = this.table;
    const finishes = this.#carried && state.mid_turn && choices.find(lastMove);
    this.#carried = false;
    if (finishes) await this.table.play(lastMove);
  }

  draw() {
    const { view, state, choices, lastMove } = this.table;
    const cells = this.#aimedChoice()?.cells ?? [];
    const held = state.mid_turn && choices.style === "cell" ? lastMove : this.#selected;
    const mark = view.rules.tiles.find((tile) => tile.owner === state.player)?.symbol;
    const piece = state.preview[0] ?? (mark ? [mark] : []);
    const lands =
      piece.length >= cells.length && cells.every(([x, y]) => state.grid[y][x] === EMPTY);
    view.mark(
      "ghost",
      !lands
        ? []
        : cells.map((cell, index) => {
            const ghost = view.paint(piece[index]);
            ghost.style.translate = centre(cell);
            return ghost;
          }),
    );
    view.outline("aim", lands ? [] : [cells]);
    view.outline("next", state.mid_turn ? choices.list.map((choice) => choice.cells) : []);
    view.outline("held", held ? [[held]] : []);
  }

  /** The move that a click would play, if that is not plain to see. */
  get aimedMove() {
    return this.table.choices.style === "other" ? this.#aimedChoice()?.move : undefined;
  }

  #aimedChoice() {
    const { choices } = this.table;
    return this.#aimed && choices.style !== "link"
      ? choices.at(this.#aimed, this.#turns)
      : undefined;
  }

  #links(cell) {
    const { choices } = this.table;
    const [move, reverse] = [
      [...this.#selected, ...cell],
      [...cell, ...this.#selected],
    ];
    if (choices.find(move)) return move;
    if (choices.find(reverse)) return reverse;
    return distance(cell, this.#selected) === 1 ? move : null; // for the engine to explain
  }

  async #pressLink(cell) {
    const move = this.#selected && this.#links(cell);
    this.#selected = move || sameCell(cell, this.#selected) ? null : cell;
    this.draw();
    if (move) await this.table.play(move);
  }

  /** Plays legal moves towards a cell, since a quick pointer skips some. True if any was played. */
  async #walk(goal) {
    for (let moved = false; ; moved = true) {
      const { state, choices, lastMove } = this.table;
      if (!state.mid_turn || choices.style !== "cell") return moved;
      const step = choices.list.find(({ move }) => distance(move, goal) < distance(lastMove, goal));
      if (!step) return moved;
      await this.table.play(step.move);
    }
  }
}
