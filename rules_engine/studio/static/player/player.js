// The one player, which the studio and a published site both put on their page.

import { sound } from "../art/sound.js";
import { html, say } from "../dom.js";
import { Queue } from "../queue.js";
import { close } from "../rpc.js";
import { Bar } from "./bar.js";
import { watchButtons } from "./buttons.js";
import { Hud } from "./hud.js";
import { LivePlay } from "./live-play.js";
import { Screen } from "./screen.js";
import { watchStrokes } from "./strokes.js";
import { Table } from "./table.js";
import { TurnPlay } from "./turn-play.js";
import { t } from "./words.js";

/**
 * A host opens games with `open`, within `act`. It has:
 * - `restart()`, `deal()` and `switchTime()`, which open another; and `bookmark()`, which gives a
 *   function that opens the present one again;
 * - `think(state, bot, player)`, which gives a move;
 * - `changed(state)`, to keep the game;
 * - `choices`: whether there are `undo`, `hints`, another `deal` and the other kind of `time`;
 * - if it likes, `showState(state)`, `refused(why)`, `menu()`, `onward(state)` and `best()`.
 */
export class Player {
  seats = []; // a bot's name, or "", for each player
  device = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  table = null;
  #play = null;
  #hud = null;
  #wayBack = null; // to the game that a restart replaced
  #help = "";
  #message = "";

  constructor(root, host) {
    this.host = host;
    this.screen = new Screen(root);
    this.queue = new Queue((error) => this.say(error), root);
    for (const surface of [this.screen.boards, this.screen.tray]) this.#watchPointers(surface);
    watchButtons(
      () => this.#play && this.isVisible && !this.screen.menu.matches(":popover-open"),
      (button) => this.#onButton(button),
    );
    root.addEventListener("pointerup", () => sound.wake());
    this.screen.menu.onclick = ({ target }) =>
      target.closest("button") && this.screen.menu.hidePopover();
    this.screen.menu.ontoggle = ({ newState }) => newState === "open" && this.#play?.pause?.();
  }

  get state() {
    return this.#play?.state ?? null;
  }

  /** The mover's board. */
  get view() {
    return this.table?.of(this.state?.player ?? 0).view;
  }

  get isVisible() {
    return this.screen.root.checkVisibility();
  }

  get personToMove() {
    return Boolean(this.#play?.personToMove);
  }

  get isRunning() {
    return Boolean(this.#play?.isRunning);
  }

  get canUndo() {
    if (this.#play.isLive || !this.host.choices.undo)
      return Boolean(this.#wayBack) && !this.#play.isTouched;
    return Boolean(this.#wayBack) || this.state.moves.length > 0;
  }

  /** What follows a game that is over. */
  get onward() {
    const again = { label: t("Play again"), go: () => this.replace(() => this.host.deal()) };
    return this.host.onward?.(this.state) ?? again;
  }

  /** Queues a task, cutting short any animation that it would have to wait for. */
  act(task) {
    this.#play?.hurry();
    return this.queue.add(task);
  }

  /** Has the host told where a live game stands, and leaves it there. Says whether it was running. */
  async halt() {
    const { isRunning } = this;
    if (this.#play?.isLive) await this.#play.stop();
    return isRunning;
  }

  /** The game's handle means nothing any more. */
  forget() {
    this.#play?.stop();
    this.#play = this.#wayBack = null;
  }

  /** With no `state`, there is only the table. The options are those of either kind of `start`. */
  async open({ rules, state = null }, options) {
    await this.#play?.stop();
    close(this.state?.game);
    this.#play = null;
    this.seats = Array.from({ length: rules.players }, (_, player) => this.seats[player] ?? "");
    this.table = new Table(this.screen.boards, rules, state?.boards[0].piece);
    this.screen.showRules(rules, this.view.paint.dress.tip);
    this.screen.root.classList.toggle("idle", !state);
    this.say();
    if (!state) return this.screen.fit();
    this.#play = new (state.live ? LivePlay : TurnPlay)(this, state);
    await this.#start(options);
  }

  seat(player, bot) {
    this.seats[player] = bot;
    return this.act(() => this.#play && this.#start());
  }

  /** Has `open` put another game in this one's place, in a way that Undo takes back. */
  replace(open) {
    return this.act(async () => {
      const { moves = [], frame = 0 } = this.state ?? {};
      const running = await this.halt();
      const wayBack = moves.length || frame ? this.host.bookmark() : this.#wayBack;
      const reopen = this.#play?.isLive && this.host.bookmark();
      this.#wayBack = wayBack;
      try {
        await open();
      } catch (error) {
        if (reopen) await reopen(running);
        throw error;
      }
      if (moves.length || frame) this.say(t("Undo brings the last game back."));
    });
  }

  /** For a game that has nothing to do with the last. */
  dropWayBack() {
    this.#wayBack = null;
  }

  restart() {
    return this.replace(() => this.host.restart());
  }

  goOn() {
    return this.onward.go();
  }

  undo() {
    return this.act(async () => {
      if (!this.#play || !this.canUndo) return;
      const [play, wayBack] = [this.#play, this.#wayBack];
      if (!wayBack || (play.isTouched && this.state.moves.length)) return play.takeBack();
      this.#wayBack = null;
      await wayBack();
    });
  }

  play(move) {
    return this.act(() => this.personToMove && this.#play.play({ move }));
  }

  soundTheEnd() {
    const { winner } = this.state;
    sound.play(winner !== null && !this.seats[winner] ? "win" : "lose");
  }

  /** Text or an error, in place of the help. */
  say(message = "") {
    this.#message = message;
    this.#showLine();
  }

  async showState(state) {
    this.#hud.show(state);
    this.table.showLines(state);
    this.screen.showResult(this.view.rules, state, this.seats, state.over && this.host.best?.());
    await this.host.showState?.(state);
  }

  /** `curtain` is what a live game says while it waits. */
  showControls(help, offer, curtain = "") {
    const [{ screen, state }, play] = [this, this.#play];
    this.#help = help;
    this.#showLine();
    this.bar.show(this, play, offer);
    const { pieces } = state.boards[state.player % state.boards.length];
    screen.showTray(this.view, pieces, offer && play.hand.controls);
    if (screen.curtain.textContent === curtain) return;
    screen.curtain.hidden = !curtain;
    screen.curtain.replaceChildren(html("b", {}, curtain));
  }

  #showLine() {
    const line = this.#message || this.#help;
    if (line !== this.screen.help.textContent) say(this.screen.help, line);
  }

  async #start(options) {
    const play = this.#play;
    this.#hud = new Hud(this.screen, this.table, this.seats, play.state);
    this.bar = new Bar(this, play);
    this.#fillMenu();
    const started = play.start(options);
    this.screen.fit();
    await started;
    this.screen.fit();
  }

  #fillMenu() {
    const { rules } = this.view;
    const item = (action, label, task) =>
      html("button", { "data-action": action, onclick: () => this.replace(task) }, label);
    const { choices } = this.host;
    const muting = () => (sound.muted ? t("Turn sound on") : t("Turn sound off"));
    const mute = ({ target }) => {
      sound.muted = !sound.muted;
      target.textContent = muting();
    };
    const time = this.state.live ? t("Play by turns") : t("Play in real time");
    this.screen.menu.replaceChildren(
      html("h2", {}, t(rules.name)),
      html("p", {}, t(rules.description)),
      choices.deal ? item("deal", t("New game"), () => this.host.deal()) : "",
      choices.time ? item("time", time, () => this.host.switchTime()) : "",
      html("button", { "data-action": "mute", onclick: mute }, muting()),
      ...(this.host.menu?.() ?? []),
    );
  }

  #watchPointers(surface) {
    const use = (device) => (this.device = device);
    watchStrokes(surface, {
      viewFor: (event) => this.#play?.viewFor(event),
      stroke: (phase, stroke) => use(stroke.device) && this.#play?.stroke(phase, stroke),
      hover: (event) => (event ? use("mouse") : true) && this.#play?.hover(event),
      canTurn: () => this.#play?.hand.controls.canTurn,
      turn: (step) => {
        const button = { action: step > 0 ? "turn" : "back", side: 0, device: use("mouse") };
        for (const down of [true, false]) this.#play?.button({ ...button, down });
      },
    });
  }

  #onButton(button) {
    const { action, down, repeat } = button;
    const isPress = down && !repeat;
    if (down) this.device = button.device;
    if (isPress) sound.wake();
    if (action === "undo") return down && this.undo();
    if (action === "hint") return isPress && this.host.choices.hints && this.#play.hint?.();
    // Not by the key that drops, which may still be being hammered.
    const goesOn = action === "pause" && button.device === "pad";
    if (isPress && goesOn && this.state.over) return this.goOn();
    this.#play?.button(button);
  }
}
