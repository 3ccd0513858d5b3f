// Mouse, touch and keys on a board that is being painted, reduced to cells.

import { sameCell } from "./board.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Calls `paint(cell, erasing)` for each cell of a stroke, and then `lift()`. The right button erases.
 * `view()` gives the view of the moment, which may change in the middle of a stroke.
 */
export function watchBoard(element, view, paint, lift = () => {}) {
  let cursor = [0, 0];
  let pointed = null;
  let erasing = null; // null between strokes

  element.onpointerdown = (event) => {
    pointed = view().cellAt(event);
    if (!pointed || event.button === 1) return;
    erasing = event.button === 2;
    cursor = pointed;
    element.setPointerCapture(event.pointerId);
    view().mark("cursor");
    paint(pointed, erasing);
  };
  element.onpointermove = (event) => {
    const cell = view().cellAt(event);
    if (erasing === null || sameCell(cell, pointed)) return;
    pointed = cell;
    if (cell) paint(cell, erasing);
  };
  element.onpointerup = element.onpointercancel = () => {
    if (erasing !== null) lift();
    erasing = null;
  };
  element.oncontextmenu = (event) => event.preventDefault();
  element.onblur = () => view().mark("cursor");
  element.onkeydown = (event) => {
    if (!view().contains(cursor)) cursor = [0, 0];
    if (event.key in ARROWS) {
      const next = cursor.map((n, axis) => n + ARROWS[event.key][axis]);
      if (view().contains(next)) cursor = next;
    } else if (["Enter", " ", "Delete"].includes(event.key)) {
      paint(cursor, event.key === "Delete");
      lift();
    } else return;
    event.preventDefault();
    view().outline("cursor", [[cursor]]);
  };
}
