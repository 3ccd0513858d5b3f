// Mouse, touch and keys on a board that is being painted, reduced to cells.

import { sameCell } from "./board.js";

const STEP = 4; // pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Calls `paint(cell, erasing)` for each cell of a stroke, and then `lift()`. The right button erases.
 * `view()` gives the view of the moment, which may change in the middle of a stroke.
 */
export function watchBoard(element, view, paint, lift = () => {}) {
  let cursor = [0, 0];
  let pointed = null;
  let last = null; // the latest event of a stroke
  let erasing = null; // null between strokes

  element.onpointerdown = (event) => {
    pointed = view().cellAt(event);
    if (!pointed || event.button === 1) return;
    erasing = event.button === 2;
    [cursor, last] = [pointed, event];
    element.setPointerCapture(event.pointerId);
    view().mark("cursor");
    paint(pointed, erasing);
  };
  element.onpointermove = (event) => {
    if (erasing === null) return;
    // A fast drag has few events, so follow the line between them.
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const steps = Math.ceil(Math.hypot(across, down) / STEP);
    for (let left = steps - 1; left >= 0; left--) {
      const [clientX, clientY] = [
        event.clientX - (across * left) / steps,
        event.clientY - (down * left) / steps,
      ];
      const cell = view().cellAt({ clientX, clientY });
      if (cell && !sameCell(cell, pointed)) paint(cell, erasing);
      pointed = cell;
    }
    last = event;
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
