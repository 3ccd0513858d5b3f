// Fingers and the mouse, as strokes in a board's own lengths.

import { distance, minus, times } from "./points.js";

const SLOP = 8; // pixels that a tap may slide
const HEADING = 12; // pixels of the latest travel that give a stroke its direction
const RECENT = 80; // milliseconds that give it its speed
const WHEEL_PAUSE = 160;

/**
 * Calls `listener.stroke(phase, stroke)` for "press", "drag", "release" and "abort", and the
 * listener's `hover(event)` and `turn(step)`. `listener.viewFor(event)` gives a stroke its board.
 *
 * A stroke has its `view` and `device`; the `slot` of the hand that it began on, if any; `from`
 * and `at`; whether it has `moved`; and of its latest travel the `delta`, the `heading`, and the
 * `speed` in pixels a millisecond.
 */
export function watchStrokes(surface, listener) {
  const under = new Map();
  const tell = (phase, event) => {
    const finger = under.get(event.pointerId);
    if (phase !== "drag") under.delete(event.pointerId);
    listener.stroke(phase, finger.stroke);
  };
  surface.addEventListener("pointerdown", (event) => {
    const view = event.button === 0 && listener.viewFor(event);
    if (!view) return;
    surface.setPointerCapture(event.pointerId);
    const finger = new Finger(event, view);
    under.set(event.pointerId, finger);
    listener.stroke("press", finger.stroke);
  });
  surface.addEventListener("pointermove", (event) => {
    const finger = under.get(event.pointerId);
    if (finger?.follow(event)) tell("drag", event);
    else if (!finger && event.pointerType !== "touch") listener.hover(event);
  });
  surface.addEventListener("pointerup", (event) => {
    under.get(event.pointerId)?.time(event);
    if (under.has(event.pointerId)) tell("release", event);
  });
  surface.addEventListener("pointercancel", (event) => {
    if (under.has(event.pointerId)) tell("abort", event);
  });
  surface.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") listener.hover(null);
  });
  surface.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!under.size) listener.turn(1); // else it is a long press
  });
  // Or the browser would take a flick for a fling, and swallow the tap that follows it.
  surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  let turned = -Infinity;
  const onWheel = (event) => {
    if (!event.deltaY || event.ctrlKey || !listener.canTurn()) return;
    event.preventDefault();
    if (event.timeStamp - turned < WHEEL_PAUSE) return;
    turned = event.timeStamp;
    listener.turn(Math.sign(event.deltaY));
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}

/** Each event makes a new `stroke`, since a listener may come to the last one late. */
class Finger {
  #trail = [];

  constructor(event, view) {
    const from = view.pointAt(event);
    const slot = event.target.closest("[data-slot]")?.dataset.slot;
    const device = event.pointerType === "mouse" ? "mouse" : "touch";
    this.stroke = { id: Symbol(), view, device, from, at: from, moved: false, speed: [0, 0] };
    this.stroke.slot = slot === undefined ? null : Number(slot);
    this.#note(event);
  }

  /** Whether it has gone further than a tap would. */
  follow(event) {
    const pixel = this.#note(event);
    if (!this.stroke.moved && distance(pixel, this.#trail[0].pixel) < SLOP) return false;
    const at = this.stroke.view.pointAt(event);
    const behind = this.#trail.findLast((each) => distance(each.pixel, pixel) >= HEADING);
    const heading = minus(pixel, (behind ?? this.#trail[0]).pixel);
    this.stroke = { ...this.stroke, at, moved: true, delta: minus(at, this.stroke.at), heading };
    this.time(event);
    return true;
  }

  time({ timeStamp }) {
    const first = this.#trail.findIndex(({ time }) => timeStamp - time <= RECENT);
    const [from, to] = [this.#trail[Math.max(first - 1, 0)], this.#trail.at(-1)];
    const pace = first < 0 ? 0 : 1 / Math.max(to.time - from.time, 1);
    this.stroke = { ...this.stroke, speed: times(minus(to.pixel, from.pixel), pace) };
  }

  #note({ clientX, clientY, timeStamp }) {
    this.#trail.push({ pixel: [clientX, clientY], time: timeStamp });
    return [clientX, clientY];
  }
}
