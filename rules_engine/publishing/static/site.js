// A published game: loading, and the way from level to level.

import { $, html, say } from "./dom.js";
import { showMap } from "./map.js";
import { Player } from "./player/player.js";
import { figure, t } from "./player/words.js";
import { bestOf, gameOf, keepGame, recall, record, remember } from "./progress.js";
import { call, Engine, start } from "./rpc.js";

const THINKING = { byTurns: 2, live: 0.3 }; // seconds

class Site {
  #player = new Player($("game"), this);
  #site;
  #level = null;
  #game = null; // its `seed`, and its `moves` or else its live `position`
  #thinker = null;

  constructor(site) {
    this.#site = site;
    addEventListener("popstate", () => this.followLink());
  }

  get #opponent() {
    return recall("opponent") ?? "greedy";
  }

  /** The game in hand goes on, unless the link names another deal. */
  async followLink() {
    const { levels } = this.#site;
    const query = new URLSearchParams(location.search);
    const level =
      levels.length === 1 ? levels[0] : levels.find(({ id }) => id === query.get("level"));
    await this.#player.halt();
    this.#player.forget();
    if (!level) {
      showMap(levels, (chosen) => this.#goTo(chosen));
      return show("map");
    }
    const linked = /^-?\d{1,70}$/.test(query.get("seed")) ? query.get("seed") : null;
    show("game");
    await this.#player.act(() => this.#play(level, gameOf(level, linked) ?? { seed: linked }));
  }

  // What the player asks of its host.

  get canSwitchTime() {
    return this.#level.live && !this.#level.gate;
  }

  deal() {
    return this.#play(this.#level, { live: this.#game.live });
  }

  restart() {
    const { seed, live } = this.#game;
    return this.#play(this.#level, { seed, live });
  }

  switchTime() {
    remember("by turns", this.#game.live);
    return this.#play(this.#level, {});
  }

  bookmark() {
    const [level, game] = [this.#level, this.#game];
    return () => this.#play(level, game);
  }

  async think({ game, live }, bot, player) {
    const level = this.#level.id;
    const { position } = await call("studio.position", { game, player });
    const seconds = live ? THINKING.live : THINKING.byTurns;
    const thinker = (this.#thinker ??= new Engine(this.#site));
    try {
      return (await thinker.call("studio.think", { level, position, bot, seconds })).move;
    } catch (error) {
      thinker.stop(); // the next thought gets a new one
      if (this.#thinker === thinker) this.#thinker = null;
      throw error;
    }
  }

  async changed({ game, live = false, seed, moves = [], frame, over, winner, scores, counters }) {
    const level = this.#level;
    if (over) record(level, { won: winner === 0, stars: counters.stars ?? 0, score: scores[0] });
    const { position } = frame ? await call("studio.position", { game }) : {};
    const kept = { seed, moves, over, live, position };
    if (level === this.#level) this.#game = kept;
    keepGame(level, kept);
  }

  menu() {
    const opponents = { greedy: t("Easy bot"), mcts: t("Harder bot"), "": t("A friend") };
    const options = Object.entries(opponents).map(([bot, name]) => new Option(name, bot));
    const onchange = ({ target }) => {
      remember("opponent", target.value);
      for (let seat = 1; seat < this.#level.players; seat++) this.#player.seat(seat, target.value);
    };
    const opponent = html("select", { "aria-label": t("Opponent"), onchange }, options);
    opponent.value = this.#opponent;
    const toMap = { "data-action": "map", onclick: () => this.#goTo(null) };
    return [
      this.#level.players > 1 && opponent,
      this.#site.levels.length > 1 && html("button", toMap, t("All levels")),
    ].filter(Boolean);
  }

  onward({ winner }) {
    const { levels } = this.#site;
    const following = levels[levels.indexOf(this.#level) + 1];
    const isEarned = following && (!this.#level.gate || winner === 0);
    return isEarned ? { label: t("Next level"), go: () => this.#goTo(following) } : null;
  }

  best() {
    const { score } = bestOf(this.#level);
    return (
      this.#level.players === 1 && score !== null && t("best {score}", { score: figure(score) })
    );
  }

  #goTo(level) {
    const query = level ? `?${new URLSearchParams({ level: level.id })}` : location.pathname;
    history.pushState(null, "", query);
    this.followLink();
  }

  async #play(level, { seed, moves = [], position, live }) {
    live ??= level.live && !moves.length && (level.gate || !recall("by turns"));
    const game = live
      ? await call("studio.go_live", { level: level.id, seed, position })
      : await call("studio.replay", { level: level.id, seed, moves });
    await this.#player.halt();
    this.#level = level;
    if (level.players > 1) this.#thinker ??= new Engine(this.#site);
    if (live && this.#opponent) await this.#thinker?.ready;
    const named = this.#site.levels.length > 1 ? { level: level.id } : {};
    history.replaceState(null, "", `?${new URLSearchParams({ ...named, seed: game.state.seed })}`);
    await this.changed(game.state);
    this.#player.seats = game.state.scores.map((_, player) => (player ? this.#opponent : ""));
    await this.#player.open(game);
  }
}

function show(screen) {
  for (const name of ["loading", "map", "game"]) $(name).hidden = name !== screen;
}

try {
  say($("stage"), t("Loading…"));
  const site = await (await fetch(new URL("site.json", import.meta.url))).json();
  await start(site, (share) => ($("progress").value = share));
  $("progress").value = 0.95;
  await new Site(site).followLink();
} catch (error) {
  say($("stage"), new Error(t("The game could not start: {why}", { why: error.message })));
}
