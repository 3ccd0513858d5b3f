// A level as it is being painted, and how it differs from the text's.

import { EMPTY, sameCell } from "./board.js";

/** The tiles, and one for each `?` that the layout may use. */
export function withStandIns({ tiles, sketch }) {
  const symbols = new Set(["?", ...sketch.grid.flat().filter((symbol) => symbol.startsWith("?"))]);
  for (const { symbol } of tiles) symbols.delete(symbol);
  const look = {
    name: "any colour",
    color: "#9aa0b4",
    matches: null,
    owner: null,
    kind: null,
    links: [],
  };
  return [...tiles, ...[...symbols].map((symbol) => ({ ...look, symbol, base: symbol }))];
}

export function applied({ sketch, portals: given, tiles }, dabs) {
  const { grid, layers } = structuredClone(sketch);
  const isHole = (symbol) => tiles.some((tile) => tile.hole && tile.symbol === symbol);
  let portals = given;
  for (const { cell, erasing, brush, entry } of dabs) {
    const [x, y] = cell;
    if (grid[y]?.[x] === undefined || (brush.layer && !layers[brush.layer])) continue; // edited away
    const others = portals.filter(
      (ends) => !sameCell(ends, cell) && !sameCell(ends.slice(2), cell),
    );
    if (brush.portal && erasing) portals = others;
    else if (brush.symbol === EMPTY && sketch.grid[y][x] === EMPTY) {
      portals = others; // with no tile to take, the eraser takes what lies under it
      for (const values of Object.values(layers)) values[y][x] = 0;
    } else if (brush.portal) {
      if (entry)
        portals = [...portals.filter((ends) => !sameCell(ends, entry)), [...entry, ...cell]];
    } else if (brush.layer) layers[brush.layer][y][x] = erasing ? 0 : brush.depth;
    else grid[y][x] = erasing ? EMPTY : brush.symbol;
    if (isHole(grid[y][x])) for (const values of Object.values(layers)) values[y][x] = 0;
  }
  return { grid, layers, portals };
}

export function changesFrom({ sketch, portals }, next) {
  const candidates = [
    ...Object.keys(next.layers).map((name) => [
      `layers.${name}`,
      sketch.layers[name],
      next.layers[name],
    ]),
    ["board.layout", sketch.grid, next.grid],
    ["gravity.portals", portals, next.portals],
  ];
  const changed = candidates.filter(([, before, after]) => String(before) !== String(after));
  return Object.fromEntries(changed.map(([key, , after]) => [key, after]));
}

/** The bottom stays where tiles fall down, and else the top. A portal that is cut off goes. */
export function resized({ sketch, portals, gravity, height: before }, width, height) {
  const drop = gravity === "down" ? height - before : 0;
  const fitted = (grid) =>
    Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (__, x) => grid[y - drop]?.[x] ?? EMPTY),
    );
  const moved = portals
    .map(([x1, y1, x2, y2]) => [x1, y1 + drop, x2, y2 + drop])
    .filter((ends) => ends.every((n, i) => n >= 0 && n < (i % 2 ? height : width)));
  const layers = Object.entries(sketch.layers).map(([name, grid]) => [
    `layers.${name}`,
    fitted(grid),
  ]);
  return {
    "board.width": width,
    "board.height": height,
    "board.layout": fitted(sketch.grid),
    ...Object.fromEntries(layers),
    ...(portals.length ? { "gravity.portals": moved } : {}),
  };
}
