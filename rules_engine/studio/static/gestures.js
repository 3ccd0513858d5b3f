// Mouse, touch and keys on a board in play, passed on as the gestures that the engine knows.

import { sameCell } from "./board.js";
import { CELL } from "./tiles.js";

export const KEYS = new Map([
  ["ArrowLeft", ["steer", [-1, 0]]],
  ["ArrowRight", ["steer", [1, 0]]],
  ["ArrowUp", ["steer", [0, -1]]],
  ["ArrowDown", ["steer", [0, 1]]],
  ["Enter", ["confirm"]],
  [" ", ["confirm"]],
  ["x", ["turn", [1, 0]]],
  ["r", ["turn", [1, 0]]],
  ["z", ["turn", [-1, 0]]],
  ["m", ["switch"]],
  ...[..."cvb"].map((key, index) => [key, ["push", [index, 0]]]),
]);
const FLICK = 0.3 * CELL;

/**
 * Calls `send(action, pair)`, and keeps `attention` true to how the board is being handled.
 * `skip()` cuts an animation short, and says whether there was one.
 */
export function watchGestures(view, attention, send, skip) {
  const { element, geometry } = view;
  let pointed = null;
  let stroke = null;

  // A click that skips an animation does no more, but a swipe does.
  const press = () => {
    if (stroke.press) send(stroke.press, stroke.cell);
    stroke.press = null;
  };
  element.onpointerdown = (event) => {
    pointed = view.cellAt(event);
    if (!pointed || event.button !== 0) return;
    const action = event.pointerType === "touch" ? "touch" : "press";
    stroke = { press: action, cell: pointed, from: view.pointAt(event), dragged: false };
    element.setPointerCapture(event.pointerId);
    Object.assign(attention, { pointing: true, typing: false });
    if (!skip()) press();
  };
  element.onpointermove = (event) => {
    const cell = stroke ? geometry.cellAt(view.pointAt(event)) : view.cellAt(event);
    if (!cell || sameCell(cell, pointed)) return;
    pointed = cell;
    Object.assign(attention, { pointing: true, typing: false });
    if (stroke) {
      press();
      stroke.dragged = true;
    }
    send(stroke ? "drag" : "point", cell);
  };
  element.onpointerup = (event) => {
    if (!stroke) return;
    const end = view.pointAt(event);
    let cell = geometry.cellAt(end);
    const stayed = () => !stroke.dragged && sameCell(cell, stroke.cell);
    if (stayed()) cell = flicked(geometry, stroke, end);
    if (!stayed()) {
      press();
      send("drop_at", cell);
    }
    stroke = null;
  };
  element.onpointercancel = () => (stroke = null);
  element.onpointerleave = (event) => {
    pointed = null;
    if (event.pointerType === "touch") return;
    attention.pointing = false;
    send("look");
  };
  element.oncontextmenu = (event) => {
    event.preventDefault();
    send("turn", [1, 0]);
  };
}

/** The neighbour that a short swipe was heading for; after a mere click, the cell itself. */
function flicked(geometry, { cell, from }, end) {
  const way = end.map((at, axis) => at - from[axis]);
  const length = Math.hypot(...way);
  if (length < FLICK) return cell;
  return geometry.cellAt(geometry.centre(cell).map((at, axis) => at + (CELL * way[axis]) / length));
}
