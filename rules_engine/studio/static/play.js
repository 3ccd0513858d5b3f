// The Play panel: one game, which follows the rules as they are edited.

import { chainSummary } from "./chain.js";
import { enableControls, showHand, wireControls } from "./controls.js";
import { $, download, html, plural, say } from "./dom.js";
import { Driver } from "./driver.js";
import { startUnder } from "./kept.js";
import { recall, remember } from "./memory.js";
import { call, close } from "./rpc.js";
import { showScoreboard, showSeats } from "./scoreboard.js";

const MOST_LISTED = 500;

export class Play {
  #driver = new Driver($("play"), $("boards"), this);
  #rules = null;
  // What the designer asked for, however little of it the rules of the moment allow.
  #origin = {}; // a `seed`, and perhaps a `kept` board; or a `save`
  #moves = [];
  #inPlay = true; // false while that game is set aside, and a plain one stands in

  constructor(bots) {
    const driver = this.#driver;
    this.bots = bots;
    $("new-game").onclick = () => this.begin({});
    $("restart").onclick = () =>
      this.begin(this.#inPlay ? this.#origin : { seed: driver.state.seed });
    wireControls(driver);
    $("all-moves").ontoggle = () => driver.act(() => this.#listMoves());
    $("seed-form").onsubmit = (event) => {
      event.preventDefault();
      $("seed").blur();
      this.begin({ kept: this.#origin.kept, seed: $("seed").value });
    };
    $("save-game").onclick = () => driver.act(() => this.#save());
    $("open-game").onclick = () => $("game-file").click();
    $("game-file").onchange = ({ target }) => driver.act(() => this.#open(target));
    const last = recall("game");
    if (last) [this.#origin, this.#moves, driver.seats] = last;
  }

  get begun() {
    return this.#moves.length > 0;
  }

  /** The position on the mover's board, as Inspect takes it. */
  get position() {
    const { grid, layers } = this.#driver.state;
    return { board: grid, layers, overrides: this.#origin.kept?.start.overrides };
  }

  /** Plays the game so far again under new rules, as far as they allow. */
  setRules(rules, { afresh, restarted }) {
    return this.#driver.act(async () => {
      if (restarted) this.#driver.state = null; // its handle means nothing now
      if (afresh) [this.#origin, this.#moves, this.#driver.seats] = [{}, [], []];
      this.#rules = rules;
      $("play").classList.toggle("unplayable", !rules.playable);
      if (!rules.playable) return this.#showNoGame(rules);
      try {
        await this.#resume(this.#origin, this.#moves);
      } catch (error) {
        if (!this.#origin.kept && !this.#origin.save) throw error;
        this.#inPlay = false;
        const standIn = await call("studio.replay", { rules: rules.rules, moves: [] });
        await this.#driver.open(standIn, { botsWait: true });
        this.showMessage(`Your game is set aside until the rules allow it: ${error.message}`);
      }
    });
  }

  begin(origin) {
    return this.#driver.act(() => this.#resume(origin, []));
  }

  async think(game, bot) {
    const copy = (await call("copy", { game })).game; // since an undo may change the game meanwhile
    // A seed of its own, or the bot would answer alike in every game.
    const seed = Math.floor(Math.random() * 2 ** 32);
    return (await call("suggest", { game: copy, bot, seed }).finally(() => close(copy))).move;
  }

  showRules(view) {
    $("last-turn").replaceChildren();
    showSeats(view, this.bots, this.#driver.seats, (player, bot) => {
      this.#driver.seat(player, bot);
      this.#remember();
    });
  }

  async showState(state) {
    showScoreboard(this.#driver.view, state, this.#driver.seats);
    enableControls(this.#driver, state);
    if (document.activeElement !== $("seed")) $("seed").value = state.seed;
    $("played-count").textContent = `${plural(state.moves.length, "move")} played`;
    $("played").textContent = state.moves.map((move) => move.join(",")).join(" ");
    await this.#listMoves();
  }

  showAim(aim) {
    showHand(this.#driver, aim);
    $("preview").hidden = !$("pieces").children.length;
    $("play-help").textContent = aim ? `Mouse: ${aim.mouse}. Keys: ${aim.prompt}.` : "";
  }

  showMessage(message) {
    say($("play-message"), message);
  }

  moved(turn) {
    if (turn.undone) $("last-turn").replaceChildren();
    else if (turn.steps.length) $("last-turn").replaceChildren(...chainSummary("Last chain", turn));
    if (!this.#inPlay) this.#origin = { seed: turn.seed };
    this.#inPlay = true;
    this.#moves = turn.moves;
    this.#remember();
  }

  async #resume(origin, moves) {
    const { seed, kept, save } = origin;
    const start = kept && startUnder(kept, this.#rules);
    if (kept && !start) throw new Error("its board has another size.");
    const game = await call("studio.replay", {
      rules: this.#rules.rules,
      moves,
      seed,
      start,
      save,
    });
    [this.#origin, this.#moves, this.#inPlay] = [{ ...origin, seed: game.state.seed }, moves, true];
    this.#remember();
    const allowed = game.state.moves.length;
    await this.#driver.open(game, { botsWait: allowed < moves.length }); // or the rest would be lost
    if (save) this.showMessage("This game follows the rules that were saved with it.");
    else if (allowed < moves.length) {
      this.showMessage(`The new rules allow ${allowed} of your ${plural(moves.length, "move")}.`);
    }
  }

  async #showNoGame(rules) {
    await this.#driver.open({ rules });
    this.#driver.table.show(rules.layout);
    this.showMessage("These rules have no [move], so there is no game. Try Inspect.");
  }

  #remember() {
    remember("game", [this.#origin, this.#moves, this.#driver.seats]);
  }

  async #save() {
    const { save } = await call("save", { game: this.#driver.state.game });
    download(`${this.#driver.view.rules.name}.json`, save);
  }

  async #open(input) {
    const save = await input.files[0].text();
    input.value = "";
    const { origin, moves } = await call("studio.open_game", { rules: this.#rules.rules, save });
    await this.#resume(origin, moves);
  }

  /** A button for each legal move. */
  async #listMoves() {
    const driver = this.#driver;
    const wanted = $("all-moves").open && driver.personToMove;
    const listed = wanted
      ? (await call("studio.choices", { game: driver.state.game })).choices
      : [];
    const buttons = listed.slice(0, MOST_LISTED).map(({ move, cells }) => {
      const onclick = () => driver.play(move);
      const onpointerenter = () => driver.view.outline("hint", [cells]);
      const onpointerleave = () => driver.view.mark("hint");
      return html("button", { onclick, onpointerenter, onpointerleave }, move.join(",") || "()");
    });
    $("move-list").replaceChildren(...buttons);
  }
}
