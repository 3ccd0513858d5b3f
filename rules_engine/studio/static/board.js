// Drawing a board, and marks over it.

import { circle } from "./art/shapes.js";
import { svg } from "./dom.js";
import { Geometry } from "./geometry.js";
import { CELL, join, tilePainter } from "./tiles.js";

export const EMPTY = ".";
export const sameCell = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];

export class BoardView {
  #sprites = new Map();
  #marks = new Map();
  #cells = "";

  /** `above` and `below` are rows to leave free. */
  constructor(element, rules, { above = 0, below = 0 } = {}) {
    this.geometry = new Geometry(rules);
    const { width, height, pitch } = this.geometry;
    this.element = element;
    this.rules = rules;
    this.paint = tilePainter(rules);
    this.floor = svg("path", { class: "floor" });
    this.slab = svg("path", { class: "slab" });
    this.layers = svg("g", { class: "layers" });
    const [top, whole] = [-above * CELL, height + (above + below) * CELL];
    const viewBox = `0 ${top} ${width} ${whole}`;
    this.tiles = svg("g", { class: "tiles" });
    const clipped = svg("svg", { y: top, width, height: whole, viewBox }, this.tiles);
    this.overlay = svg("g", {});
    const veil = svg("rect", { class: "veil", width, height: rules.hidden_rows * pitch });
    const portals = svg(
      "g",
      { class: "portals" },
      rules.portals.flatMap((portal, index) => portalMarks(this.geometry, portal, index)),
    );
    element.setAttribute("viewBox", viewBox);
    element.dataset.look = this.paint.look;
    element.toggleAttribute("data-hex", rules.hex);
    element.style.setProperty("--columns", width / CELL);
    element.style.setProperty("--rows", height / CELL);
    element.replaceChildren(
      this.slab,
      this.floor,
      this.layers,
      clipped,
      veil,
      portals,
      this.overlay,
    );
  }

  show({ grid, layers = {} }) {
    const holes = new Set(this.rules.tiles.filter((tile) => tile.hole).map((tile) => tile.symbol));
    const cells = [];
    grid.forEach((row, y) =>
      row.forEach((symbol, x) => {
        if (!holes.has(symbol)) cells.push([x, y]);
        if (this.spriteAt([x, y])?.dataset.symbol === symbol) return;
        this.take([x, y])?.remove();
        if (symbol !== EMPTY) this.add([x, y], symbol);
      }),
    );
    if (String(cells) !== this.#cells) this.#layFloor(cells);
    this.showLayers(layers);
    this.rejoin();
  }

  #layFloor(cells) {
    const { geometry, paint, rules } = this;
    const seen = cells.filter(([, y]) => y >= rules.hidden_rows);
    const floors = {
      stones: geometry.hex ? null : geometry.lines(cells),
      discs: cells.map((cell) => circle(43, ...geometry.centre(cell))).join(""),
    };
    this.#cells = String(cells);
    this.slab.setAttribute("d", seen.map((cell) => geometry.whole(cell)).join(""));
    this.floor.setAttribute(
      "d",
      floors[paint.look] ?? cells.map((cell) => geometry.face(cell)).join(""),
    );
  }

  /** Blobs of a colour run together, but for those that `isMoving`. */
  rejoin(isMoving = () => false) {
    if (this.paint.look !== "blobs" || this.geometry.hex) return;
    const isAlike = (a, b) => a.dataset.symbol === b.dataset.symbol && !isMoving(a) && !isMoving(b);
    for (const [name, sprite] of this.#sprites) {
      const cell = name.split(",").map(Number);
      const at = (other) =>
        Math.min(other[1], cell[1]) >= this.rules.hidden_rows && this.spriteAt(other);
      join(sprite, cell, at, isAlike);
    }
  }

  showLayers(layers) {
    this.values = structuredClone(layers);
    const patches = Object.entries(layers).flatMap(([name, grid], index) =>
      grid.flatMap((row, y) =>
        row.flatMap((value, x) => (value ? this.patch([x, y], value, name, index) : [])),
      ),
    );
    this.layers.replaceChildren(svg("g", {}, patches));
  }

  /** A layer in one cell. The deeper it is, the more solid. */
  patch(cell, value, name, index) {
    const { geometry } = this;
    const { color, image } = this.paint.dress.theme.layers?.[name] ?? {};
    const [x, y] = geometry.centre(cell);
    const opacity = Math.min((image ? 0.5 : 0.3) + 0.25 * value, 1);
    const fill = color ?? `hsl(${320 + index * 135} 85% 66%)`;
    const corner = { x: x - 36 + index * 18, y: y - (geometry.hex ? 22 : 35), "font-size": 22 };
    return [
      image
        ? svg("image", { href: image, x: x - 50, y: y - 50, width: CELL, height: CELL, opacity })
        : svg("path", { d: geometry.face(cell), fill, opacity }),
      svg("text", { ...corner, class: value > 1 ? "" : "letter" }, String(value)),
    ];
  }

  spriteAt(cell) {
    return this.#sprites.get(String(cell));
  }

  add(cell, symbol) {
    return this.put(cell, this.tiles.appendChild(this.paint(symbol)));
  }

  put(cell, sprite) {
    this.#sprites.set(String(cell), sprite);
    sprite.style.translate = this.geometry.shift(cell);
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
      groups.map((cells) => svg("path", { class: "outline", d: this.geometry.border(cells) })),
    );
  }

  /** Where a pointer is, in the board's own lengths. */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.element.getScreenCTM().inverse(),
    );
    return [x, y];
  }

  /** The cell under a pointer, or null. */
  cellAt(event) {
    const cell = this.geometry.cellAt(this.pointAt(event));
    return this.contains(cell) ? cell : null;
  }

  contains([x, y]) {
    return x >= 0 && y >= 0 && x < this.rules.width && y < this.rules.height;
  }
}

/** A bar where tiles leave, and one of the same colour and letter where they come out. */
function portalMarks(geometry, [x1, y1, x2, y2], index) {
  const [fill, letter] = [`hsl(${190 + index * 75} 80% 55%)`, ((index % 26) + 10).toString(36)];
  const bar = ([x, y], down) => [
    svg("rect", { x: x - 38, y: y + down - 10, width: 76, height: 20, rx: 10, fill }),
    svg("text", { x, y: y + down - 1, "font-size": 20 }, letter),
  ];
  return [...bar(geometry.centre([x1, y1]), 40), ...bar(geometry.centre([x2, y2]), -40)];
}
