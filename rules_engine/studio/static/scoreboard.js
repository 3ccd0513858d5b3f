// What stands beside the board in a game: players, goals, counters and the outcome.

import { $, html, number } from "./dom.js";
import { counterTexts } from "./standing.js";
import { swatch } from "./tiles.js";

const playerName = (rules, player) => (rules.players > 1 ? `Player ${player + 1}` : "Score");

/** `seats` has a bot's name, or "", for each player. */
export function showSeats({ rules, paint }, bots, seats, onChange) {
  const cards = seats.map((seat, player) => {
    const mark = rules.tiles.find((tile) => tile.owner === player);
    const options = ["", ...bots].map((bot) => new Option(bot ? `${bot} bot` : "You", bot));
    const onchange = (event) => onChange(player, event.target.value);
    const select = html("select", { "aria-label": `Player ${player + 1} is`, onchange }, options);
    select.value = seat;
    const name = html("h3", {}, mark && swatch(paint, [mark.symbol]), playerName(rules, player));
    return html("div", { class: "player" }, name, html("output", { class: "score" }, "0"), select);
  });
  $("players").replaceChildren(...cards);
  $("goals").replaceChildren(...rules.goals.map((goal) => html("li", {}, goal)));
}

export function showScoreboard({ rules }, state, seats) {
  [...$("players").children].forEach((card, player) => {
    card.querySelector(".score").textContent = number(state.scores[player]);
    card.classList.toggle("to-move", rules.players > 1 && player === state.player && !state.over);
  });
  $("counters").replaceChildren(
    ...counterTexts(rules, state).flatMap(([, label, value]) => [
      html("dt", {}, label),
      html("dd", {}, value),
    ]),
  );
  $("outcome").hidden = !state.over;
  if (state.over) $("outcome").replaceChildren(html("b", {}, verdict(state, seats)), state.reason);
}

function verdict({ winner, losers }, seats) {
  const [alone, bot] = [seats.length === 1, seats[winner]];
  if (winner === null && !alone && losers.length)
    return `Player ${losers.map((player) => player + 1).join(" and ")} lost`;
  if (winner === null) return alone ? "Game over" : "Draw";
  if (alone) return bot ? `The ${bot} bot wins` : "You win";
  return `Player ${winner + 1} wins${bot ? ` (${bot} bot)` : ""}`;
}
