// Drawing a board, and marks over it.

import { svg } from "./dom.js";
import { CELL, tilePainter } from "./tiles.js";

const ROUNDED_SQUARE = "h70q12 0 12 12v70q0 12-12 12h-70q-12 0-12-12v-70q0-12 12-12";

export const EMPTY = ".";
export const sameCell = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];
export const centre = ([x, y]) => `${(x + 0.5) * CELL}px ${(y + 0.5) * CELL}px`;

export class BoardView {
  #sprites = new Map();
  #marks = new Map();

  constructor(element, rules) {
    const { width, height, hidden_rows: hidden } = rules;
    this.element = element;
    this.rules = rules;
    this.paint = tilePainter(rules);
    this.floor = svg("g", {});
    this.layers = svg("g", { class: "layers" });
    this.tiles = svg("svg", { class: "tiles", width: width * CELL, height: height * CELL }); // it clips
    this.overlay = svg("g", {});
    const veil = svg("rect", { class: "veil", width: width * CELL, height: hidden * CELL });
    const portals = svg("g", { class: "portals" }, rules.portals.flatMap(portalMarks));
    element.setAttribute("viewBox", `0 0 ${width * CELL} ${height * CELL}`);
    element.style.setProperty("--columns", width);
    element.style.setProperty("--rows", height);
    element.replaceChildren(this.floor, this.layers, this.tiles, veil, portals, this.overlay);
  }

  show({ grid, layers = {} }) {
    const holes = new Set(this.rules.tiles.filter((tile) => tile.hole).map((tile) => tile.symbol));
    let floor = "";
    grid.forEach((row, y) =>
      row.forEach((symbol, x) => {
        if (!holes.has(symbol)) floor += roundedSquare(x, y);
        if (this.spriteAt([x, y])?.dataset.symbol === symbol) return;
        this.take([x, y])?.remove();
        if (symbol !== EMPTY) this.add([x, y], symbol);
      }),
    );
    this.floor.replaceChildren(svg("path", { class: "floor", d: floor }));
    this.showLayers(layers);
  }

  showLayers(layers) {
    this.values = structuredClone(layers);
    const patches = Object.values(layers).flatMap((grid, index) =>
      grid.flatMap((row, y) => row.flatMap((value, x) => (value ? patch(x, y, value, index) : []))),
    );
    this.layers.replaceChildren(svg("g", {}, patches));
  }

  spriteAt(cell) {
    return this.#sprites.get(String(cell));
  }

  add(cell, symbol) {
    return this.put(cell, this.tiles.appendChild(this.paint(symbol)));
  }

  put(cell, sprite) {
    this.#sprites.set(String(cell), sprite);
    sprite.style.translate = centre(cell);
    return sprite;
  }

  /** Forgets the sprite in a cell, and returns it still drawn. */
  take(cell) {
    const sprite = this.spriteAt(cell);
    this.#sprites.delete(String(cell));
    return sprite;
  }

  /** Replaces the marks that have this name, which is also their class. */
  mark(name, shapes = []) {
    this.#marks.get(name)?.remove();
    this.#marks.set(name, this.overlay.appendChild(svg("g", { class: name }, shapes)));
  }

  /** The keyboard's cursor stays. */
  clearMarks() {
    for (const [name, marks] of this.#marks) if (name !== "cursor") marks.remove();
  }

  /** Draws a line round each group of cells. */
  outline(name, groups) {
    this.mark(
      name,
      groups.map((cells) => svg("path", { class: "outline", d: border(cells) })),
    );
  }

  /** The cell under a pointer, or null. */
  cellAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(
      this.element.getScreenCTM().inverse(),
    );
    const [x, y] = [Math.floor(point.x / CELL), Math.floor(point.y / CELL)];
    return this.contains([x, y]) ? [x, y] : null;
  }

  contains([x, y]) {
    return x >= 0 && y >= 0 && x < this.rules.width && y < this.rules.height;
  }
}

function roundedSquare(x, y) {
  return `M${x * CELL + 15} ${y * CELL + 3}${ROUNDED_SQUARE}`;
}

function patch(x, y, value, layer) {
  const fill = `hsl(${320 + layer * 135} 85% 62% / ${Math.min(0.1 + 0.25 * value, 0.85)})`;
  const corner = { x: x * CELL + 14 + layer * 18, y: y * CELL + 15, "font-size": 20 };
  return [svg("path", { d: roundedSquare(x, y), fill }), svg("text", corner, String(value))];
}

/** A bar where tiles leave, and one of the same colour and letter where they come out. */
function portalMarks([x1, y1, x2, y2], index) {
  const [fill, letter] = [`hsl(${190 + index * 75} 80% 55%)`, ((index % 26) + 10).toString(36)];
  return [
    [x1 * CELL, (y1 + 1) * CELL - 20],
    [x2 * CELL, y2 * CELL],
  ].flatMap(([x, y]) => [
    svg("rect", { x: x + 12, y, width: CELL - 24, height: 20, rx: 10, fill }),
    svg("text", { x: x + CELL / 2, y: y + 9, "font-size": 20 }, letter),
  ]);
}

function border(cells) {
  const inside = new Set(cells.map(String));
  const edge = (neighbour, x, y, stroke) =>
    inside.has(String(neighbour)) ? "" : `M${x * CELL} ${y * CELL}${stroke}${CELL}`;
  return cells
    .flatMap(([x, y]) => [
      edge([x, y - 1], x, y, "h"),
      edge([x, y + 1], x, y + 1, "h"),
      edge([x - 1, y], x, y, "v"),
      edge([x + 1, y], x + 1, y, "v"),
    ])
    .join("");
}
