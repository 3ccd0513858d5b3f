// Mouse, touch and keys on a board, reduced to cells.

import { sameCell } from "./board.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Calls whichever of these `hands` has: `hover(cell or null)`, `press(cell)`, `drag(cell)`,
 * `release()`, `alternate(cell)` for the right button, and `arrow(cell)` as the cursor moves.
 */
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
    hands.press(pointed, { touch: event.pointerType === "touch" });
  };
  element.onpointermove = (event) => {
    const cell = view.cellAt(event);
    if (sameCell(cell, pointed)) return;
    pointed = cell;
    if (!pressed) hands.hover?.(cell);
    else if (cell) hands.drag(cell);
  };
  element.onpointerup = element.onpointercancel = () => {
    if (pressed) hands.release?.();
    pressed = false;
  };
  element.onpointerleave = (event) => {
    pointed = null;
    if (event.pointerType !== "touch") hands.hover?.(null);
  };
  element.oncontextmenu = (event) => {
    event.preventDefault();
    if (pointed) hands.alternate(pointed);
  };
  element.onblur = () => view.mark("cursor");
  element.onkeydown = (event) => {
    if (event.key in ARROWS) {
      const next = cursor.map((n, axis) => n + ARROWS[event.key][axis]);
      if (view.contains(next)) cursor = next;
      hands.arrow?.(cursor);
    } else if (event.key === "Enter" || event.key === " ") {
      hands.press(cursor, { touch: false });
      hands.release?.();
    } else return;
    event.preventDefault();
    view.outline("cursor", [[cursor]]);
  };
}
