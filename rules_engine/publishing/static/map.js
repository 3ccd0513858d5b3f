// The map of a pack's levels.

import { $, html } from "./dom.js";
import { stars } from "./player/hud.js";
import { t } from "./player/words.js";

export function showMap({ levels, description }, progress, onChoose) {
  const next = levels.find((level) => progress.isOpen(level) && !progress.best(level).won);
  const items = levels.map((level, index) => {
    const best = progress.best(level);
    const kind = best.won ? "won" : level === next ? "next" : "";
    const button = html(
      "button",
      { class: kind, onclick: () => onChoose(level) },
      html("b", {}, String(index + 1)),
      html("span", {}, t(level.name)),
      level.stars > 0 && stars(best.stars, level.stars),
    );
    button.disabled = !progress.isOpen(level);
    return html("li", {}, button);
  });
  const sum = (count) => levels.reduce((total, level) => total + count(level), 0);
  const [earned, count] = [sum((level) => progress.best(level).stars), sum((level) => level.stars)];
  $("about").textContent = t(description);
  $("total").textContent = count ? `★ ${t("{earned} of {count}", { earned, count })}` : "";
  $("levels").replaceChildren(...items);
}
