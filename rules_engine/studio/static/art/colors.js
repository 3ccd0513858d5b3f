// Arithmetic on #rrggbb.

const channels = (color) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

function towards(color, end, share) {
  const mixed = channels(color).map((channel) => Math.round(channel + (end - channel) * share));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

export const darker = (color, share = 0.32) => towards(color, 0, share);
export const lighter = (color, share = 0.35) => towards(color, 255, share);

export function isLight(color) {
  const [red, green, blue] = channels(color);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 155;
}

export const DARK = "#1b1d26";

/** What can be read on it. */
export const inkOn = (color) => (isLight(color) ? DARK : "#ffffff");
