// How tiles look. Each colour has a shape and shows its symbol, so colour is never the only cue.

import { svg } from "./dom.js";

export const CELL = 100;

function polygon(corners, radii, turn = 0, drop = 0) {
  const points = Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    const radius = radii[i % radii.length];
    return [radius * Math.sin(angle), drop - radius * Math.cos(angle)].map((n) => n.toFixed(1));
  });
  return `M${points.join("L")}Z`;
}

const DISC = "M-35 0a35 35 0 1 0 70 0a35 35 0 1 0-70 0";
const BLOCK = "M-39-39H39V39H-39Z";
const BURST = polygon(20, [37, 30]);
const SHAPES = [
  DISC,
  "M-30-30H30V30H-30Z",
  polygon(4, [39]),
  "M0-35L37 30H-37Z",
  polygon(6, [37], 0.5),
  polygon(10, [40, 24], 0, 3),
  "M0 36L-30 3A20 20 0 1 1 0-22A20 20 0 1 1 30 3Z",
  polygon(5, [37], 0, 3),
  "M-14-35H14V-14H35V14H14V35H-14V14H-35V-14H-14Z",
  "M0 35L37-30H-37Z",
];

const LINKS = {
  up: "M-22 0V-51H22V0Z",
  right: "M0-22H51V22H0Z",
  down: "M-22 0V51H22V0Z",
  left: "M0-22H-51V22H0Z",
};

// As text, these suffixes are too thin to see at a glance.
const STROKES = new Map([
  ["-", "M-13 0H13"],
  ["|", "M0-13V13"],
  ["+", "M-12 0H12M0-12V12"],
]);

/** Returns a function that draws a symbol's tile, centred on the origin. */
export function tilePainter(rules) {
  const colours = rules.tiles.filter((tile) => !tile.kind && tile.matches === tile.symbol);
  const shapeOf = (tile) => {
    if (tile.owner !== null) return DISC;
    if (rules.shaped && !rules.tiles.some(({ links }) => links.length)) return BLOCK;
    const index = colours.findIndex(({ symbol }) => symbol === (tile.matches ?? tile.base));
    return index >= 0 ? SHAPES[index % SHAPES.length] : tile.fixed ? BLOCK : BURST;
  };
  const models = new Map(rules.tiles.map((tile) => [tile.symbol, model(tile, shapeOf(tile))]));
  return (symbol) => models.get(symbol).cloneNode(true);
}

function model(tile, shape) {
  const group = svg("g", { class: "tile", "data-symbol": tile.symbol });
  if (tile.hole) return group;
  if (tile.icon) {
    group.append(...iconOf(tile));
    return group;
  }
  const paint = (fill) => ({ d: shape, fill, stroke: fill });
  group.append(
    ...tile.links.map((side) => svg("path", { d: LINKS[side], fill: tile.color })),
    svg("path", { ...paint(darker(tile.color)), transform: "translate(0 3) scale(.92)" }),
    svg("path", { ...paint(tile.color), transform: "translate(0 -1) scale(.92)" }),
  );
  const shown = tile.links.length ? { ...tile, kind: null, symbol: tile.base } : tile;
  if (shown.kind) group.append(svg("circle", { r: 23, class: "kind" }));
  group.append(label(shown));
  return group;
}

/** On a patch of its colour, with a kind's suffix in the corner. */
function iconOf(tile) {
  const size = 62 / Math.max(1, [...new Intl.Segmenter().segment(tile.icon)].length * 0.7);
  const badge = [svg("circle", { r: 23, class: "kind" }), label(tile)];
  return [
    ...tile.links.map((side) => svg("path", { d: LINKS[side], fill: tile.color })),
    svg("rect", { x: -44, y: -44, width: 88, height: 88, rx: 20, fill: tile.color, opacity: 0.35 }),
    svg("text", { "font-size": size, y: 3, class: "icon" }, tile.icon),
    tile.kind && !tile.links.length
      ? svg("g", { transform: "translate(24 24) scale(.9)" }, badge)
      : "",
  ];
}

/** The symbol; for a kind, just its suffix. */
function label(tile) {
  const text = tile.kind ? tile.symbol.slice(tile.base.length) : tile.symbol;
  if (tile.kind && STROKES.has(text)) return svg("path", { d: STROKES.get(text), class: "sign" });
  const bold = tile.kind || tile.owner !== null || tile.matches === null;
  const size = (bold ? 44 : 30) / Math.max(1, [...text].length * 0.6);
  const fill = tile.kind || isLight(tile.color) ? "#1b1d26" : "#fff";
  return svg(
    "text",
    {
      fill,
      "font-size": size,
      opacity: bold ? 1 : 0.8,
      class: !bold && /^[a-z]$/i.test(text) ? "letter" : "",
    },
    text,
  );
}

const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

function darker(colour) {
  return `rgb(${channels(colour).map((channel) => Math.round(channel * 0.68))})`;
}

function isLight(colour) {
  const [red, green, blue] = channels(colour);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 160;
}

/** A small picture of some tiles, each at its place or else in a column. */
export function swatch(paint, symbols, places = null) {
  const tiles = symbols
    .map((symbol, i) => [places?.[i] ?? [0, i], symbol])
    .sort(([a], [b]) => a[1] - b[1] || a[0] - b[0]);
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const along = tiles.map(([place]) => place[axis]);
    return [Math.min(...along) - 0.5, Math.max(...along) - Math.min(...along) + 1];
  });
  const viewBox = [left, top, width, height].map((n) => n * CELL).join(" ");
  const name = tiles.map(([, symbol]) => symbol).join(" ");
  return svg(
    "svg",
    { viewBox, class: "swatch", role: "img", "aria-label": name },
    tiles.map(([[x, y], symbol]) =>
      svg("g", { transform: `translate(${x * CELL} ${y * CELL})` }, paint(symbol)),
    ),
  );
}
