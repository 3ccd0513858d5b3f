// How tiles look. Each colour has a shape of its own, so colour is never the only cue.

import { DARK, darker, inkOn } from "./art/colors.js";
import { LOOKS } from "./art/looks.js";
import { circle, corners, emblems, filled, polygon, soft, square } from "./art/shapes.js";
import { SPECIALS } from "./art/specials.js";
import { worn } from "./art/wardrobe.js";
import { svg } from "./dom.js";

export const CELL = 100;
export const SIDES = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

const BY_SUFFIX = new Map([
  ["-", "row"],
  ["|", "column"],
]);

const own = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : {});

/** Returns a function that draws a symbol's tile, centred on the origin. It has its `look`. */
export function tilePainter(rules) {
  const dress = rules.dress ?? worn;
  const look = dress.theme.look ?? usualLook(rules);
  const colours = rules.tiles.filter((tile) => !tile.kind && tile.matches === tile.symbol);
  const shapes = emblems(colours.map(({ name }) => name));
  const bySymbol = new Map(rules.tiles.map((tile) => [tile.symbol, tile]));
  const model = (tile) => {
    const base = bySymbol.get(tile.base);
    const index = colours.findIndex(({ symbol }) => symbol === base.matches);
    const plain = { ...base, index, isMatched: !rules.shapes };
    plain.emblem = shapes[index] ?? circle(35);
    const group = svg("g", { class: "tile", "data-symbol": tile.symbol });
    if (tile.hole) return group;
    if (tile.links.length) group.dataset.joins = tile.links.join(" ");
    const body = bodyOf(plain, look, own(dress.tiles, base.symbol));
    const parts = tile.kind ? varied(tile, plain, body, own(dress.kinds, tile.kind)) : body;
    const bars = look === "capsules" ? [] : tile.links.map((side) => linkBar(side, tile.color));
    group.append(...bars, ...parts.filter(Boolean));
    return group;
  };
  const models = new Map(rules.tiles.map((tile) => [tile.symbol, model(tile)]));
  const describe = (symbols) => symbols.map((symbol) => bySymbol.get(symbol).name).join(", ");
  return Object.assign((symbol) => models.get(symbol).cloneNode(true), { look, dress, describe });
}

function usualLook({ tiles, shaped }) {
  if (tiles.some(({ links }) => links.length)) return "capsules";
  if (tiles.some(({ owner }) => owner !== null)) return "discs";
  if (tiles.some(({ symbol }) => /^\d\d+$/.test(symbol))) return "numbers";
  return shaped ? "blocks" : "shapes";
}

const picture = (href) => svg("image", { href, x: -48, y: -48, width: 96, height: 96 });

/** A symbol is in the class "letter" where only a designer needs it. */
function bodyOf(tile, look, { image, look: special }) {
  const isColour = tile.index >= 0 && !tile.wild;
  const letter = () => svg("text", { class: "letter", x: 33, y: 33 }, tile.symbol);
  special ??= tile.wild ? "rainbow" : tile.matches ? null : BY_SUFFIX.get(tile.symbol);
  if (image) return [picture(image), letter()];
  if (tile.icon) return iconOf(tile);
  if (special) return [...SPECIALS[special].body(tile.color, tile.emblem), letter()];
  if (isColour) return [...LOOKS[look](tile), look !== "numbers" && letter()];
  const shape = tile.fixed ? square(40, 2) : polygon(corners(20, [38, 31]));
  return [
    soft(shape, darker(tile.color), { transform: "translate(0 3)" }),
    soft(shape, tile.color, { transform: "translate(0 -1)" }),
    label(tile.symbol, inkOn(tile.color)),
  ];
}

function varied(tile, plain, body, { image, look }) {
  const suffix = tile.symbol.slice(tile.base.length);
  const special = SPECIALS[look ?? (tile.links.length ? null : BY_SUFFIX.get(suffix))];
  if (image) return [...body, picture(image)];
  if (special)
    return special.badge ? [...body, ...special.badge()] : special.body(tile.color, plain.emblem);
  return tile.links.length ? body : [...body, filled(circle(23), "#fff"), label(suffix, DARK)];
}

/** On a patch of its colour. */
function iconOf({ icon, color }) {
  const size = 62 / Math.max(1, [...new Intl.Segmenter().segment(icon)].length * 0.7);
  return [
    filled(square(44, 20), color, { opacity: 0.35 }),
    svg("text", { "font-size": size, y: 3, class: "icon" }, icon),
  ];
}

const label = (text, fill) =>
  svg("text", { fill, "font-size": 44 / Math.max(1, [...text].length * 0.6) }, text);

function linkBar(side, fill) {
  const transform = `rotate(${90 * Object.keys(SIDES).indexOf(side)})`;
  return filled("M-22 0V-51H22V0Z", fill, { transform });
}

/** Joins a sprite to each neighbour that `isJoined(sprite, other)`. `at(cell)` gives one. */
export function join(sprite, [x, y], at, isJoined = () => true) {
  const sides = Object.keys(SIDES).filter((side) => {
    const other = at([x + SIDES[side][0], y + SIDES[side][1]]);
    return other && isJoined(sprite, other);
  });
  if (sprite.dataset.joins !== sides.join(" ")) sprite.dataset.joins = sides.join(" ");
}

/** A piece's sprites, which as a capsule are one thing. `tiles` are [x, y, symbol]. */
export function pieceSprites(paint, tiles, sprites = tiles.map(([, , symbol]) => paint(symbol))) {
  const at = ([x, y]) => tiles.find((tile) => Math.hypot(tile[0] - x, tile[1] - y) < 0.1);
  if (paint.look === "capsules") {
    sprites.forEach((sprite, index) => join(sprite, tiles[index], at));
  }
  return sprites;
}

/** A small picture of some tiles, each at its place or else in a column. */
export function swatch(paint, symbols, places = null) {
  const tiles = symbols.map((symbol, i) => [...(places?.[i] ?? [0, i]).slice(0, 2), symbol]);
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const along = tiles.map((tile) => tile[axis]);
    return [Math.min(...along) - 0.5, Math.max(...along) - Math.min(...along) + 1];
  });
  const viewBox = [left, top, width, height].map((n) => n * CELL).join(" ");
  const sprites = pieceSprites(paint, tiles);
  return svg(
    "svg",
    { viewBox, class: "swatch", role: "img", "aria-label": paint.describe(symbols) },
    tiles.map(([x, y], i) =>
      svg("g", { transform: `translate(${x * CELL} ${y * CELL})` }, sprites[i]),
    ),
  );
}
