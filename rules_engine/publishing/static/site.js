// A published game: the way from level to level, and the player's host.

import { wear } from "./art/wardrobe.js";
import { $, html, say } from "./dom.js";
import { showMap } from "./map.js";
import { Player } from "./player/player.js";
import { figure, speak, t } from "./player/words.js";
import { Progress } from "./progress.js";
import { call, close, Engine } from "./rpc.js";
import { keepOffline } from "./updates.js";

const THINKING = { byTurns: 2, live: 0.3 }; // seconds
const FIRST_THINGS_FIRST = 1000; // milliseconds for a level to open in

export class Site {
  #player = new Player($("game"), this);
  #site;
  #ready;
  #progress;
  #level = null;
  #game = null; // as it is kept: its `seed`, and its `moves` or else its live `position`
  #thinker = null;
  #isAddressed = false; // whether the address is still that game's

  /** `ready` is fulfilled once Python is up, which the map does not wait for. */
  constructor(site, ready) {
    [this.#site, this.#ready] = [site, ready];
    this.#progress = new Progress(site);
    addEventListener("popstate", () => this.followLink());
    addEventListener("storage", () => !$("map").hidden && this.#showMap());
    ready.then(
      () => setTimeout(keepOffline, FIRST_THINGS_FIRST, site),
      () => {},
    );
  }

  get #opponent() {
    return this.#progress.recall("opponent") ?? "greedy";
  }

  /** The game in hand goes on, unless the link names another deal. */
  async followLink() {
    const { levels, links } = this.#site;
    const [address, query] = [location.href, new URLSearchParams(location.search)];
    const named = (name) =>
      levels.find((level) => level[name] && level[name] === query.get("level"));
    const level = levels.length === 1 ? levels[0] : (named("id") ?? named("file"));
    this.#isAddressed = false;
    await this.#player.halt();
    this.#player.forget();
    if (!level || !(links || this.#progress.isOpen(level))) return this.#showMap();
    this.#dress(this.#site.dresses[level.dress]);
    if (!(await this.#waitForPython()) || location.href !== address) return;
    const isSeed = /^-?\d{1,70}$/.test(query.get("seed")) && !level.fixed;
    const seed = isSeed ? query.get("seed") : null;
    // A reload goes on with this tab's own game.
    const { key, guest = Boolean(seed) } = history.state ?? {};
    const own = this.#progress.games(level).find((game) => game.key === key);
    const game = own ?? this.#progress.inHand(level, seed) ?? { seed, guest };
    show("game");
    await this.#player.act(() => this.#play(level, game));
  }

  // What the player asks of its host.

  get choices() {
    const { live, gate, undo, hints, fixed } = this.#level;
    return { time: live && !gate, undo, hints, deal: !fixed };
  }

  deal() {
    return this.#leaveFor({ live: this.#game.live });
  }

  restart() {
    const { seed, live, guest } = this.#game;
    return this.#leaveFor({ seed, live, guest });
  }

  switchTime() {
    this.#progress.remember("by turns", this.#game.live);
    return this.#leaveFor({});
  }

  bookmark() {
    const [level, { key }] = [this.#level, this.#game];
    return () => {
      const game = this.#progress.games(level).find((each) => each.key === key) ?? this.#game;
      if (game.key === this.#game.key) return this.#play(level, game);
      return this.#leaveFor(this.#progress.keep(level, { ...game, left: false }));
    };
  }

  async think({ game, live }, bot, player) {
    const level = this.#level.file;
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

  async changed({ game, seed, moves = [], frame, over, winner, scores, counters }) {
    const [level, { key }] = [this.#level, this.#game];
    const result = { won: winner === 0, stars: counters.stars, score: scores[0] };
    if (over) this.#progress.record(level, result);
    const { position } = frame ? await call("studio.position", { game }) : {};
    if (this.#game.key !== key) return;
    const news = { seed, moves, frame, position, over, left: false, rules: level.rules };
    this.#game = this.#progress.keep(level, { ...this.#game, ...news });
    if (this.#isAddressed) this.#noteInHistory();
  }

  menu() {
    const opponents = { greedy: t("Easy bot"), mcts: t("Harder bot"), "": t("A friend") };
    const options = Object.entries(opponents).map(([bot, name]) => new Option(name, bot));
    const onchange = ({ target }) => {
      this.#progress.remember("opponent", target.value);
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
    if (winner !== 0 || levels.length === 1) return null;
    return {
      label: following ? t("Next level") : t("All levels"),
      go: () => this.#goTo(following),
    };
  }

  best() {
    const { score } = this.#progress.best(this.#level);
    return (
      this.#level.players === 1 && score !== null && t("best {score}", { score: figure(score) })
    );
  }

  #dress(dress) {
    const { title, dresses } = this.#site;
    document.documentElement.lang = speak([...dresses, dress].map(({ languages }) => languages));
    wear(dress, document.body, new URL(".", import.meta.url));
    document.title = t(title);
    for (const heading of document.querySelectorAll("h1")) heading.textContent = t(title);
  }

  #showMap() {
    this.#dress({ theme: this.#site.theme });
    showMap(this.#site, this.#progress, (chosen) => this.#goTo(chosen));
    show("map");
  }

  async #waitForPython() {
    say($("stage"), t("Loading…"));
    show("loading");
    try {
      await this.#ready;
      return true;
    } catch (error) {
      say($("stage"), new Error(t("The game could not start: {why}", { why: error.message })));
      return false;
    }
  }

  #goTo(level) {
    const query = level && `?${new URLSearchParams({ level: level.id ?? level.file })}`;
    history.pushState(null, "", query ?? location.pathname);
    this.followLink();
  }

  #noteInHistory() {
    const [level, { seed, key, guest = false }] = [this.#level, this.#game];
    const named = this.#site.levels.length > 1 ? { level: level.id ?? level.file } : {};
    const query = new URLSearchParams({ ...named, ...(level.fixed ? {} : { seed }) });
    history.replaceState({ key, guest }, "", `?${query}`);
  }

  #leaveFor(game) {
    this.#game = this.#progress.keep(this.#level, { ...this.#game, left: true });
    return this.#play(this.#level, game);
  }

  async #play(level, game) {
    const { seed, position, moves = [] } = game;
    const live = game.live ?? (level.live && (level.gate || !this.#progress.recall("by turns")));
    const opened = live
      ? await call("studio.go_live", { level: level.file, seed, position })
      : await call("studio.replay", { level: level.file, seed, moves });
    const { state } = opened;
    if (!live && moves.length && (state.moves.length < moves.length || state.over !== game.over)) {
      close(state.game); // they were made under other rules
      return this.#play(level, { seed, live });
    }
    await this.#player.halt();
    [this.#level, this.#game] = [level, { ...game, seed: state.seed, moves, live }];
    this.#isAddressed = true;
    this.#noteInHistory();
    if (level.players > 1) this.#thinker ??= new Engine(this.#site);
    if (live && this.#opponent) await this.#thinker?.ready;
    this.#player.seats = state.scores.map((_, player) => (player ? this.#opponent : ""));
    await this.#player.open(opened);
  }
}

function show(screen) {
  for (const name of ["loading", "map", "game"]) $(name).hidden = name !== screen;
}
