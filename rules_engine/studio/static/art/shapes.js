// Outlines, round the middle of a cell that is 100 across.

import { svg } from "../dom.js";

export function corners(count, radii, turn = 0, drop = 0) {
  return Array.from({ length: count }, (_, index) => {
    const [angle, radius] = [(2 * Math.PI * (index + turn)) / count, radii[index % radii.length]];
    return [radius * Math.sin(angle), drop - radius * Math.cos(angle)];
  });
}

export const polygon = (points) => `M${points.map((at) => at.map((n) => n.toFixed(1))).join("L")}Z`;

export const circle = (r, x = 0, y = 0) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export function square(half, round) {
  const [side, r] = [2 * (half - round), round];
  return `M${r - half} ${-half}h${side}q${r} 0 ${r} ${r}v${side}q0 ${r} ${-r} ${r}h${-side}q${-r} 0 ${-r} ${-r}v${-side}q0 ${-r} ${r} ${-r}`;
}

export const filled = (d, fill, more = {}) => svg("path", { d, fill, ...more });

export const stroked = (d, stroke, width, more = {}) =>
  filled(d, "none", { stroke, "stroke-width": width, ...more });

/** With its corners rounded off. */
export const soft = (d, fill, more = {}) =>
  filled(d, fill, { stroke: fill, "stroke-width": 12, ...more });

const BY_NAME = {
  circle: circle(35),
  square: "M-30-30H30V30H-30Z",
  diamond: polygon(corners(4, [39])),
  triangle: "M0-35L37 30H-37Z",
  hexagon: polygon(corners(6, [37], 0.5)),
  star: polygon(corners(10, [40, 21], 0, 3)),
  heart: "M0 36L-30 3A20 20 0 1 1 0-22A20 20 0 1 1 30 3Z",
  moon: "M12-34A35 35 0 1 0 34 12A27 27 0 0 1 12-34Z",
  plus: "M-12-35H12V-12H35V12H12V35H-12V12H-35V-12H-12Z",
  wedge: "M0 35L37-30H-37Z",
};

/** Each colour has its own, so that colour is never the only cue. A tile may be named as one. */
export function emblems(names) {
  const free = Object.keys(BY_NAME).filter((name) => !names.includes(name));
  let taken = 0;
  const spare = () => free[taken++ % free.length] ?? "circle";
  return names.map((name) => BY_NAME[Object.hasOwn(BY_NAME, name) ? name : spare()]);
}
