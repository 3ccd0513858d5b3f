// The ways to draw a plain tile. Each takes its `color`, its `index` among the colours, its
// `emblem`, `symbol` and `owner`, and gives the shapes of its body.

import { svg } from "../dom.js";
import { DARK, darker, inkOn, isLight, lighter } from "./colors.js";
import { circle, corners, filled, polygon, soft, square, stroked } from "./shapes.js";

const gleam = (x, y, rx, ry) =>
  svg("ellipse", {
    rx,
    ry,
    fill: "#fff",
    opacity: 0.55,
    transform: `translate(${x} ${y}) rotate(-35)`,
  });

function stamp({ emblem, color }, scale, drop = 0) {
  const fill = isLight(color) ? darker(color, 0.38) : lighter(color, 0.62);
  return soft(emblem, fill, { transform: `translate(0 ${drop}) scale(${scale})` });
}

function shapes({ color, emblem }) {
  return [
    soft(emblem, darker(color), { transform: "translate(0 4) scale(.96)" }),
    soft(emblem, color, { transform: "translate(0 -1) scale(.96)" }),
    soft(emblem, lighter(color, 0.22), { transform: "translate(0 -3) scale(.55)" }),
  ];
}

// prettier-ignore
const CUTS = [
  [[-26, -40], [26, -40], [40, -26], [40, 26], [26, 40], [-26, 40], [-40, 26], [-40, -26]],
  corners(6, [46]),
  [[0, -47], [42, 0], [0, 47], [-42, 0]],
  corners(10, [44]),
  [[-26, -34], [26, -34], [45, -10], [0, 43], [-45, -10]],
  [[0, -43], [46, 37], [-46, 37]],
  corners(5, [46], 0, 3),
  corners(8, [48, 27]),
  [[0, -47], [24, -20], [24, 20], [0, 47], [-24, 20], [-24, -20]],
];

/** Each facet is lit by how far it faces the top left. */
function gems({ color, index }) {
  const rim = CUTS[index % CUTS.length];
  const table = rim.map(([x, y]) => [x * 0.55, y * 0.55]);
  const facets = ["", "", ""];
  rim.forEach((from, at) => {
    const next = (at + 1) % rim.length;
    const [dx, dy] = [rim[next][0] - from[0], rim[next][1] - from[1]];
    const lit = (0.85 * dx - 0.5 * dy) / Math.hypot(dx, dy);
    facets[lit > 0.4 ? 0 : lit < -0.4 ? 2 : 1] += polygon([
      from,
      rim[next],
      table[next],
      table[at],
    ]);
  });
  const shades = [lighter(color, 0.5), darker(color, 0.1), darker(color, 0.36)];
  return [
    filled(polygon(rim), lighter(color, 0.12), { stroke: darker(color, 0.5), "stroke-width": 5 }),
    ...facets.map((d, shade) => filled(d, shades[shade])),
    filled(polygon(corners(8, [11, 2.5])), "#fff", { transform: "translate(-15 -18)" }),
  ];
}

const eyes = (r, x, look = 0) => [
  filled(circle(r, -x, -7) + circle(r, x, -7), "#fff"),
  filled(circle(r / 2, look - x, -5) + circle(r / 2, x + look, -5), DARK),
];
const FACES = [
  () => [...eyes(13, 15), stroked("M-30-26L-5-16M30-26L5-16M-9 23H9", DARK, 6)],
  () => [...eyes(15, 16, 3), filled("M-15 16H15A15 15 0 0 1-15 16", DARK)],
  () => [stroked("M-29-8Q-17 6-5-8M5-8Q17 6 29-8", DARK, 7), filled(circle(7, 0, 21), DARK)],
  () => [stroked("M-27-19L-9-8L-27 3M27-19L9-8L27 3M-14 18Q-7 28 0 18Q7 28 14 18", DARK, 6)],
  () => [filled(circle(22, 0, -7), "#fff"), filled(circle(10, 0, -5), DARK)],
  () => [filled("M-36-18H36V-6Q20 14 4-6H-4Q-20 14-36-6Z", DARK), stroked("M-8 24L12 19", DARK, 6)],
];

function blobs({ color, index }) {
  return [
    filled(circle(44, 0, 2), darker(color, 0.28)),
    ...necks("M-33-26Q-21-42-24-51H24Q21-42 33-26Z", color),
    filled(circle(42, 0, -1), color),
    gleam(-20, -29, 9, 5),
    ...FACES[index % FACES.length](),
  ];
}

/** Each is shown only where the tile is joined on that side. */
function necks(upward, fill) {
  return ["up", "right", "down", "left"].map((side, quarter) =>
    filled(upward, fill, { class: `neck ${side}`, transform: `rotate(${90 * quarter})` }),
  );
}

function capsules(tile) {
  const { color } = tile;
  return [
    filled(circle(42), color),
    ...necks("M-42 0V-48H42V0Z", color),
    stamp(tile, 0.42),
    stroked("M-28-12Q-25-26-10-29", "#fff", 6, { opacity: 0.6 }),
  ];
}

function blocks(tile) {
  const { color } = tile;
  return [
    filled(square(48, 9), darker(color, 0.3)),
    filled("M-46 43V-39Q-46-46-39-46H43Z", lighter(color, 0.4)),
    filled(square(37, 5), color),
    tile.isMatched && stamp(tile, 0.6),
  ];
}

function bubbles(tile) {
  const { color } = tile;
  return [
    filled(circle(47), darker(color, 0.3)),
    filled(circle(41, -2, -3), color),
    stamp(tile, 0.42, 1),
    gleam(-22, -26, 11, 6),
  ];
}

function discs(tile) {
  const { color } = tile;
  return [filled(circle(42), color), stroked(circle(31), darker(color, 0.2), 6), stamp(tile, 0.4)];
}

/** Black and white, whatever the tiles' colours; any further players keep theirs. */
function stones(tile) {
  const color = ["#23252d", "#f6f4ec"][tile.owner] ?? tile.color;
  return [
    filled(circle(46, 2, 4), "#0005"),
    filled(circle(46), color),
    tile.owner > 1 || tile.owner === null ? stamp(tile, 0.4) : null,
    svg("ellipse", {
      rx: 14,
      ry: 8,
      fill: "#fff",
      opacity: 0.3,
      transform: "translate(-17 -22) rotate(-35)",
    }),
  ];
}

function marks({ color, symbol, emblem }) {
  const d = { X: "M-27-27L27 27M27-27L-27 27", O: circle(30) }[symbol] ?? emblem;
  return [stroked(d, color, 13)];
}

function numbers({ color, symbol }) {
  const size = Math.min(58, 128 / [...symbol].length);
  return [
    filled(square(46, 12), darker(color, 0.2), { transform: "translate(0 2)" }),
    filled(square(45, 12), color, { transform: "translate(0 -2)" }),
    svg("text", { "font-size": size, fill: inkOn(color), y: -1 }, symbol),
  ];
}

export const LOOKS = {
  shapes,
  gems,
  blobs,
  capsules,
  blocks,
  bubbles,
  discs,
  stones,
  marks,
  numbers,
};
