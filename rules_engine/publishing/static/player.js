// A published game: loading, the way from level to level, and the screen round the driver.

import { enableControls, showHand, wireControls } from "./controls.js";
import { $, number, say } from "./dom.js";
import { Driver } from "./driver.js";
import { playerName, showHud, stars } from "./hud.js";
import { showMap } from "./map.js";
import { bestOf, gameOf, keepGame, recall, record, remember } from "./progress.js";
import { call, Engine, start } from "./rpc.js";

class Player {
  #driver = new Driver($("game"), $("boards"), this);
  #site;
  #level = null;
  #thinker = null;
  #help = "";
  #message = "";

  constructor(site) {
    const driver = this.#driver;
    this.#site = site;
    wireControls(driver);
    $("restart").onclick = () => this.#play(this.#level, driver.state.seed, []);
    $("new-game").onclick = $("again").onclick = () => this.#play(this.#level, null, []);
    $("next").onclick = () => this.#goTo(this.#following);
    $("to-map").onclick = () => this.#goTo(null);
    $("to-map").hidden = site.levels.length === 1;
    $("opponent").value = recall("opponent") ?? "greedy";
    $("opponent").onchange = ({ target }) => {
      remember("opponent", target.value);
      target.blur();
      for (let player = 1; player < driver.seats.length; player++)
        driver.seat(player, target.value);
    };
    addEventListener("popstate", () => this.followLink());
  }

  get #following() {
    return this.#site.levels[this.#site.levels.indexOf(this.#level) + 1];
  }

  /** The game in hand goes on, unless the link names another deal. */
  async followLink() {
    const { levels } = this.#site;
    const query = new URLSearchParams(location.search);
    const level =
      levels.length === 1 ? levels[0] : levels.find(({ id }) => id === query.get("level"));
    if (!level) {
      showMap(levels, (chosen) => this.#goTo(chosen));
      return show("map");
    }
    const linked = /^-?\d{1,70}$/.test(query.get("seed")) ? query.get("seed") : null;
    const kept = gameOf(level, linked);
    await this.#play(level, kept?.seed ?? linked, kept?.moves ?? []);
    if (this.#level) show("game");
    else say($("stage"), this.#message);
  }

  async think(game, bot) {
    const level = this.#level.id;
    const { position } = await call("studio.position", { game });
    const thinker = (this.#thinker ??= new Engine(this.#site));
    try {
      return (await thinker.call("studio.think", { level, position, bot })).move;
    } catch (error) {
      thinker.stop(); // the next thought gets a new one
      if (this.#thinker === thinker) this.#thinker = null;
      throw error;
    }
  }

  showRules({ rules }) {
    $("name").textContent = rules.name;
    $("description").textContent = rules.description || rules.goals.join(", ");
    $("opponent").hidden = rules.players === 1;
  }

  showState(state) {
    const { view, seats } = this.#driver;
    showHud(view, state, seats);
    enableControls(this.#driver, state);
    $("ending").hidden = !state.over;
    if (state.over) this.#showEnding(state, seats);
  }

  showAim(aim) {
    const driver = this.#driver;
    showHand(driver, aim);
    const how =
      aim && driver.state.moves.length < 2 * driver.seats.length
        ? `${aim.mouse[0].toUpperCase()}${aim.mouse.slice(1)}.`
        : "";
    this.#help = aim && !driver.personToMove ? "Thinking…" : how;
    this.showMessage(this.#message);
  }

  showMessage(message = "") {
    this.#message = message;
    say($("message"), message || this.#help);
  }

  moved(state) {
    const { seed, moves, over, winner, scores, counters } = state;
    keepGame(this.#level, { seed, moves, over });
    if (over)
      record(this.#level, {
        won: winner === 0,
        stars: this.#level.stars && counters.stars,
        score: scores[0],
      });
  }

  #goTo(level) {
    history.pushState(
      null,
      "",
      level ? `?${new URLSearchParams({ level: level.id })}` : location.pathname,
    );
    this.followLink();
  }

  #play(level, seed, moves) {
    return this.#driver.act(async () => {
      const game = await call("studio.replay", { level: level.id, seed, moves });
      this.#level = level;
      if (level.players > 1) this.#thinker ??= new Engine(this.#site);
      const named = this.#site.levels.length > 1 ? { level: level.id } : {};
      history.replaceState(
        null,
        "",
        `?${new URLSearchParams({ ...named, seed: game.state.seed })}`,
      );
      this.moved(game.state);
      this.#driver.seats = game.state.scores.map((_, player) =>
        player ? $("opponent").value : "",
      );
      await this.#driver.open(game);
    });
  }

  #showEnding({ winner, losers, reason, scores, counters }, seats) {
    const level = this.#level;
    const name = playerName(seats, winner);
    const alone = seats.length === 1;
    const lost = losers.map((player) => playerName(seats, player)).join(" and ");
    if (winner === null)
      $("verdict").textContent = alone ? "Game over" : lost ? `${lost} lost` : "A draw";
    else $("verdict").textContent = alone || name === "You" ? "You win!" : `${name} wins`;
    $("stars").replaceChildren(stars(winner === 0 ? counters.stars : 0, level.stars));
    const points = `${number(scores[0])} points · best ${number(bestOf(level).score)}`;
    $("result").textContent = alone ? `${reason} · ${points}` : reason;
    $("next").hidden = !this.#following || (level.gate && !bestOf(level).won);
  }
}

function show(screen) {
  for (const name of ["loading", "map", "game"]) $(name).hidden = name !== screen;
}

try {
  say($("stage"), "Loading…");
  const site = await (await fetch(new URL("site.json", import.meta.url))).json();
  await start(site, (share) => ($("progress").value = share));
  $("progress").value = 0.95;
  await new Player(site).followLink();
} catch (error) {
  say($("stage"), new Error(`The game could not start: ${error.message}`));
}
