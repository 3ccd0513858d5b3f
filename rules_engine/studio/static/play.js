// The Play panel: one game, which follows the rules as they are edited.

import { chainSummary } from "./chain.js";
import { $, download, html, plural, say } from "./dom.js";
import { startUnder } from "./kept.js";
import { recall, remember } from "./memory.js";
import { Player } from "./player/player.js";
import { call } from "./rpc.js";

const MOST_LISTED = 500;

export class Play {
  #player = new Player($("player"), this);
  #rules = null;
  // What the designer asked for, however little of it the rules of the moment allow.
  #game = { origin: {}, moves: [], live: null, byTurns: false };
  // `origin` has a `seed`, and perhaps a `kept` board; or a `save`. `live` is a save too.
  #inPlay = true; // false while that game is set aside, and a plain one stands in

  constructor(bots) {
    const player = this.#player;
    this.bots = bots;
    $("new-game").onclick = () => this.begin({});
    $("switch-time").onclick = () => player.act(() => this.switchTime());
    $("all-moves").ontoggle = () => player.act(() => this.#listMoves());
    $("seed-form").onsubmit = (event) => {
      event.preventDefault();
      $("seed").blur();
      this.begin({ kept: this.#game.origin.kept, seed: $("seed").value });
    };
    $("save-game").onclick = () => player.act(() => this.#save());
    $("open-game").onclick = () => $("game-file").click();
    $("game-file").onchange = ({ target }) => player.replace(() => this.#open(target));
    const last = recall("play");
    if (last) [this.#game, player.seats] = last;
  }

  get begun() {
    return this.#game.moves.length > 0 || Boolean(this.#game.live);
  }

  /** The position on the mover's board, as Inspect takes it. */
  get position() {
    const { boards, player } = this.#player.state;
    const { grid, layers } = boards[player % boards.length];
    return { board: grid, layers, overrides: this.#game.origin.kept?.start.overrides };
  }

  get choices() {
    const time = this.#rules.live && !this.#game.origin.save;
    return { time, undo: true, hints: true, deal: true };
  }

  /** Plays the game so far again under new rules, as far as they allow. */
  setRules(rules, { afresh, restarted }) {
    const player = this.#player;
    return player.act(async () => {
      if (restarted || afresh) player.forget();
      const running = await player.halt();
      if (afresh) [this.#game, player.seats] = [{ ...this.#game, ...unplayed({}) }, []];
      if (rules.live && rules.starts_live !== (this.#rules?.starts_live ?? true)) {
        this.#game.byTurns = !rules.starts_live;
      }
      this.#rules = rules;
      $("play").classList.toggle("unplayable", !rules.playable);
      if (!rules.playable) return this.#showNoGame(rules);
      try {
        await this.#resume(this.#game, running);
      } catch (error) {
        if (!this.#game.origin.kept && !this.#game.origin.save) throw error;
        this.#inPlay = false;
        const standIn = await call("studio.replay", { rules: rules.rules, moves: [] });
        await this.#show(standIn, { botsWait: true });
        this.#say(`Your game is set aside until the rules allow it: ${error.message}`);
      }
    });
  }

  /** A board from Inspect is for trying moves on, so it is played by turns. */
  begin(origin) {
    const byTurns = this.#game.byTurns || Boolean(origin.kept && !origin.seed);
    return this.#player.replace(() => this.#resume({ ...unplayed(origin), byTurns }));
  }

  // What the player asks of its host.

  deal() {
    return this.#resume({ ...this.#game, ...unplayed({}) });
  }

  restart() {
    const origin = this.#inPlay ? this.#game.origin : { seed: this.#player.state.seed };
    return this.#resume({ ...this.#game, ...unplayed(origin) });
  }

  /** Each way keeps its own game, from the same start. */
  async switchTime() {
    await this.#player.halt();
    await this.#resume({ ...this.#game, byTurns: !this.#game.byTurns });
  }

  bookmark() {
    const game = { ...this.#game };
    return (running) => this.#resume(game, running);
  }

  async think({ game }, bot, player) {
    return (await call("studio.think", { game, bot, player })).move;
  }

  async changed(state) {
    if (state.live) {
      const game = this.#game;
      const kept = await call("save", { game: state.game }).catch(() => null); // it may be offline
      game.live = kept?.save ?? game.live;
      return this.#remember();
    }
    $("last-turn").replaceChildren(
      ...(state.steps?.length ? chainSummary("Last chain", state) : []),
    );
    if (!this.#inPlay) this.#game = { ...this.#game, ...unplayed({ seed: state.seed }) };
    this.#inPlay = true;
    this.#game.moves = state.moves;
    this.#say();
    this.#remember();
  }

  refused(why) {
    this.#say(new Error(why));
  }

  async showState({ live, moves }) {
    if (live) return;
    $("played-count").textContent = `${plural(moves.length, "move")} played`;
    $("played").textContent = moves.map((move) => move.join(",")).join(" ");
    await this.#listMoves();
  }

  async #resume(wanted, running = false) {
    const { origin, moves, byTurns } = wanted;
    const { seed, kept, save } = origin;
    const start = kept && startUnder(kept, this.#rules);
    if (kept && !start) throw new Error("its board has another size.");
    const [rules, live] = [this.#rules.rules, this.#rules.live && !byTurns];
    const retimed =
      live && wanted.live && !save && (await call("studio.retime", { rules, save: wanted.live }));
    const params = { rules, moves, seed, start, live, save: save && (wanted.live ?? save) };
    const game = retimed || (await call("studio.replay", params));
    this.#game = { ...wanted, origin: { ...origin, seed: game.state.seed } };
    this.#inPlay = true;
    this.#remember();
    const allowed = game.state.moves?.length ?? moves.length;
    // A bot must wait, or the moves that are not allowed would be lost.
    await this.#show(game, { botsWait: allowed < moves.length, running: running && !!retimed });
    if (save) this.#say("This game follows the rules that were saved with it.");
    else if (allowed < moves.length) {
      this.#say(`The new rules allow ${allowed} of your ${plural(moves.length, "move")}.`);
    }
  }

  async #show(game, options) {
    const { live, seed } = game.state;
    this.#say();
    $("last-turn").replaceChildren();
    $("goals").replaceChildren(...game.rules.goals.map((goal) => html("li", {}, goal)));
    $("switch-time").hidden = !this.choices.time;
    $("switch-time").textContent = live ? "By turns" : "In real time";
    $("moves-played").hidden = $("all-moves").hidden = Boolean(live);
    if (document.activeElement !== $("seed")) $("seed").value = seed;
    await this.#player.open(game, options);
    this.#showSeats();
  }

  #showSeats() {
    const { seats } = this.#player;
    const choosers = seats.map((seat, index) => {
      const options = ["", ...this.bots].map((bot) => new Option(bot ? `${bot} bot` : "You", bot));
      const onchange = ({ target }) => {
        this.#player.seat(index, target.value);
        this.#remember();
      };
      const select = html("select", { onchange }, options);
      select.value = seat;
      return html("label", {}, seats.length > 1 ? `Player ${index + 1}` : "Player", select);
    });
    $("players").replaceChildren(...choosers);
  }

  async #showNoGame(rules) {
    await this.#player.open({ rules });
    this.#player.view.show(rules.layout);
    this.#player.say("These rules have no [move], so there is no game. Try Inspect.");
  }

  #say(message) {
    say($("play-message"), message);
  }

  #remember() {
    remember("play", [this.#game, this.#player.seats]);
  }

  async #save() {
    const { state, seats, view } = this.#player;
    const { save } = await call("studio.save_game", { game: state.game, bots: seats });
    download(`${view.rules.name}.json`, save);
  }

  async #open(input) {
    const save = await input.files[0].text();
    input.value = "";
    const { origin, moves, seats } = await call("studio.open_game", {
      rules: this.#rules.rules,
      save,
    });
    this.#player.seats = seats;
    await this.#resume({ origin, moves, live: null, byTurns: true });
  }

  /** A button for each legal move. */
  async #listMoves() {
    const player = this.#player;
    const wanted = $("all-moves").open && player.personToMove;
    const listed = wanted
      ? (await call("studio.choices", { game: player.state.game })).choices
      : [];
    const buttons = listed.slice(0, MOST_LISTED).map(({ move, cells }) => {
      const onclick = () => player.play(move);
      const onpointerenter = () => player.view.outline("hint", [cells]);
      const onpointerleave = () => player.view.mark("hint");
      return html("button", { onclick, onpointerenter, onpointerleave }, move.join(",") || "()");
    });
    $("move-list").replaceChildren(...buttons);
  }
}

const unplayed = (origin) => ({ origin, moves: [], live: null });
