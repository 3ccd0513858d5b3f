// The map of a pack's levels.

import { $, html } from "./dom.js";
import { stars } from "./player/hud.js";
import { bestOf } from "./progress.js";

/** A level opens once those before it that have goals are won. */
export function showMap(levels, onChoose) {
  const gate = levels.findIndex((level) => level.gate && !bestOf(level).won);
  const items = levels.map((level, index) => {
    const best = bestOf(level);
    const locked = gate >= 0 && index > gate && !best.won;
    const attributes = { class: best.won ? "won" : "", onclick: () => onChoose(level) };
    const button = html(
      "button",
      attributes,
      html("b", {}, String(index + 1)),
      html("span", {}, level.name),
      stars(best.stars, level.stars),
    );
    button.disabled = locked;
    return html("li", {}, button);
  });
  const sum = (count) => levels.reduce((total, level) => total + count(level), 0);
  const possible = sum((level) => level.stars);
  $("total").textContent = possible
    ? `★ ${sum((level) => bestOf(level).stars)} of ${possible}`
    : "";
  $("levels").replaceChildren(...items);
}
