// Keys and gamepads, as named actions.

import { keyOf, watchKeys } from "../keys.js";

// Two who share a keyboard each have a side of it: 0 is the left.
const BY_PLACE = {
  KeyA: ["left", 0],
  KeyD: ["right", 0],
  KeyW: ["up", 0],
  KeyS: ["down", 0],
  Space: ["confirm", 0],
  Period: ["back", 1],
  Slash: ["push", 1],
};
const BY_NAME = {
  ArrowLeft: ["left", 1],
  ArrowRight: ["right", 1],
  ArrowUp: ["up", 1],
  ArrowDown: ["down", 1],
  Enter: ["confirm", 1],
  Escape: ["cancel", 0],
  x: ["turn", 0],
  z: ["back", 0],
  c: ["push", 0],
  v: ["push2", 0],
  b: ["push3", 0],
  r: ["raise", 0],
  m: ["switch", 0],
  u: ["undo", 0],
  h: ["hint", 0],
  p: ["pause", 0],
};
// In the order of the standard gamepad's buttons.
const OF_A_PAD = "confirm turn back hint push raise switch - undo pause - - up down left right";
const TILT = 0.5;
const [REPEAT_DELAY, REPEAT] = [300, 90];

export const WAYS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

/** Calls `onButton({ action, side, device, down, repeat })`; for a press, only if `isWanted()`. */
export function watchButtons(isWanted, onButton) {
  const onKey = (event, down) => {
    const [action, side] = BY_PLACE[event.code] ?? BY_NAME[keyOf(event)] ?? [];
    if (action) onButton({ action, side, device: "keys", down, repeat: event.repeat });
    return Boolean(action);
  };
  watchKeys((event) => isWanted() && onKey(event, true));
  addEventListener("keyup", (event) => onKey(event, false));
  watchPads((button) => (!button.down || isWanted()) && onButton(button));
}

function watchPads(onButton) {
  const repeats = new Map(); // for each button that is down, when it is next due
  const poll = (now) => {
    const pads = navigator.getGamepads().filter(Boolean);
    const held = new Set(pads.flatMap((pad, side) => actionsOf(pad).map((a) => `${a} ${side}`)));
    for (const name of new Set([...repeats.keys(), ...held])) {
      const [action, side] = name.split(" ");
      const [down, repeat] = [held.has(name), held.has(name) && repeats.has(name)];
      if (repeat && now < repeats.get(name)) continue;
      if (down) repeats.set(name, now + (repeat ? REPEAT : REPEAT_DELAY));
      else repeats.delete(name);
      onButton({ action, side: Number(side), device: "pad", down, repeat });
    }
    requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", () => requestAnimationFrame(poll), { once: true });
}

function actionsOf({ buttons, axes: [x = 0, y = 0] }) {
  const pressed = OF_A_PAD.split(" ").filter((_, index) => buttons[index]?.pressed);
  const tilted = Object.keys(WAYS).filter((way) => WAYS[way][0] * x + WAYS[way][1] * y > TILT);
  return [...pressed, ...tilted];
}
