// A board that the designer made, kept apart from the rules so that no edit destroys it.

/** `start` is as the engine takes it, and `shown` is the board that it gave. */
export function keep(start, shown, rules) {
  return { start, shown, layout: rules.layout };
}

/** The start, with every cell that the layout has changed since. Null if it no longer fits. */
export function startUnder({ start, shown, layout }, rules) {
  if (start.overrides || !start.board) return start;
  const now = rules.layout;
  if (now.grid.length !== layout.grid.length || now.grid[0].length !== layout.grid[0].length)
    return null;
  const grid = edited(shown.grid, layout.grid, now.grid);
  const board = String(grid) === String(shown.grid) ? start.board : grid;
  if (!start.layers) return { ...start, board };
  const layers = Object.entries(now.layers).map(([name, values]) => [
    name,
    edited(start.layers[name] ?? values, layout.layers[name] ?? values, values),
  ]);
  return { ...start, board, layers: Object.fromEntries(layers) };
}

function edited(grid, before, after) {
  return grid.map((row, y) =>
    row.map((cell, x) => (before[y][x] === after[y][x] ? cell : after[y][x])),
  );
}
