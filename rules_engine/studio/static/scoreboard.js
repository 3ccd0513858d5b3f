// What stands beside the board in a game: players, pieces, counters and the outcome.

import { $, html, number } from "./dom.js";
import { CELL, swatch } from "./tiles.js";

export const playerName = (rules, player) => (rules.players > 1 ? `Player ${player + 1}` : "Score");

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
}

export function showState({ rules }, state) {
  [...$("players").children].forEach((card, player) => {
    card.querySelector(".score").textContent = number(state.scores[player]);
    card.classList.toggle("to-move", rules.players > 1 && player === state.player && !state.over);
  });
  $("counters").replaceChildren(
    ...Object.entries(rules.labels).flatMap(([name, label]) => {
      const keys = Object.hasOwn(state.counters, name) ? [name] : state.scores.map((_, i) => `${name}.${i}`);
      const values = keys.map((key) => number(state.counters[key])).join(" : ");
      return label === null ? [] : [html("dt", {}, label), html("dd", {}, values)];
    }),
  );
  $("outcome").hidden = !state.over;
  if (state.over) $("outcome").replaceChildren(html("b", {}, verdict(rules, state)), state.reason);
}

/** The pieces of an aim. One of a hand of several can be chosen. */
export function showPieces({ paint }, aim, onChoose) {
  const pictures = (aim?.pieces ?? []).map((tiles, slot) => {
    if (!tiles.length) return "";
    const picture = swatch(
      paint,
      tiles.map(([, symbol]) => symbol),
      tiles.map(([cell]) => cell),
    );
    picture.style.setProperty("--columns", picture.viewBox.baseVal.width / CELL);
    if (aim.hand === 1 || slot >= aim.hand) return picture;
    const attributes = { "aria-pressed": slot === aim.slot, onclick: () => onChoose(slot) };
    return html("button", attributes, picture);
  });
  $("preview").hidden = !pictures.length;
  $("pieces").replaceChildren(...pictures);
}

function verdict(rules, { winner }) {
  if (rules.players === 1) return winner === null ? "Game over" : "You win";
  return winner === null ? "Draw" : `${playerName(rules, winner)} wins`;
}
