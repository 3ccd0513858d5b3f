// Resolved turns as still frames, to step through in either direction.

import { EMPTY } from "./board.js";

/**
 * Each frame has a `title`, a `board`, and the `matches` about to take effect on it.
 * `step` or `events` lead to it from the frame before.
 */
export function framesOf(board, matches, turns) {
  const frames = [{ title: "As painted", board, matches: turns[0]?.move ? [] : matches }];
  turns.forEach(({ move, before, opening, steps }, number) => {
    const prefix = move ? `Move ${number + 1}: ` : "";
    const push = (title, events, step, next) => {
      const after = applied(frames.at(-1).board, events);
      frames.push({
        title: prefix + title,
        events,
        step,
        board: after,
        matches: next?.matches ?? [],
      });
    };
    if (String(before.grid) !== String(frames.at(-1).board.grid)) {
      frames.push({ title: `Before move ${number + 1}`, events: [], board: before, matches: [] });
    }
    if (opening.length) push(move ? move.join(",") : "Settled", opening, undefined, steps[0]);
    steps.forEach((step, index) => {
      push(`After step ${index + 1} of ${steps.length}`, step.events, step, steps[index + 1]);
    });
  });
  return frames;
}

function applied(board, events) {
  const { grid, layers } = structuredClone({ grid: board.grid, layers: board.layers });
  for (const {
    type,
    cell: [x, y],
    to,
    tile,
    layer,
    value,
  } of events) {
    if (type === "layer") layers[layer][y][x] = value;
    else if (to) [grid[y][x], grid[to[1]][to[0]]] = [grid[to[1]][to[0]], grid[y][x]];
    else grid[y][x] = type === "clear" ? EMPTY : tile;
  }
  return { grid, layers };
}
