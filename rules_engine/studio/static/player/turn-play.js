// A game by turns: moves in, animated turns out, and bots in their seats.

import { Animator } from "../animate.js";
import { sound } from "../art/sound.js";
import { sleep } from "../dom.js";
import { call } from "../rpc.js";
import { Hand } from "./hand.js";
import { celebrate } from "./life.js";
import { reducedMotion } from "./marks.js";
import { same } from "./points.js";
import { t } from "./words.js";

const BOT_PAUSE = 200;
const PUSHES = ["push", "push2", "push3"];

export class TurnPlay {
  isLive = false;
  /** Whether a person has moved since the game was opened. */
  isTouched = false;
  #player;
  #animators;
  #offer = null; // while a person is to move
  #busy = false; // from a move until the next is on offer
  #hurried = false;
  #botsWait = false;
  #stopped = false;
  #blindStroke = null;
  #mouse = null;

  constructor(player, state) {
    this.#player = player;
    this.state = state;
    this.hand = new Hand(this.#side.view, this);
    this.#animators = player.table.sides.map(
      ({ view }) =>
        new Animator(
          view,
          () => this.#hurried,
          (step, link) => celebrate(view, step, link),
        ),
    );
  }

  get personToMove() {
    return !this.#stopped && !this.state.over && !this.#player.seats[this.state.player];
  }

  get lastMove() {
    return this.state.moves.at(-1);
  }

  get #side() {
    return this.#player.table.of(this.state.player);
  }

  /** With `botsWait`, no bot moves until a person has done something. */
  start({ botsWait = false } = {}) {
    this.#botsWait = botsWait;
    return this.#show({ ...this.state });
  }

  stop() {
    this.#stopped = true;
  }

  hurry() {
    this.#hurried = true;
    for (const animator of this.#animators) animator.hurry();
  }

  viewFor(event) {
    const board = this.#player.table.under(event);
    const isRivals = board >= 0 && this.#player.table.sides[board] !== this.#side;
    return isRivals && event.pointerType === "mouse" ? null : this.#side.view;
  }

  /** A tap that cuts an animation short does no more, but a drag does. */
  stroke(phase, stroke) {
    if (phase === "press" && this.#interrupts()) this.#blindStroke = stroke.id;
    const isVoid = phase === "release" && stroke.id === this.#blindStroke && !stroke.moved;
    if (stroke.device === "touch") this.#mouse = null;
    this.#handle(() => this.hand.stroke(isVoid ? "abort" : phase, stroke));
  }

  hover(event) {
    this.#mouse = event;
    this.#handle(() => event === this.#mouse && this.#hover());
  }

  button(button) {
    const { action, down, repeat } = button;
    if (!down) return;
    if (button.device !== "mouse") this.#mouse = null;
    const blind = this.#interrupts();
    if (!PUSHES.includes(action)) this.#handle(() => this.hand.act({ ...button, blind }));
    else if (!repeat && !blind) this.push(PUSHES.indexOf(action));
  }

  push(index) {
    const button = this.#side.view.rules.buttons[index];
    if (button) this.#handle(() => this.play(button));
  }

  choose(kind) {
    this.#handle(() => this.hand.choose(kind));
  }

  /** Whether the engine took it. */
  async play({ move, cells, flight, ghosts }) {
    const byHand = this.personToMove;
    const { marks } = this.#side;
    [this.#busy, this.#hurried] = [true, false];
    try {
      const turn = await call("studio.move", { game: this.state.game, move });
      if (turn.refused) {
        this.nudge(cells);
        this.#player.host.refused?.(turn.refused);
        return false;
      }
      this.isTouched ||= byHand;
      sound.play(turn.mid_turn ? "turn" : "move", turn.path.length || 1);
      marks.clearScene();
      await this.#perform(turn, () => {
        const flies = flight && ghosts.length && !reducedMotion.matches && !this.#hurried;
        return flies && marks.fly(ghosts[0][2], flight);
      });
      return true;
    } finally {
      this.#busy = false;
    }
  }

  nudge(cells) {
    this.#side.marks.nudge(cells);
  }

  async takeBack() {
    const people = this.#player.seats.flatMap((bot, player) => (bot ? [] : [player]));
    const state = await call("studio.take_back", { game: this.state.game, people });
    this.#note({ undone: true, ...state });
    await this.#show(this.state);
  }

  hint() {
    this.#handle(async () => {
      this.#player.showControls(t("Thinking…"), this.#offer);
      const { moves } = await call("studio.hint", { game: this.state.game });
      const { view, marks } = this.#side;
      const hinted = this.hand.hint(moves);
      if (hinted) marks.hint(hinted);
      else this.#player.bar.pointOut(view.rules.buttons.findIndex((b) => same(b.move, moves[0])));
    });
  }

  /** Whether the player has not yet seen how the board stands. */
  #interrupts() {
    const isBlind = this.#busy && !this.state.mid_turn;
    if (isBlind) this.hurry();
    return isBlind;
  }

  #handle(task) {
    // Or it would follow the bot's move, unseen.
    if (!this.personToMove) return this.hand.letGo();
    this.#player.queue.add(async () => {
      if (!this.personToMove || !this.#offer) return this.hand.letGo();
      this.hand.device = this.#player.device;
      await task();
      this.#draw();
    });
  }

  #hover() {
    const { view } = this.#side;
    const isOver = this.#mouse && this.viewFor(this.#mouse);
    this.hand.hover(isOver ? view.pointAt(this.#mouse) : null);
  }

  #draw() {
    const { hand } = this;
    const offer = this.personToMove ? this.#offer : null;
    this.#side.marks.scene(offer ? hand.scene() : {});
    const waiting = this.state.over || this.#botsWait ? "" : t("Thinking…");
    this.#player.showControls(offer ? hand.help() : waiting, offer);
  }

  #note(turn) {
    [this.#botsWait, this.#offer] = [false, null];
    this.state = { game: this.state.game, ...turn };
    this.#player.say();
    this.#player.host.changed(this.state);
  }

  async #perform(turn, prelude) {
    const [mover, { table }] = [this.state.player, this.#player];
    this.#note(turn);
    const offer = this.#askForOffer();
    for (const { view } of table.sides) view.mark("last");
    if (!turn.mid_turn) {
      this.#side.view.mark("trail");
      await prelude();
      await this.#animators[mover % table.sides.length].turn(turn);
    }
    await this.#show(this.state, offer);
    markTurn(table.of(mover).view, turn);
    if (turn.over) this.#player.soundTheEnd();
  }

  /** If a plugin fails here, the game can still be undone. */
  async #askForOffer() {
    if (!this.personToMove) return null;
    const asked = call("studio.offer", { game: this.state.game });
    return asked.catch((error) => void this.#player.say(error));
  }

  async #show(state, offer = this.#askForOffer()) {
    const player = this.#player;
    this.state = state;
    player.table.show(state);
    if (!state.mid_turn) player.table.clearMarks();
    this.#wakeBot(state);
    await player.showState(state);
    this.#offer = await offer;
    this.hand.device = player.device;
    if (this.#offer) this.hand.look(state, this.#offer.options, this.#side.view);
    if (this.#offer && this.#mouse && !state.mid_turn) this.#hover();
    this.#draw();
  }

  /** It thinks outside the queue, and its move is dropped if the game has changed meanwhile. */
  async #wakeBot(state) {
    const { seats, host, queue } = this.#player;
    const bot = !state.over && seats[state.player];
    if (!bot || this.#botsWait) return;
    const isCurrent = () => this.state === state && !this.#stopped;
    try {
      const pause = sleep(state.mid_turn ? 0 : BOT_PAUSE);
      const [move] = await Promise.all([host.think(state, bot, state.player), pause]);
      queue.add(() => isCurrent() && this.play({ move }));
    } catch (error) {
      if (isCurrent()) this.#player.say(error);
    }
  }
}

/** Shows what the other player did, and the matches that ended the game if they stay. */
function markTurn(view, { opening, steps, over }) {
  const { players, boards } = view.rules;
  const cells = players > boards ? opening.map(({ cell, to }) => to ?? cell) : [];
  const staying = over ? steps.filter(({ events }) => !events.length) : [];
  view.outline("last", [cells]);
  view.outline(
    "won",
    staying.flatMap(({ matches }) => matches.map(({ cells }) => cells)),
  );
}
