// What stands round the board in a published game.

import { $, html, number } from "./dom.js";
import { counterTexts } from "./standing.js";
import { swatch } from "./tiles.js";

const NOT_IN_A_LEVEL = ["stars", "shuffles"]; // the meter shows one, and the other is no goal

export function stars(earned, count) {
  const all = Array.from({ length: count }, (_, index) =>
    html("i", { class: index < earned ? "earned" : "" }, "★"),
  );
  return html(
    "span",
    { class: "stars", role: "img", "aria-label": `${earned} of ${count} stars` },
    all,
  );
}

export function playerName(seats, player) {
  if (seats.length === 1) return "Score";
  if (seats.every((bot) => !bot)) return `Player ${player + 1}`;
  return player === 0 ? "You" : seats.length > 2 ? `Bot ${player}` : "Bot";
}

export function showHud({ rules, paint }, state, seats) {
  const chip = (kind, label, ...value) =>
    html("div", { class: `chip ${kind}` }, html("small", {}, label), html("b", {}, value));
  const players = state.scores.map((score, player) => {
    const mark = rules.tiles.find((tile) => tile.owner === player);
    const toMove = seats.length > 1 && player === state.player && !state.over;
    return chip(
      toMove ? "score mover" : "score",
      playerName(seats, player),
      mark && swatch(paint, [mark.symbol]),
      number(score),
    );
  });
  const goals = new Map(rules.level?.goals.map((goal) => [goal.counter, goal]));
  const counters = counterTexts(rules, state).flatMap(([name, label, value]) => {
    const goal = goals.get(name);
    const isBookkeeping = rules.level && NOT_IN_A_LEVEL.includes(name);
    if (!goal) return isBookkeeping ? [] : [chip("", label, value)];
    const tile = rules.tiles.find(({ code }) => code === goal.codes[0]);
    const met = state.counters[name] <= 0;
    return [
      chip(
        met ? "goal met" : "goal",
        label,
        tile && swatch(paint, [tile.symbol]),
        met ? "✓" : value,
      ),
    ];
  });
  $("hud").replaceChildren(...players, ...counters);
  showMeter(rules.level?.stars ?? [], state.scores[0]);
}

function showMeter(thresholds, score) {
  const meter = $("meter");
  const share = (points) => `${100 * Math.max(0, Math.min(1, points / (thresholds.at(-1) || 1)))}%`;
  const marks = thresholds.map((points) => {
    const mark = html("i", { class: score >= points ? "earned" : "", title: number(points) }, "★");
    mark.style.left = share(points);
    return mark;
  });
  meter.hidden = !marks.length;
  meter.style.setProperty("--filled", share(score));
  meter.setAttribute("aria-label", `Stars at ${thresholds.join(", ")} points`);
  meter.replaceChildren(...marks);
}
