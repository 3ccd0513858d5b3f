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
  return [...tiles, ...[...symbols].map((symbol) => ({ ...look, symbol }))];
}

export function applied({ sketch, portals: given, tiles }, dabs) {
  const { grid, layers } = structuredClone(sketch);
  const isHole = (symbol) => tiles.some((tile) => tile.hole && tile.symbol === symbol);
  let portals = given;
  for (const { cell, erasing, brush, entry } of dabs) {
    const [x, y] = cell;
    if (grid[y]?.[x] === undefined || (brush.layer && !layers[brush.layer])) continue; // edited away
    if (brush.portal && erasing) {
      portals = portals.filter((ends) => !sameCell(ends, cell) && !sameCell(ends.slice(2), cell));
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
