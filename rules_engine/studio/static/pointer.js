// Mouse, touch and keys on a board that is being painted, reduced to cells.

import { sameCell } from "./board.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Calls `press(cell)`, `drag(cell)`, and `alternate(cell)` for the right button. */
export function watchBoard(view, hands) {
  const { element, rules } = view;
  let cursor = [(rules.width - 1) >> 1, (rules.height - 1) >> 1];
  let pointed = null;
  let pressed = false;

  element.onpointerdown = (event) => {
    pointed = view.cellAt(event);
    if (!pointed || event.button !== 0) return;
    pressed = true;
    cursor = pointed;
    element.setPointerCapture(event.pointerId);
    view.mark("cursor");
    hands.press(pointed);
  };
  element.onpointermove = (event) => {
    const cell = view.cellAt(event);
    if (sameCell(cell, pointed)) return;
    pointed = cell;
    if (pressed && cell) hands.drag(cell);
  };
  element.onpointerup = element.onpointercancel = () => (pressed = false);
  element.onpointerleave = () => (pointed = null);
  element.oncontextmenu = (event) => {
    event.preventDefault();
    if (pointed) hands.alternate(pointed);
  };
  element.onblur = () => view.mark("cursor");
  element.onkeydown = (event) => {
    if (event.key in ARROWS) {
      const next = cursor.map((n, axis) => n + ARROWS[event.key][axis]);
      if (view.contains(next)) cursor = next;
    } else if (event.key === "Enter" || event.key === " ") {
      hands.press(cursor);
    } else return;
    event.preventDefault();
    view.outline("cursor", [[cursor]]);
  };
}
