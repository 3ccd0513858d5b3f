// A game in real time. Frames are due by the clock, and drawing never waits for the engine.

import { sound } from "../art/sound.js";
import { Queue } from "../queue.js";
import { call } from "../rpc.js";
import { Hand } from "./hand.js";
import { LiveBoard } from "./live-board.js";
import { liveHelp, Steering } from "./steering.js";
import { t } from "./words.js";

const FRAME = 1000 / 60;
const MOST_LATE = 6; // frames; beyond that the game slows down, and does not jump
const KEEP_EVERY = { busy: 20, quiet: 180 }; // frames, at least and at most
const BY_CURSOR = ["point", "link", "path", "swipe"];

export class LivePlay {
  isLive = true;
  isRunning = false;
  isTouched = false;
  lastMove = null;
  #player;
  #rules;
  #boards;
  #keptAt = 0; // the frame that the host was last told of
  #hasNews = false; // whether a board has changed since
  #steerings;
  #gestures;
  #due = 0;
  #request = null;
  #moves = []; // for the next request, each with a callback
  #thinking = new Set();
  #offer = null;
  #offered = null; // the board that it is for
  #wakingStroke = null;
  #stopped = new AbortController();

  constructor(player, state) {
    this.#player = player;
    this.state = state;
    this.#rules = player.table.of(0).view.rules;
    this.#gestures = new Queue((error) => this.#fail(error));
    this.#steerings = player.seats.map(() => new Steering(this.#rules));
    this.hand = new Hand(player.table.of(0).view, this);
  }

  get #people() {
    return this.#player.seats.flatMap((bot, player) => (bot ? [] : [player]));
  }

  /** Whose moves a pointer makes, where there is no piece to steer. */
  get #mover() {
    const board = this.#player.table.sides.findIndex(({ view }) => view === this.hand.view);
    return this.#rules.boards > 1 ? board : this.state.player;
  }

  get personToMove() {
    return false; // there is no time for hints
  }

  async start({ running = this.isRunning } = {}) {
    if (!this.#boards) {
      this.#player.table.clearMarks();
      this.#boards = this.#player.table.sides.map((side) => new LiveBoard(side));
      const { signal } = this.#stopped;
      addEventListener("blur", () => this.pause(), { signal });
      document.addEventListener("visibilitychange", () => this.pause(), { signal });
      this.#animate();
    }
    this.isRunning = running && !this.state.over;
    await this.#show({ ...this.state, events: [], steps: [] });
  }

  /** For good. The host has been told where it stood. */
  async stop() {
    if (this.#stopped.signal.aborted) return;
    this.#stopped.abort();
    await this.#request;
    if (this.isRunning) await this.#player.host.changed(this.state);
  }

  hurry() {}

  async pause(paused = true) {
    if (this.state.over || this.isRunning !== paused) return;
    [this.isRunning, this.isTouched, this.#due] = [!paused, true, 0];
    for (const { joypad } of this.#steerings) joypad.releaseAll();
    this.#player.say();
    this.#showControls();
    await this.#request;
    if (paused) await this.#player.host.changed(this.state);
  }

  viewFor(event) {
    const [{ table }, people] = [this.#player, this.#people];
    const board = table.under(event);
    return table.of(people.includes(board) ? board : (people[0] ?? 0)).view;
  }

  stroke(phase, stroke) {
    if (phase === "press" && !this.isRunning) this.#wakingStroke = stroke.id;
    if (stroke.id === this.#wakingStroke) return phase === "release" && this.pause(false);
    if (!this.isRunning) return;
    if (this.#rules.clock.steers) {
      const side = this.#player.table.sides.findIndex(({ view }) => view === stroke.view);
      const player = this.#rules.boards > 1 ? side : this.state.player;
      if (!this.#player.seats[player]) this.#steerings[player].stroke(phase, stroke);
    } else {
      if (phase === "press") this.hand.view = stroke.view;
      this.#handle(() => this.hand.stroke(phase, stroke));
    }
  }

  hover(event) {
    if (this.#rules.clock.steers || !this.isRunning) return;
    this.#handle(() => this.hand.hover(event && this.hand.view.pointAt(event)));
  }

  button(button) {
    const { action, side, down, repeat } = button;
    const isPress = down && !repeat;
    if (action === "pause" || action === "cancel") return isPress && this.pause(this.isRunning);
    if (!this.isRunning) return isPress && action === "confirm" && this.pause(false);
    const { clock, kinds } = this.#rules;
    if (!clock.steers && !BY_CURSOR.includes(kinds[0]?.family)) {
      return down && this.#handle(() => this.hand.act(button));
    }
    const people = this.#people;
    const player = this.#rules.boards > 1 ? people[side % people.length] : this.state.player;
    if (!repeat && people.includes(player)) this.#steerings[player].button(button);
  }

  /** One of the rules' buttons. */
  push(index) {
    const { name, move } = this.#rules.buttons[index];
    if (name === "hold") this.button({ action: "push", side: 0, down: true });
    if (name === "hold") this.button({ action: "push", side: 0, down: false });
    else if (this.isRunning) this.play({ move });
  }

  choose(kind) {
    this.#handle(() => this.hand.choose(kind));
  }

  async play({ move, cells }) {
    const isTaken = await this.#ask(this.#mover, move);
    if (isTaken) sound.play("move");
    else this.nudge(cells);
    this.lastMove = isTaken ? move : this.lastMove;
    return isTaken;
  }

  nudge(cells) {
    this.#player.table.of(this.#mover).marks.nudge(cells);
  }

  takeBack() {}

  #handle(task) {
    this.#gestures.add(async () => {
      if (this.#player.seats[this.#mover] || this.#stopped.signal.aborted) return;
      this.hand.device = this.#player.device;
      await task();
      this.#drawScene();
    });
  }

  #drawScene() {
    const scene = this.state.over ? {} : this.hand.scene();
    const hasOwnCursor = BY_CURSOR.includes(this.#rules.kinds[0]?.family);
    const shown = hasOwnCursor && this.hand.isTyping ? { path: scene.path } : scene;
    this.#player.table.of(this.#mover).marks.scene(shown);
  }

  /** Whether the move began. */
  #ask(player, move) {
    return new Promise((tell) => this.#moves.push({ player, move, tell }));
  }

  #animate() {
    let before = null;
    const onFrame = (now) => {
      if (this.#stopped.signal.aborted) return;
      requestAnimationFrame(onFrame);
      const elapsed = now - (before ?? now);
      before = now;
      if (this.isRunning && !this.#player.isVisible) this.pause();
      if (this.isRunning) this.#due = Math.min(this.#due + elapsed / FRAME, MOST_LATE);
      const frames = Math.round(this.#due);
      if (frames > 0 && !this.#request) {
        this.#due -= frames;
        this.#request = this.#advance(frames)
          .catch((error) => this.#fail(error))
          .finally(() => (this.#request = null));
      }
      for (const board of this.#boards) board.draw(elapsed);
    };
    requestAnimationFrame(onFrame);
  }

  async #advance(count) {
    const { game } = this.state;
    const asked = this.#moves.splice(0);
    const held = () => this.#steerings.map(({ joypad }) => joypad.nextFrame());
    const frames = Array.from({ length: count }, held);
    const moves = asked.map(({ player, move }) => [player, move]);
    const news = await call("studio.advance", { game, frames, moves });
    await this.#show({ ...news, game });
    for (const { player, tell } of asked) tell(!news.refused.some(([whose]) => whose === player));
    this.#hasNews ||= news.events.length > 0;
    const isTime = news.frame - this.#keptAt >= KEEP_EVERY[this.#hasNews ? "busy" : "quiet"];
    if (isTime) [this.#keptAt, this.#hasNews] = [news.frame, false];
    if (news.over || isTime) await this.#player.host.changed(this.state);
    if (news.over) await this.#player.showState(this.state);
    if (news.over) this.#player.soundTheEnd();
  }

  async #show(state) {
    const { seats, device } = this.#player;
    const isTyping = device === "keys" || device === "pad";
    this.state = state;
    if (state.over) this.isRunning = false;
    this.#boards.forEach((board, index) => {
      const isOwn = ({ player = index }) => this.#boards.length === 1 || player === index;
      const [events, steps] = [state.events.filter(isOwn), state.steps.filter(isOwn)];
      const isGone = board.show(state.boards[index], events, steps, isTyping && !seats[index]);
      if (isGone && !seats[index]) sound.play("move");
      this.#steerings.forEach((steering, player) => {
        if (isOwn({ player })) steering.look(state.boards[index], isGone);
      });
    });
    seats.forEach((bot, player) => bot && this.isRunning && this.#wakeBot(bot, player));
    if (!this.#rules.clock.steers) await this.#renewOffer();
    await this.#player.showState(state);
    this.#showControls();
  }

  /** Swaps and swipes need none. For the rest, it is of the board at rest. */
  async #renewOffer() {
    const { state } = this;
    const needsOne = this.#rules.kinds.some(({ ways, family }) => !ways && family !== "swipe");
    const { grid, pieces } = state.boards[this.#mover % state.boards.length];
    const board =
      state.ready[this.#mover] && JSON.stringify([grid, pieces, state.path, state.mid_turn]);
    if (board === this.#offered) return;
    this.#offered = board;
    const params = { game: state.game, player: this.#mover };
    this.#offer = board && needsOne ? await call("studio.offer", params) : null;
    this.hand.look(state, this.#offer?.options ?? []);
    this.#drawScene();
  }

  #showControls() {
    const { device } = this.#player;
    this.hand.device = device;
    const help = liveHelp(this.#rules, device, this.#people.length) ?? this.hand.help();
    const start = {
      touch: [t("Tap to start"), t("Paused. Tap to go on")],
      pad: [t("Press A to start"), t("Paused. Press A to go on")],
    }[device] ?? [t("Press Enter to start"), t("Paused. Press Enter to go on")];
    const isWaiting = !this.isRunning && !this.state.over;
    this.#player.showControls(
      help,
      this.#offer,
      isWaiting ? start[Number(this.state.frame > 0)] : "",
    );
  }

  /** If it is too slow for its move, it is asked again. */
  async #wakeBot(bot, player) {
    if (!this.state.ready[player] || this.#thinking.has(player)) return;
    this.#thinking.add(player);
    try {
      await this.#ask(player, await this.#player.host.think(this.state, bot, player));
    } catch (error) {
      if (!this.state.over) this.#fail(error);
    }
    this.#thinking.delete(player);
  }

  #fail(error) {
    if (this.#stopped.signal.aborted) return;
    this.isRunning = false;
    this.#showControls();
    this.#player.say(error);
  }
}
