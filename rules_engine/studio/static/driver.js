// One game on a page: gestures in, animated turns out, and bots in their seats.
// The studio and a published site each put their own screen round it.

import { showAim } from "./aim.js";
import { sleep } from "./dom.js";
import { KEYS, watchGestures } from "./gestures.js";
import { watchKeys } from "./keys.js";
import { Queue } from "./queue.js";
import { call, close } from "./rpc.js";
import { Table } from "./table.js";

const BOT_PAUSE = 200;
const PRESSES = new Set(["press", "touch", "confirm"]);
const POINTINGS = new Set(["point", "press", "touch", "drag", "drop_at"]);

export class Driver {
  state = null;
  table = null;
  seats = []; // a bot's name, or "", for each player
  #screen;
  #boards;
  #queue;
  #urgent = 0; // queued tasks that no animation should hold up
  #animating = false;
  #skipped = false;
  #botsWait = false;
  #attention = { pointing: false, typing: false };
  #gestures = 0;

  /**
   * `screen` has `think(game, bot)`, which gives a move, and hears of what changes through
   * `showRules`, `showState`, `showAim`, `showMessage`, and `moved` with each turn or undo.
   */
  constructor(panel, boards, screen) {
    this.#screen = screen;
    this.#boards = boards;
    this.#queue = new Queue((error) => screen.showMessage(error), panel);
    watchKeys((key) => this.state && panel.checkVisibility() && this.#onKey(key));
  }

  /** The mover's board. */
  get view() {
    return this.table?.viewOf(this.state?.player ?? 0);
  }

  get personToMove() {
    return Boolean(this.state) && !this.state.over && !this.seats[this.state.player];
  }

  /** Queues a task, cutting short any animation that it would have to wait for. */
  act(task) {
    this.#urgent++;
    this.table?.hurry();
    return this.#queue.add(() => {
      this.#urgent--;
      return task();
    });
  }

  /**
   * Takes up a game, within `act`. With no `state`, there is only an empty table.
   * With `botsWait`, no bot moves until a person has done something.
   */
  async open({ rules, state = null }, { botsWait = false } = {}) {
    this.#botsWait = botsWait;
    close(this.state?.game);
    this.state = null;
    if (JSON.stringify(rules) !== JSON.stringify(this.table?.rules)) this.#build(rules);
    this.seats = Array.from({ length: rules.players }, (_, player) => this.seats[player] ?? "");
    this.#screen.showRules(this.view);
    this.#screen.showMessage();
    if (state) await this.#show(state);
  }

  seat(player, bot) {
    this.seats[player] = bot;
    this.#botsWait = false;
    this.act(() => this.state && this.#show({ ...this.state }));
  }

  play(move) {
    return this.personToMove && this.act(() => this.personToMove && this.#play(move));
  }

  undo() {
    return this.act(async () => {
      if (!this.state?.moves.length) return;
      const people = this.seats.flatMap((bot, player) => (bot ? [] : [player]));
      const state = await call("studio.take_back", { game: this.state.game, people });
      await this.#perform({ undone: true, ...state });
    });
  }

  hint() {
    return this.act(async () => {
      if (!this.personToMove) return;
      const { game } = this.state;
      const { move } = await call("suggest", { game, bot: "greedy" });
      const { cells } = await call("cells", { game, move });
      this.view.outline("hint", [cells]);
      this.#screen.showMessage(`The greedy bot would play ${move.join(",")}.`);
    });
  }

  /** Queues a gesture. Only a press cuts an animation short. */
  gesture(action, pair) {
    if (!this.personToMove && action !== "look") return; // or it would follow the bot's move, unseen
    const number = ++this.#gestures;
    const task = async () => {
      const outdated = action === "point" && number < this.#gestures;
      if (outdated || !this.personToMove) return;
      const { game } = this.state;
      const { turns, refusal, aim } = await call("studio.gesture", { game, action, pair });
      for (const turn of turns) await this.#perform(turn, { more: turn !== turns.at(-1) });
      if (refusal) this.#screen.showMessage(new Error(refusal));
      this.#showAim(aim);
    };
    if (PRESSES.has(action)) this.act(task);
    else this.#queue.add(task);
  }

  #onKey(key) {
    if (key === "u") this.undo();
    else if (key === "h") this.hint();
    else if (key === "Escape") this.#cancel();
    else if (KEYS.has(key)) {
      this.#attention.typing = true;
      this.#skip();
      this.gesture(...KEYS.get(key));
    } else return false;
    return true;
  }

  #cancel() {
    // Both join this same queue, so waiting for them here would never end.
    this.act(() => {
      if (this.state?.mid_turn) this.undo();
      else this.gesture("cancel");
    });
  }

  #skip() {
    if (!this.#animating) return false;
    this.#skipped = true;
    this.table.hurry();
    return true;
  }

  #build(rules) {
    const hurried = () =>
      this.#skipped || this.#urgent > 0 || (this.state?.mid_turn && this.#queue.crowded);
    this.table = new Table(this.#boards, rules, hurried);
    for (const view of this.table.views) {
      const send = (action, pair) => {
        if (view === this.view || !POINTINGS.has(action)) this.gesture(action, pair);
      };
      watchGestures(view, this.#attention, send, () => this.#skip());
    }
  }

  async #play(move) {
    await this.#perform(await call("studio.move", { game: this.state.game, move }));
  }

  /** Shows a turn that the engine has played. With `more`, another follows at once. */
  async #perform(turn, { more = false } = {}) {
    const mover = this.state.player;
    this.#botsWait = false;
    this.state = { game: this.state.game, ...turn };
    this.table.clearMarks();
    this.#screen.showMessage();
    this.#screen.moved(turn);
    if (turn.undone) return this.#show(this.state);
    [this.#animating, this.#skipped] = [!turn.mid_turn, false];
    try {
      await this.table.animatorOf(mover).turn(turn);
    } finally {
      this.#animating = false;
    }
    if (more) return this.table.show(turn);
    await this.#show(this.state);
    markTurn(this.table.viewOf(mover), turn);
  }

  async #show(state) {
    this.state = state;
    this.table.show(state);
    this.table.clearMarks();
    this.#wakeBot(state);
    // If a plugin fails here, the game can still be undone.
    try {
      await this.#screen.showState(state);
      this.#showAim((await call("studio.gesture", { game: state.game, action: "look" })).aim);
    } catch (error) {
      this.#screen.showMessage(error);
    }
  }

  #showAim(aim) {
    showAim(this.view, this.personToMove ? aim : null, this.#attention);
    this.#screen.showAim(aim);
  }

  /** It thinks outside the queue, and its move is dropped if the game has changed meanwhile. */
  async #wakeBot(state) {
    const bot = !state.over && this.seats[state.player];
    if (!bot || this.#botsWait) return;
    const current = () => this.state === state;
    try {
      const pause = sleep(state.mid_turn ? 0 : BOT_PAUSE);
      const [move] = await Promise.all([this.#screen.think(state.game, bot), pause]);
      this.#queue.add(() => current() && this.#play(move));
    } catch (error) {
      if (current()) this.#screen.showMessage(error);
    }
  }
}

/** Shows what the other player did, and the matches that ended the game if they stay. */
function markTurn(view, { opening, steps, over }) {
  const cells = view.rules.players > 1 ? opening.map(({ cell, to }) => to ?? cell) : [];
  const staying = over ? steps.filter(({ events }) => !events.length) : [];
  view.outline("last", [cells]);
  view.outline(
    "won",
    staying.flatMap(({ matches }) => matches.map(({ cells }) => cells)),
  );
}
