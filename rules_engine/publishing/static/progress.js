// What the browser keeps for this site: each level's best, the game in hand, and the opponent.

const KEY = `rules-engine ${location.pathname.replace(/index\.html$/, "")}`;

const MOST_GAMES = 10;

let kept = {};

/** Read afresh each time, since another tab may have played. */
function read() {
  try {
    kept = JSON.parse(localStorage.getItem(KEY)) ?? kept;
  } catch {
    // With no storage, progress lasts as long as the page.
  }
  return kept;
}

export const recall = (name) => read()[name];

export function remember(name, value) {
  kept = { ...read(), [name]: value };
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // As above.
  }
}

/** The level's game with that seed; with none, the latest unless it is over. */
export function gameOf(level, seed) {
  const games = recall(`games ${level.id}`) ?? [];
  return seed
    ? games.find((game) => game.seed === seed)
    : games.slice(0, 1).find((game) => !game.over);
}

/** Several are kept, so that following a link does not destroy the one in hand. */
export function keepGame(level, game) {
  const others = (recall(`games ${level.id}`) ?? []).filter(
    ({ seed, moves, position }) => (moves.length || position) && seed !== game.seed,
  );
  remember(`games ${level.id}`, [game, ...others].slice(0, MOST_GAMES));
}

export const bestOf = (level) =>
  recall(`best ${level.id}`) ?? { won: false, stars: 0, score: null };

export function record(level, { won, stars, score }) {
  const best = bestOf(level);
  remember(`best ${level.id}`, {
    won: won || best.won,
    stars: Math.max(won ? stars : 0, best.stars),
    score: Math.max(score, best.score ?? score),
  });
}
