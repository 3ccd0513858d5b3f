// Every word that a player reads goes through `t`, which knows each by its English.

import { JAPANESE } from "./japanese.js";

const BUILT_IN = { en: {}, ja: JAPANESE };

let words = new Map();

/**
 * Takes up the first of the browser's languages that there are words for, and returns it.
 * Each of a maker's `tables` has words by language, and goes over those before it.
 */
export function speak(tables) {
  const all = [BUILT_IN, ...tables].flatMap((table) => Object.entries(table ?? {}));
  const under = (tag) => all.filter(([name]) => name.toLowerCase() === tag.toLowerCase());
  const root = (tag) => tag.split("-")[0].toLowerCase();
  const kin = (tag) => all.find(([name]) => root(name) === root(tag))?.[0];
  const wanted = navigator.languages.find(kin) ?? "en";
  const language = under(wanted).length
    ? wanted
    : under(root(wanted)).length
      ? root(wanted)
      : kin(wanted);
  const chosen = [...under(root(language)), ...under(language)];
  words = new Map(chosen.flatMap(([, table]) => Object.entries(table)));
  return language;
}

export function t(text, values = {}) {
  const fill = (blank, name) => (Object.hasOwn(values, name) ? values[name] : blank);
  // So "Level 7" is translated under "Level {number}".
  const [number] = /\d+/.exec(text) ?? [];
  const numbered = words.get(text.replace(number, "{number}"))?.replace("{number}", number);
  return (words.get(text) ?? numbered ?? text).replace(/\{(\w+)\}/g, fill);
}

export const figure = (value) => value.toLocaleString();

/** `seats` has a bot's name, or "", for each player. */
export function seatName(seats, player) {
  const people = seats.filter((bot) => !bot).length;
  if (seats[player] && seats.length - people === 1) return t("Bot");
  if (seats[player]) return t("Bot {number}", { number: player + 1 });
  return people === 1 ? t("You") : t("Player {number}", { number: player + 1 });
}

export function verdict({ winner, losers }, seats) {
  const isYou = (player) => seatName(seats, player) === t("You");
  if (winner !== null && isYou(winner)) return t("You win!");
  if (winner !== null) return t("{name} wins", { name: seatName(seats, winner) });
  if (seats.length === 1) return t("Game over");
  if (losers.some(isYou)) return t("You lost");
  const name = losers.map((player) => seatName(seats, player)).join(", ");
  return name ? t("{name} lost", { name }) : t("A draw");
}

export const cause = (reason) => (reason === "no legal move" ? t("no moves left") : t(reason));
