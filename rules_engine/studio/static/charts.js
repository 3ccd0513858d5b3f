// A simulation's summary as charts.

import { html, number, plural } from "./dom.js";

const percent = (rate) => `${(100 * rate).toFixed(1)}%`;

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
    ...scores.map((score, player) =>
      histogram(alone ? "Score" : `Score of player ${player + 1}`, score),
    ),
    histogram("Moves in a game", summary.length),
    histogram("Longest chain in a game", summary.longest_chain),
  ];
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
