// The boards of a game: one that all share, or one for each player.

import { BoardView } from "../board.js";
import { html, svg } from "../dom.js";
import { Marks } from "./marks.js";
import { t } from "./words.js";

export class Table {
  /** `piece` is the one that a live game begins with. */
  constructor(element, rules, piece = []) {
    const has = (family) => (rules.kinds ?? []).some((kind) => kind.family === family);
    const margins = {
      above: Math.max(Number(has("drop")), ...piece.map(([, y]) => -y)),
      below: has("aim") ? 0.5 : 0,
    };
    this.sides = Array.from({ length: rules.boards }, () => {
      const named = { class: "board", role: "application", "aria-label": t("Board") };
      const view = new BoardView(svg("svg", { ...named, tabindex: 0 }), rules, margins);
      const caption = html("div", { class: "caption" });
      const side = html("div", { class: "side" }, caption, view.element);
      return { view, marks: new Marks(view), caption, element: side };
    });
    element.replaceChildren(...this.sides.map((side) => side.element));
  }

  of(player) {
    return this.sides[player % this.sides.length];
  }

  /** The number of the board that an event is on, or -1. */
  under({ target }) {
    return this.sides.findIndex(({ element }) => element.contains(target));
  }

  show({ boards }) {
    this.sides.forEach(({ view }, index) => view.show(boards[index]));
  }

  /** The columns and rows that counters mark. */
  showLines({ counters }) {
    this.sides.forEach((side, index) => {
      const { marks, width, height } = side.view.rules;
      const cells = Object.entries(marks).flatMap(([name, line]) => {
        const at = counters[name] ?? counters[`${name}.${index}`];
        const length = line === "row" ? width : height;
        return Array.from({ length }, (_, along) => (line === "row" ? [along, at] : [at, along]));
      });
      if (String(cells) !== side.marked) side.view.outline("marked", [cells]);
      side.marked = String(cells);
    });
  }

  clearMarks() {
    for (const side of this.sides) {
      side.marks.scene();
      side.view.clearMarks();
      side.marked = "";
    }
  }
}
