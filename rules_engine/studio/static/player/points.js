// Arithmetic on [x, y].

export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const times = ([x, y], factor) => [x * factor, y * factor];
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const same = (a, b) => Boolean(a && b) && String(a) === String(b);

/** The first item that scores lowest, or null. */
export function least(items, score) {
  return items.reduce((best, item) => (!best || score(item) < score(best) ? item : best), null);
}

/** The top left and the bottom right of some points. */
export function bounds(points) {
  const along = (axis) => points.map((point) => point[axis]);
  return [Math.min, Math.max].map((pick) => [pick(...along(0)), pick(...along(1))]);
}

export const middle = (points) => times(plus(...bounds(points)), 0.5);

/** The item so many steps on, going round. */
export function onward(ring, index, step) {
  return ring.at((Math.max(index, step > 0 ? -1 : 0) + step) % ring.length);
}
