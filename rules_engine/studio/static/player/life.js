// What goes with a step of a chain: its sound, its call-out and a few sparks.

import { sound } from "../art/sound.js";
import { svg } from "../dom.js";
import { CELL } from "../tiles.js";
import { reducedMotion } from "./marks.js";
import { clamp, middle } from "./points.js";
import { t } from "./words.js";

const MOST_SPARKS = 16;

export function celebrate(view, { matches }, link) {
  sound.play("match", link);
  if (reducedMotion.matches || !matches.length) return;
  const centres = (cells) => cells.map((cell) => view.geometry.centre(cell));
  const sparks = matches.flatMap(({ tile, cells }) => centres(cells).map((at) => [at, tile]));
  for (const [[cx, cy], symbol] of sparks.slice(0, MOST_SPARKS)) {
    const stroke = view.rules.tiles.find((tile) => tile.symbol === symbol)?.color ?? "#fff";
    const ring = svg("circle", { class: "spark", cx, cy, r: 36, stroke });
    flash(view, ring, { scale: [0.8, 2.1], opacity: [0, 1, 0] }, 420, 120);
  }
  if (link < 2) return;
  const [x, y] = middle(sparks.map(([at]) => at));
  const { width } = view.geometry;
  const size = Math.min(60 + 6 * link, width / 6.5);
  // Clear of the points, which rise from the middle.
  const place = {
    x: clamp(x, 2.8 * size, width - 2.8 * size),
    y: y > 2.5 * CELL ? y - 2 * CELL : y + 1.3 * CELL,
  };
  const words = t("{link} chain!", { link });
  const call = svg("text", { class: "call-out", "font-size": size, ...place }, words);
  flash(view, call, { scale: [0.3, 1.15, 1, 1, 1], opacity: [0, 1, 1, 1, 0] }, 950);
}

function flash(view, element, keyframes, duration, delay = 0) {
  const timing = { duration, delay, easing: "ease-out", fill: "backwards" };
  view.overlay.appendChild(element).animate(keyframes, timing).onfinish = () => element.remove();
}
