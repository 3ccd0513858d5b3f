// Mouse, touch and keys on a board in play, passed on as the gestures that the engine knows.

import { sameCell } from "./board.js";

const KEYS = new Map([
  ["ArrowLeft", ["steer", [-1, 0]]],
  ["ArrowRight", ["steer", [1, 0]]],
  ["ArrowUp", ["steer", [0, -1]]],
  ["ArrowDown", ["steer", [0, 1]]],
  ["Enter", ["confirm"]],
  [" ", ["confirm"]],
  ["x", ["turn", [1, 0]]],
  ["z", ["turn", [-1, 0]]],
]);

/** Calls `send(action, pair)`, and keeps `attention` true to how the board is being handled. */
export function watchGestures(view, attention, send) {
  const { element } = view;
  let pointed = null;
  let pressed = null;
  let dragged = false;

  element.onpointerdown = (event) => {
    pointed = view.cellAt(event);
    if (!pointed || event.button !== 0) return;
    [pressed, dragged] = [pointed, false];
    element.setPointerCapture(event.pointerId);
    Object.assign(attention, { pointing: true, typing: false });
    send(event.pointerType === "touch" ? "touch" : "press", pointed);
  };
  element.onpointermove = (event) => {
    const cell = view.cellAt(event);
    if (!cell || sameCell(cell, pointed)) return;
    pointed = cell;
    dragged = Boolean(pressed);
    Object.assign(attention, { pointing: true, typing: false });
    send(pressed ? "drag" : "point", cell);
  };
  element.onpointerup = (event) => {
    const cell = view.cellAt(event) ?? pointed;
    if (pressed && (dragged || !sameCell(cell, pressed))) send("drop_at", cell);
    pressed = null;
  };
  element.onpointercancel = () => (pressed = null);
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
  element.onkeydown = (event) => {
    if (!KEYS.has(event.key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    attention.typing = true;
    send(...KEYS.get(event.key));
  };
}
