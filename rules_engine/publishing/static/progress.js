// What the browser keeps for a site: each level's best, the games in hand, and the player's choices.
// Each has a key of its own, so that one tab never writes over another's work.

import { carryOver } from "./earlier.js";
import { paired, recognised } from "./likeness.js";
import { erase, keysFrom, newKey, read, write } from "./storage.js";

const GAMES = "rules-engine:game:";
const MOST_GAMES = 10; // of one level
const MOST_PATHS = 20;

export class Progress {
  #site;
  #keys = new Map(); // by level

  constructor(site) {
    const path = location.pathname.replace(/index\.html$/, "");
    const all = keysFrom(GAMES).map(read).filter(Boolean);
    const known = recognised(site, path, all) ?? { key: newKey(), paths: [], levels: [] };
    const pairs = paired(site.levels, known.levels);
    const levels = site.levels.map((level) => {
      const { id, name, file, rules, layout } = level;
      this.#keys.set(level, pairs.get(level)?.key ?? newKey());
      return { key: this.#keys.get(level), id, name, file, rules, layout };
    });
    const absent = known.levels.filter(({ key }) => !levels.some((level) => level.key === key));
    this.key = known.key;
    this.#site = site;
    write(GAMES + this.key, {
      key: this.key,
      id: site.id,
      title: site.title,
      paths: [...new Set([path, ...known.paths])].slice(0, MOST_PATHS),
      levels: [...levels, ...absent], // one may come back
    });
    carryOver(this, site.levels, path);
    this.#reachAll();
  }

  recall(name) {
    return read(`rules-engine:${this.key}:${name}`);
  }

  remember(name, value) {
    write(`rules-engine:${this.key}:${name}`, value);
  }

  /** Its maker may have taken a star away since. */
  best(level) {
    const { won = false, stars = 0, score = null } = read(this.#place(level, "best")) ?? {};
    return { won, stars: Math.min(stars, level.stars), score };
  }

  record(level, { won, stars, score }) {
    const best = read(this.#place(level, "best")) ?? {};
    write(this.#place(level, "best"), {
      won: Boolean(won || best.won),
      stars: Math.max((won && stars) || 0, best.stars ?? 0),
      score: Math.max(score, best.score ?? score),
    });
    this.#reachAll();
  }

  /** A level that has once been open stays so, whatever is put before it. */
  isOpen(level) {
    return Boolean(read(this.#place(level, "reached"))) || this.best(level).won;
  }

  reach(level) {
    if (!read(this.#place(level, "reached"))) write(this.#place(level, "reached"), true);
  }

  /** Those that were played under the level's present rules. */
  games(level) {
    const all = keysFrom(this.#place(level, "games:")).map(read);
    return all.filter((game) => game && (game.rules ?? level.rules) === level.rules);
  }

  /** The unfinished game that has come furthest. One from a friend's link comes after one's own. */
  inHand(level, seed) {
    const games = this.games(level).filter(
      (game) => !game.over && (seed ? game.seed === seed : !game.left),
    );
    const length = ({ moves, frame }) => frame || moves.length;
    const order = (a, b) => !!a.guest - !!b.guest || !!a.left - !!b.left || length(b) - length(a);
    return games.sort((a, b) => order(a, b) || b.time - a.time)[0];
  }

  /** Returns the game as it is kept: under a new key, if another tab has gone on with it. */
  keep(level, game) {
    const place = (key) => this.#place(level, `games:${key}`);
    const stored = game.key && read(place(game.key));
    const key = game.key && (!stored || stored.stamp === game.stamp) ? game.key : newKey();
    const kept = { ...game, key, stamp: newKey(), time: Date.now() };
    if (!kept.moves.length && !kept.frame) {
      erase(place(key));
      return kept;
    }
    write(place(key), kept);
    const all = keysFrom(place("")).map(read).filter(Boolean);
    const isSpent = ({ over, left }) => Boolean(over || left);
    all.sort(
      (a, b) => (b.key === key) - (a.key === key) || isSpent(a) - isSpent(b) || b.time - a.time,
    );
    for (const spare of all.slice(MOST_GAMES)) erase(place(spare.key));
    return kept;
  }

  #place(level, name) {
    return `rules-engine:${this.key}:${this.#keys.get(level)}:${name}`;
  }

  /** An open level opens the next once it is won, or at once if it has no goals. */
  #reachAll() {
    let isEarned = true;
    for (const level of this.#site.levels) {
      if (isEarned) this.reach(level);
      isEarned = this.best(level).won || (!level.gate && this.isOpen(level));
    }
  }
}
