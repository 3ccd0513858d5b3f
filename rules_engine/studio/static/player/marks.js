// What is drawn over a board in play: the move that is lined up, a hint, a refusal.

import { sound } from "../art/sound.js";
import { svg } from "../dom.js";
import { CELL, pieceSprites } from "../tiles.js";
import { distance, minus, plus, times } from "./points.js";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const translation = ([x, y]) => `${x}px ${y}px`;

export class Marks {
  #displaced = new Map();

  constructor(view) {
    this.view = view;
  }

  /**
   * `ghosts` are [x, y, symbol] and `piece` has [point, symbol]. `offsets` has [cell, point] for
   * tiles that follow a finger. `route` and `arrows` are of points, and the rest of cells.
   */
  scene({ ghosts = [], piece = [], marked = [], cursor = [], held, path = [], ...more } = {}) {
    const { view } = this;
    view.mark("ghost", this.tiles(ghosts));
    view.mark("launcher", more.launcher ? [launcher(...more.launcher)] : []);
    view.mark("piece", this.#placed(piece));
    view.outline("aim", marked.length > ghosts.length ? [marked] : []);
    view.outline("held", held ? [[held]] : []);
    view.outline("cursor", cursor.length ? [cursor] : []);
    view.mark("trail", line(path.map((cell) => view.geometry.centre(cell))));
    view.mark("route", line(more.route ?? []));
    view.mark("arrows", (more.arrows ?? []).map(arrow));
    this.#displace(more.offsets ?? []);
  }

  /** But for the tiles that follow a finger, which go on from where they are. */
  clearScene() {
    for (const name of ["ghost", "piece", "aim", "held", "route", "arrows", "hint"]) {
      this.view.mark(name);
    }
  }

  hint({ cells = [], ghosts = [], path = [], arrows = [] }) {
    const { geometry } = this.view;
    this.view.mark("hint", [
      svg("g", { class: "faint" }, this.tiles(ghosts)),
      svg("path", { class: "outline", d: geometry.border(cells) }),
      path.length > 1 && arrow(path.map((cell) => geometry.centre(cell))),
      ...arrows.map(arrow),
    ]);
  }

  /** With no cells, the whole board. */
  nudge(cells = []) {
    const { view } = this;
    sound.play("refuse");
    view.outline("refused", [cells]);
    if (reducedMotion.matches) return;
    const shake = { translate: ["0", "-8px", "7px", "-4px", "0"] };
    for (const each of cells.length ? cells.map((cell) => view.spriteAt(cell)) : [view.tiles]) {
      each?.animate(shake, { duration: 260, composite: "add" });
    }
  }

  tiles(tiles) {
    return this.#placed(tiles.map(([x, y, symbol]) => [this.view.geometry.centre([x, y]), symbol]));
  }

  /** Sends a tile along some points. */
  async fly(symbol, route) {
    const [tile] = this.#placed([[route[0], symbol]]);
    const legs = route.map((point, index) => distance(point, route[index - 1] ?? point));
    const total = legs.reduce((sum, leg) => sum + leg);
    let flown = 0;
    const frames = route.map((point, index) => ({
      translate: translation(point),
      offset: Math.min(1, (flown += legs[index]) / (total || 1)),
    }));
    this.view.mark("piece", [tile]);
    await tile.animate(frames, (28 * total) / CELL).finished;
    this.view.mark("piece");
  }

  #placed(tiles) {
    const inCells = tiles.map(([[x, y], symbol]) => [x / CELL, y / CELL, symbol]);
    const sprites = pieceSprites(this.view.paint, inCells);
    sprites.forEach((sprite, index) => (sprite.style.translate = translation(tiles[index][0])));
    return sprites;
  }

  #displace(offsets) {
    const { view } = this;
    const before = this.#displaced;
    this.#displaced = new Map();
    for (const [cell, point] of offsets) {
      const tile = view.spriteAt(cell);
      if (!tile) continue;
      if (offsets.length === 1) view.tiles.append(tile); // over those that it passes
      this.#displaced.set(tile, cell);
      tile.style.translate = translation(point);
    }
    for (const [tile, cell] of before) {
      if (this.#displaced.has(tile) || view.spriteAt(cell) !== tile) continue;
      const from = tile.style.translate;
      view.put(cell, tile);
      if (!reducedMotion.matches) tile.animate({ translate: [from, tile.style.translate] }, 120);
    }
  }
}

function launcher([x, y], angle) {
  const barrel = { d: "M-30 0L-22-112H22L30 0Z", transform: `rotate(${(angle * 180) / Math.PI})` };
  const parts = [svg("path", barrel), svg("path", { d: "M-74 50L-60 0A60 60 0 0 1 60 0L74 50Z" })];
  return svg("g", { transform: `translate(${x} ${y})` }, parts);
}

function line(points) {
  return points.length ? [svg("path", { d: `M${points[0]}L${points.join("L")}` })] : [];
}

function arrow(points) {
  const [tail, tip] = points.slice(-2);
  const [x, y] = times(minus(tail, tip), 22 / (distance(tail, tip) || 1));
  const barbs = [plus(tip, [x - y, y + x]), tip, plus(tip, [x + y, y - x])];
  const d = `M${points.join("L")}M${barbs.join("L")}`;
  return svg("g", { class: "arrow" }, svg("path", { d }), svg("path", { d }));
}
