// A resolved turn as still frames, to step through in either direction.

import { EMPTY } from "./board.js";

/**
 * Each frame has a `title`, a `board`, and the `matches` about to take effect on it.
 * `step` or `events` lead to it from the frame before.
 */
export function framesOf(board, matches, turn) {
  const frames = [{ title: "As painted", board, matches }];
  const push = (title, events, step) => {
    const next = turn.steps[step ? turn.steps.indexOf(step) + 1 : 0];
    const after = applied(frames.at(-1).board, events);
    frames.push({ title, events, step, board: after, matches: next?.matches ?? [] });
  };
  if (turn?.opening.length) push("Settled", turn.opening);
  turn?.steps.forEach((step, index) => {
    push(`After step ${index + 1} of ${turn.steps.length}`, step.events, step);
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
