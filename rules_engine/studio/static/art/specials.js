// Drawings that say what a tile does. Each has a body for a tile of its own, and a badge to go
// over a plain one; where it has no badge, the body takes that tile's colour instead.

import { svg } from "../dom.js";
import { DARK, darker, lighter } from "./colors.js";
import { circle, corners, filled, polygon, soft, square, stroked } from "./shapes.js";

const EDGED = { stroke: DARK, "stroke-width": 5 };
const RAINBOW = ["#e5484d", "#f7862b", "#f5d02e", "#30a46c", "#3e7bfa", "#a05ce6"];

const turned = (degrees, ...shapes) => [svg("g", { transform: `rotate(${degrees})` }, shapes)];
const scaled = (factor, shapes) => [svg("g", { transform: `scale(${factor})` }, shapes)];

const arrows = () => filled("M-47 0L-25-19V-8H25V-19L47 0L25 19V8H-25V19Z", "#fff", EDGED);

const rocket = (color) => [
  filled("M-12-14L-4-31H4L12-14V14L4 31H-4L-12 14Z", "#f7862b", EDGED),
  filled("M-22-16H22V16H-22Z", color, EDGED),
  filled("M22-16Q40-13 48 0Q40 13 22 16ZM-22-16Q-40-13-48 0Q-40 13-22 16Z", "#e5484d", EDGED),
  filled(circle(7), "#3e7bfa"),
];

const bomb = () => [
  stroked("M14-20Q22-40 35-33", "#e8d9b0", 7),
  filled(circle(35, -3, 9), "#2b2d38", { stroke: "#fff", "stroke-width": 4 }),
  stroked("M-24 4Q-21-10-8-14", "#fff", 6, { opacity: 0.7 }),
  filled(polygon(corners(12, [15, 6])), "#ffd24a", { transform: "translate(34 -33)" }),
];

function wheel(radius) {
  const rim = corners(6, [radius]);
  const slice = (from, at) => `M0 0L${from}A${radius} ${radius} 0 0 1 ${rim[(at + 1) % 6]}Z`;
  return rim.map((from, at) => filled(slice(from, at), RAINBOW[at]));
}

const propeller = (color) => [
  ...[0, 120, 240].map((degrees) =>
    filled("M0 0Q-26-24-9-45Q20-50 15-22Z", color, { ...EDGED, transform: `rotate(${degrees})` }),
  ),
  filled(circle(11), "#ffd24a", EDGED),
];

const STAR = polygon(corners(10, [42, 20], 0, 3));
const ROCK = "M-30-30L4-41L35-26L43 10L24 38L-20 40L-43 12Z";
const CRACKS = "M-6-38L4-16L-10-2L8 12L0 38M4-16L26-20M-10-2L-34 8";

const rock = (color) => [
  filled(ROCK, color, { stroke: darker(color), "stroke-width": 7 }),
  stroked("M-26-16L2-27L22-18", lighter(color, 0.5), 7),
];

const ice = () => [
  filled(square(46, 10), "#c8efff", { "fill-opacity": 0.5, stroke: "#effaff", "stroke-width": 5 }),
  stroked("M-32-8L-8-32M-32 12L-24 4M14 32L32 14", "#fff", 6),
];

const lock = () => [
  stroked("M-42-42L42 42M42-42L-42 42", DARK, 13),
  stroked("M-42-42L42 42M42-42L-42 42", "#c9ccd6", 7, { "stroke-dasharray": "9 9" }),
  stroked("M-9-4V-11A9 9 0 0 1 9-11V-4", DARK, 6),
  filled("M-15-5H15V19H-15Z", "#ffd24a", EDGED),
];

export const SPECIALS = {
  row: { body: rocket, badge: () => [arrows()] },
  column: { body: (color) => turned(-90, ...rocket(color)), badge: () => turned(90, arrows()) },
  burst: {
    body: (color) => [
      filled(polygon(corners(20, [48, 32])), color, EDGED),
      filled(polygon(corners(16, [27, 14])), "#fff7d6"),
    ],
    badge: () => [
      stroked(square(45, 14), "#fff", 5),
      filled(polygon(corners(16, [27, 13])), "#fff", { ...EDGED, "stroke-width": 4 }),
    ],
  },
  bomb: { body: bomb, badge: () => scaled(0.68, bomb()) },
  rainbow: {
    body: () => [
      ...wheel(43),
      stroked(circle(43), "#fff", 5),
      filled(polygon(corners(8, [22, 7])), "#fff"),
    ],
    badge: () => [
      stroked(circle(36), "#fff", 8, { "stroke-dasharray": "1 15.2" }),
      ...wheel(21),
      stroked(circle(21), "#fff", 4),
    ],
  },
  propeller: { body: propeller, badge: () => scaled(0.7, propeller("#fff")) },
  star: {
    body: (color) => [soft(STAR, darker(color)), filled(STAR, color)],
    badge: () => scaled(0.6, [filled(STAR, "#fff", EDGED)]),
  },
  virus: {
    body: (color, emblem) => [
      soft(polygon(corners(16, [43, 29])), darker(color, 0.15), { "stroke-width": 7 }),
      filled(circle(11, -14, -9) + circle(11, 14, -9), "#fff"),
      filled(circle(5, -12, -7) + circle(5, 12, -7), DARK),
      soft(emblem, DARK, { transform: "translate(0 17) scale(.26)" }),
    ],
  },
  skull: {
    body: (color) => [
      filled("M-22 22A38 34 0 1 1 22 22V40H-22Z", color, EDGED),
      filled(`${circle(11, -15, -5)}${circle(11, 15, -5)}M0 7L6 18H-6Z`, DARK),
      stroked("M-8 28V39M8 28V39", DARK, 4),
    ],
  },
  rock: { body: rock },
  cracked: {
    body: (color) => [...rock(color), stroked(CRACKS, DARK, 5)],
    badge: () => [stroked(CRACKS, DARK, 5)],
  },
  wall: {
    body: (color) => [
      filled("M-50-50H50V50H-50Z", color),
      stroked(
        "M-48-25H48M-48 25H48M0-25V25M-27-48V-25M27-48V-25M-27 25V48M27 25V48",
        darker(color),
        5,
      ),
    ],
  },
  crate: {
    body: (color) => [
      filled(square(47, 7), darker(color, 0.4)),
      filled(square(42, 4), color),
      stroked("M-31-31H31V31H-31ZM-31 31L31-31", darker(color, 0.28), 7),
    ],
  },
  ice: { body: ice, badge: ice },
  lock: { body: lock, badge: lock },
};
