// A simulation's summary as charts.

import { html, number, plural } from "./dom.js";

export const percent = (rate) => `${(100 * rate).toFixed(1)}%`;

export function charts(summary) {
  const { wins, scores } = summary;
  const alone = wins.length === 1;
  const outcomes = [
    ...wins.map((rate, player) => [alone ? "won" : `player ${player + 1} wins`, rate]),
    [alone ? "not won" : "draw", summary.no_winner],
    [`cut off at ${plural(summary.max_moves, "move")}`, summary.cut_off],
  ];
  return [
    rates("Outcomes", outcomes),
    rates("Endings", Object.entries(summary.endings)),
    ...(summary.pass_rate_by_moves ? levelCharts(summary) : []),
    ...scores.map((score, player) =>
      histogram(alone ? "Score" : `Score of player ${player + 1}`, score),
    ),
    histogram("Moves in a game", summary.length),
    histogram("Longest chain in a game", summary.longest_chain),
  ];
}

function levelCharts({ pass_rate_by_moves: curve, near_misses: misses, stars, made, heat }) {
  const specials = Object.entries(made).map(([name, mean]) =>
    html("li", {}, html("span", {}, name), html("b", {}, number(mean))),
  );
  return [
    passRates(curve.slice(1)),
    ...Object.entries(misses)
      .filter(([, left]) => left.histogram.length)
      .map(([goal, left]) => histogram(`Left in lost games: ${goal}`, left)),
    stars.length &&
      rates(
        "Stars",
        stars.map((rate, count) => [`won with ${plural(count, "star")}`, rate]),
      ),
    specials.length &&
      figure("Specials made", "mean in a game", html("ul", { class: "rates" }, specials)),
    heatMap("Where tiles clear", "times in a game", heat.cleared, number),
    heatMap("What stays", "share of games", heat.stays, percent),
  ].filter(Boolean);
}

function passRates(curve) {
  const budget = curve.length / 2;
  const bars = curve.map((rate, index) => {
    const bar = html("i", { title: `${plural(index + 1, "move")}: ${percent(rate)}` });
    Object.assign(bar.style, { height: percent(rate), opacity: index < budget ? 1 : 0.45 });
    return bar;
  });
  return figure(
    "Pass rate by budget",
    `${percent(curve[budget - 1])} at ${budget} · ${percent(curve.at(-1))} at ${curve.length}`,
    html("div", { class: "histogram" }, bars),
    html(
      "div",
      { class: "axis" },
      [1, budget, curve.length].map((moves) => html("span", {}, number(moves))),
    ),
  );
}

function heatMap(title, note, grid, format) {
  const most = Math.max(...grid.flat());
  if (!most) return null;
  const cells = grid.flatMap((row, y) =>
    row.map((value, x) => {
      const cell = html("i", { title: `${x},${y}: ${format(value)}` });
      cell.style.opacity = 0.06 + (0.94 * value) / most;
      return cell;
    }),
  );
  const map = html("div", { class: "heat" }, cells);
  map.style.setProperty("--columns", grid[0].length);
  return figure(title, `${note}, up to ${format(most)}`, map);
}

function rates(title, rows) {
  const lines = rows.map(([name, { rate, interval }]) => {
    const bar = html("i", {});
    bar.style.width = percent(rate);
    const likely = interval && html("small", {}, ` (${interval.map(percent).join(" to ")})`);
    const value = html("span", {}, html("b", {}, percent(rate)), likely);
    return html("li", {}, html("span", {}, name), value, html("div", {}, bar));
  });
  return figure(title, "with 95% intervals", html("ul", { class: "rates" }, lines));
}

function histogram(title, { histogram: bins, mean, median, min, max }) {
  const tallest = Math.max(...bins.map(([, , count]) => count));
  const bars = bins.map(([low, high, count]) => {
    const range = low === high ? number(low) : `${number(low)} to ${number(high)}`;
    const bar = html("i", { title: `${range}: ${plural(count, "game")}` });
    bar.style.height = count ? `max(2px, ${percent(count / tallest)})` : "0";
    return bar;
  });
  const label = `${title}, from ${number(min)} to ${number(max)}`;
  const ends = [bins[0][0], bins.at(-1)[1]].map((end) => html("span", {}, number(end)));
  return figure(
    title,
    `mean ${number(mean)} · median ${number(median)}`,
    html("div", { class: "histogram", role: "img", "aria-label": label }, bars),
    html("div", { class: "axis" }, ends),
  );
}

function figure(title, note, ...content) {
  return html("figure", {}, html("figcaption", {}, html("b", {}, title), note), content);
}
