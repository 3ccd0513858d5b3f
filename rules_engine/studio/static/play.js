// The Play panel: one game, which follows the rules as they are edited.

import { showAim } from "./aim.js";
import { chainSummary } from "./chain.js";
import { $, html, plural, say, sleep } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { Queue } from "./queue.js";
import { call, close } from "./rpc.js";
import { showPieces, showSeats, showState } from "./scoreboard.js";
import { Table } from "./table.js";

const BOT_PAUSE = 200;
const MOST_LISTED = 500;
const PRESSES = ["press", "touch", "confirm"];
const POINTINGS = new Set(["point", "press", "touch", "drag", "drop_at"]);

export class Play {
  state = null;
  #queue = new Queue((error) => say($("play-message"), error), $("play"));
  #history = []; // the moves so far
  #start = {}; // the seed, and any board that was given
  #seats = [];
  #botIsDue = false;
  #urgent = 0; // queued tasks that no animation should hold up
  #attention = { pointing: false, typing: false };
  #gestures = 0;

  constructor(bots) {
    this.bots = bots;
    const shortcuts = { u: "undo", h: "hint", r: "rotate", m: "switch" };
    $("new-game").onclick = () => this.begin({});
    $("restart").onclick = () => this.begin(this.#start);
    $("undo").onclick = () => this.#act(() => this.#undo());
    $("hint").onclick = () => this.#act(() => this.#hint());
    $("rotate").onclick = () => this.#gesture("turn", [1, 0]);
    $("switch").onclick = () => this.#gesture("switch");
    $("all-moves").ontoggle = () => this.#queue.add(() => this.#listMoves());
    $("play").onkeydown = ({ key, target, ctrlKey, metaKey }) => {
      if (ctrlKey || metaKey || target.matches("select")) return;
      if (key === "Escape") this.#cancel();
      $(shortcuts[key.toLowerCase()])?.click();
    };
  }

  /** The mover's board. */
  get view() {
    return this.table?.viewOf(this.state?.player ?? 0);
  }

  /** Plays the game so far again under new rules, as far as they allow. */
  setRules(rules, { afresh, restarted }) {
    return this.#act(
      async () => {
        if (!restarted) close(this.state?.game); // after a restart, its handle means nothing
        this.state = null;
        const old = this.view?.rules;
        const resized = old?.width !== rules.width || old?.height !== rules.height;
        if (afresh && !restarted) [this.#history, this.#start, this.#seats] = [[], {}, []];
        else if (resized) this.#start = { seed: this.#start.seed };
        this.#build(rules);
        const played = this.#history.length;
        await this.#resume(this.#history).catch(() => {
          this.#start = {}; // a given board may not fit the new rules
          return this.#resume([]);
        });
        const kept = this.#history.length;
        const note = `The new rules allow ${kept} of your ${plural(played, "move")}.`;
        if (kept < played) say($("play-message"), note);
      },
      { always: true },
    );
  }

  begin(start) {
    return this.#act(
      async () => {
        await this.#resume([], start);
        this.view.element.focus({ preventScroll: true });
      },
      { always: Boolean(this.view) },
    );
  }

  async play(move) {
    await this.#perform({ move, ...(await call("play", { game: this.state.game, move })) });
  }

  /** Shows a turn that the engine has played. With `more`, another follows at once. */
  async #perform(turn, { more = false } = {}) {
    if (turn.undone) {
      this.#history.length -= turn.undone;
      return this.#show({ game: this.state.game, ...turn });
    }
    const mover = this.state.player;
    this.#history.push(turn.move);
    this.table.clearMarks();
    say($("play-message"));
    if (turn.steps.length) $("last-turn").replaceChildren(...chainSummary("Last chain", turn));
    this.state = { game: this.state.game, ...turn };
    await this.table.animatorOf(mover).turn(turn);
    if (more) return this.table.show(turn);
    await this.#show(this.state);
    this.#markTurn(this.table.viewOf(mover), turn);
  }

  /** Shows what the other player did, and the matches that ended the game if they stay. */
  #markTurn(view, { opening, steps, over }) {
    const cells = view.rules.players > 1 ? opening.map(({ cell, to }) => to ?? cell) : [];
    const staying = over ? steps.filter(({ events }) => !events.length) : [];
    view.outline("last", [cells]);
    view.outline(
      "won",
      staying.flatMap(({ matches }) => matches.map(({ cells }) => cells)),
    );
  }

  #build(rules) {
    const hurried = () => this.#urgent > 0 || (this.state?.mid_turn && this.#queue.crowded);
    this.table = new Table($("boards"), rules, hurried);
    for (const view of this.table.views) {
      watchGestures(view, this.#attention, (action, pair) => {
        if (view === this.view || !POINTINGS.has(action)) this.#gesture(action, pair);
      });
    }
    this.#seats = Array.from({ length: rules.players }, (_, player) => this.#seats[player] ?? "");
    showSeats(this.view, this.bots, this.#seats, (player, bot) => {
      this.#seats[player] = bot;
      this.#wakeBot();
    });
    $("play").classList.toggle("unplayable", !rules.playable);
  }

  /** Queues a task, cutting short any animation that it would have to wait for. */
  #act(task, { always = false } = {}) {
    this.#urgent++;
    this.table?.hurry();
    return this.#queue.add(() => {
      this.#urgent--;
      return (always || this.state) && task();
    });
  }

  /** Queues a gesture. Only a press cuts an animation short. */
  #gesture(action, pair) {
    const press = PRESSES.includes(action);
    if (press && !this.#isHumansTurn()) return; // or it would be played after the bot's move, unseen
    const number = ++this.#gestures;
    const task = async () => {
      const outdated = action === "point" && number < this.#gestures;
      if (outdated || !this.#isHumansTurn()) return;
      const { game } = this.state;
      const { turns, refusal, aim } = await call("studio.gesture", { game, action, pair });
      for (const turn of turns) await this.#perform(turn, { more: turn !== turns.at(-1) });
      if (refusal) say($("play-message"), new Error(refusal));
      this.#showAim(aim);
    };
    if (press) this.#act(task);
    else this.#queue.add(task);
  }

  #cancel() {
    if (this.state?.mid_turn) $("undo").click();
    else this.#gesture("cancel");
  }

  async #resume(moves, start = this.#start) {
    const { rules, playable } = this.view.rules;
    const state = playable ? await call("studio.replay", { rules, moves, ...start }) : null;
    close(this.state?.game);
    this.state = state;
    this.#start = { ...start, seed: state?.seed };
    this.#history = state?.moves ?? [];
    $("last-turn").replaceChildren();
    say(
      $("play-message"),
      playable ? "" : "These rules have no [move], so there is no game. Try Inspect.",
    );
    if (state) await this.#show(state);
    else this.table.show(await call("studio.board", { rules }));
  }

  async #show(state) {
    this.state = state;
    this.table.show(state);
    this.table.clearMarks();
    showState(this.view, state);
    $("undo").disabled = !this.#history.length;
    $("hint").disabled = state.over;
    this.#wakeBot();
    // If a plugin fails here, the game can still be undone.
    try {
      this.#showAim((await call("studio.gesture", { game: state.game, action: "look" })).aim);
      await this.#listMoves();
    } catch (error) {
      say($("play-message"), error);
    }
  }

  #showAim(aim) {
    showAim(this.view, this.#isHumansTurn() ? aim : null, this.#attention);
    showPieces(this.view, aim, (slot) => this.#gesture("choose", [slot, 0]));
    $("rotate").hidden = !aim?.has_variants;
    $("switch").hidden = !aim?.alternative;
    $("switch").textContent = `Use ${aim?.alternative}`;
    $("play-help").textContent = aim ? `Mouse: ${aim.mouse}. Keys: ${aim.prompt}.` : "";
  }

  /** A button for each legal move. */
  async #listMoves() {
    const wanted = $("all-moves").open && this.state;
    const listed = wanted ? (await call("studio.choices", { game: this.state.game })).choices : [];
    const buttons = listed.slice(0, MOST_LISTED).map(({ move, cells }) => {
      const onclick = () => this.#act(() => this.#isHumansTurn() && this.play(move));
      const onpointerenter = () => this.view.outline("hint", [cells]);
      const onpointerleave = () => this.view.mark("hint");
      return html("button", { onclick, onpointerenter, onpointerleave }, move.join(",") || "()");
    });
    $("move-list").replaceChildren(...buttons);
  }

  #isHumansTurn() {
    return Boolean(this.state) && !this.state.over && !this.#seats[this.state.player];
  }

  async #wakeBot() {
    if (this.#botIsDue) return;
    const botToMove = () => this.state && !this.state.over && this.#seats[this.state.player];
    if (!botToMove()) return;
    this.#botIsDue = true;
    await sleep(BOT_PAUSE);
    this.#queue.add(async () => {
      this.#botIsDue = false;
      const bot = botToMove();
      if (bot) await this.play(await this.#suggestion(bot));
    });
  }

  async #suggestion(bot) {
    // A seed of its own, or the bot would draw the same numbers for every move.
    const seed = Math.floor(Math.random() * 2 ** 32);
    return (await call("suggest", { game: this.state.game, bot, seed })).move;
  }

  async #hint() {
    const move = await this.#suggestion("greedy");
    const { cells } = await call("cells", { game: this.state.game, move });
    this.view.outline("hint", [cells]);
    say($("play-message"), `The greedy bot would play ${move.join(",")}.`);
  }

  /** Goes back to the start of a turn that is not a bot's, or a bot would just play again. */
  async #undo() {
    let { state } = this;
    const anyHuman = this.#seats.includes("");
    while (this.#history.length) {
      state = await call("undo", { game: state.game });
      this.#history.pop();
      if (!state.mid_turn && !(anyHuman && this.#seats[state.player])) break;
    }
    say($("play-message"));
    $("last-turn").replaceChildren();
    await this.#show(state);
  }
}
