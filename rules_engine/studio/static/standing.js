// How a game stands, in the pieces that both the studio and a published site show.

import { html, number } from "./dom.js";
import { CELL, swatch } from "./tiles.js";

/** Each counter that is not hidden, as its name, its label and its value or values. */
export function counterTexts({ labels }, { counters, scores }) {
  return Object.entries(labels).flatMap(([name, label]) => {
    const keys = Object.hasOwn(counters, name) ? [name] : scores.map((_, i) => `${name}.${i}`);
    return label === null
      ? []
      : [[name, label, keys.map((key) => number(counters[key])).join(" : ")]];
  });
}

export function piecePicture(paint, tiles) {
  const picture = swatch(
    paint,
    tiles.map(([, symbol]) => symbol),
    tiles.map(([cell]) => cell),
  );
  picture.style.setProperty("--columns", picture.viewBox.baseVal.width / CELL);
  return picture;
}

/** The pieces of an aim. One of a hand of several can be chosen. */
export function piecePictures({ paint }, aim, onChoose) {
  return (aim?.pieces ?? []).map((tiles, slot) => {
    if (!tiles.length) return "";
    const picture = piecePicture(paint, tiles);
    if (aim.hand === 1 || slot >= aim.hand) return picture;
    const attributes = { "aria-pressed": slot === aim.slot, onclick: () => onChoose(slot) };
    return html("button", attributes, picture);
  });
}
