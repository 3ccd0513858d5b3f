// The Play panel: one game, which follows the rules as they are edited.

import { Animator } from "./animate.js";
import { BoardView } from "./board.js";
import { chainSummary } from "./chain.js";
import { Choices } from "./choices.js";
import { $, html, plural, say, sleep } from "./dom.js";
import { watchBoard } from "./pointer.js";
import { Queue } from "./queue.js";
import { call, close } from "./rpc.js";
import { showSeats, showState } from "./scoreboard.js";
import { Steering } from "./steering.js";

const BOT_PAUSE = 200;
const MOST_LISTED = 500;

export class Play {
  state = null;
  #queue = new Queue((error) => say($("play-message"), error), $("play"));
  #history = []; // the moves so far
  #start = {}; // the seed, and any board that was given
  #seats = [];
  #botIsDue = false;
  #urgent = 0; // queued tasks that no animation should hold up

  constructor(bots) {
    this.bots = bots;
    const shortcuts = { u: "undo", h: "hint", r: "rotate" };
    $("new-game").onclick = () => this.begin({});
    $("restart").onclick = () => this.begin(this.#start);
    $("undo").onclick = () => this.#act(() => this.#undo());
    $("hint").onclick = () => this.#act(() => this.#hint());
    $("rotate").onclick = () => this.#aim(() => this.steering.rotate());
    $("all-moves").ontoggle = () => this.#listMoves();
    $("play").onkeydown = ({ key, target, ctrlKey, metaKey }) => {
      if (ctrlKey || metaKey || target.matches("select")) return;
      if (key === "Escape") this.#aim(() => this.steering.deselect());
      $(shortcuts[key.toLowerCase()])?.click();
    };
  }

  get lastMove() {
    return this.#history.at(-1);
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
    const { game } = this.state;
    const turn = await call("play", { game, move });
    this.#history.push(move);
    this.view.clearMarks();
    say($("play-message"));
    if (turn.steps.length) $("last-turn").replaceChildren(...chainSummary("Last chain", turn));
    this.state = turn;
    await this.animator.turn(turn);
    await this.#show(turn);
    this.#markTurn(turn);
  }

  /** Shows what the other player did, and the matches that ended the game if they stay. */
  #markTurn({ opening, steps, over }) {
    const cells = this.view.rules.players > 1 ? opening.map(({ cell, to }) => to ?? cell) : [];
    const staying = over ? steps.filter(({ events }) => !events.length) : [];
    this.view.outline("last", [cells]);
    this.view.outline(
      "won",
      staying.flatMap(({ matches }) => matches.map(({ cells }) => cells)),
    );
  }

  #build(rules) {
    this.view = new BoardView($("play-board"), rules);
    const hurried = () => this.#urgent > 0 || (this.state?.mid_turn && this.#queue.crowded);
    this.animator = new Animator(this.view, hurried);
    this.steering = new Steering(this);
    watchBoard(this.view, {
      press: (cell, how) => {
        if (!this.#isHumansTurn()) return; // or it would be played after the bot's move, unseen
        this.#act(() => this.#isHumansTurn() && this.steering.press(cell, how));
      },
      arrow: (cell) => this.#aim(() => this.steering.arrow(cell)),
      drag: (cell) => this.#aim(() => this.steering.drag(cell)),
      release: () => this.#aim(() => this.steering.release()),
      hover: (cell) => this.#aim(() => this.steering.aim(cell)),
      alternate: () => $("rotate").click(),
    });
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
    this.animator?.hurry();
    return this.#queue.add(() => {
      this.#urgent--;
      return (always || this.state) && task();
    });
  }

  /** Queues a part of a gesture, which lets animations finish. */
  #aim(task) {
    this.#queue.add(async () => {
      if (!this.#isHumansTurn()) return;
      await task();
      this.#showHelp();
    });
  }

  async #resume(moves, start = this.#start) {
    const { rules, playable } = this.view.rules;
    const state = playable ? await call("studio.resume", { rules, moves, ...start }) : null;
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
    else this.view.show(await call("studio.board", { rules }));
  }

  async #show(state) {
    this.state = state;
    this.view.show(state);
    this.view.clearMarks();
    const { choices } = await call("studio.choices", { game: state.game }).catch((error) => {
      say($("play-message"), error); // a plugin failed, but the game can still be undone
      return { choices: [] };
    });
    this.choices = new Choices(choices, state.grid);
    showState(this.view, state, this.choices);
    this.steering.deselect();
    $("undo").disabled = !this.#history.length;
    $("hint").disabled = state.over;
    $("rotate").hidden = !this.choices.ambiguous;
    this.#showHelp();
    this.#listMoves();
    this.#wakeBot();
  }

  #showHelp() {
    const move = this.steering.aimedMove;
    const help = move ? `Move ${move.join(",")}. ${this.steering.help}` : this.steering.help;
    $("play-help").textContent = this.state.over ? "" : help;
  }

  /** A button for each legal move: the way to play one that no gesture reaches. */
  #listMoves() {
    const listed = $("all-moves").open && this.state ? this.choices.list.slice(0, MOST_LISTED) : [];
    const buttons = listed.map(({ move, cells }) => {
      const onclick = () => this.#act(() => this.play(move));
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
    this.view.outline("hint", [this.choices.find(move).cells]);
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
