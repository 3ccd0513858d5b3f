// Every word that a player reads goes through `t`.

export function t(text, values = {}) {
  return text.replace(/\{(\w+)\}/g, (hole, name) => values[name] ?? hole);
}

export const figure = (value) => value.toLocaleString("en");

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
