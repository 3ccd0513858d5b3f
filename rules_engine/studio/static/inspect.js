// The Inspect panel: paint a board, see what matches, and step through its chain.

import { Animator } from "./animate.js";
import { worn } from "./art/wardrobe.js";
import { BoardView, EMPTY } from "./board.js";
import { chainSummary } from "./chain.js";
import { $, html, plural, say, toast } from "./dom.js";
import { FIELDS, undoStep } from "./editor.js";
import { framesOf } from "./frames.js";
import { keep, startUnder } from "./kept.js";
import { recall, remember } from "./memory.js";
import { Palette, tileBrushes } from "./palette.js";
import { watchBoard } from "./pointer.js";
import { Queue } from "./queue.js";
import { call } from "./rpc.js";

const DOUBLE_CLICK = 500;
const LINK = /^\s*(https?:\/\/|www\.|[\w.-]+\.(com|net|jp|io)\/)\S+\s*$/i;

export class Inspect {
  #queue = new Queue((error) => say($("inspect-message"), error), $("inspect"));
  #palette = new Palette($("palette"));
  #rules = null;
  #kept = recall("board"); // what the designer made, whether or not it fits the rules of the moment
  #shown = null; // the same for what is on screen
  #pendingText = null; // what was typed while other work was ahead of it
  #isLink = false;
  #refusedText = null; // typed text that the rules refuse, so far
  #saving = false;
  #frames = [];
  #undos = []; // what was on screen before each stroke
  #redos = [];
  #isStroking = false;
  #at = 0;

  constructor({ onPlay, onExample }) {
    watchBoard(
      $("inspect-board"),
      () => this.view,
      (cell, erasing) => {
        const symbol = erasing ? EMPTY : this.#palette.brush.symbol;
        if (!this.#isStroking) this.#act(() => this.#mark());
        this.#isStroking = true;
        this.#act(() => this.#paint(cell, symbol));
      },
      () => (this.#isStroking = false),
    );
    // Before the editor hears of it: here it is the board that is undone.
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    $("back").onclick = () => this.#act(() => this.#goTo(this.#at - 1));
    $("forward").onclick = () => this.#act(() => this.#goTo(this.#at + 1));
    $("clear-board").onclick = () => this.open({});
    $("to-play").onclick = () =>
      this.#act(() => this.#refusedText === null && onPlay(this.#onScreen()));
    $("board-text").oninput = ({ target }) => this.#typed(target.value);
    $("board-text").onpaste = (event) => {
      const text = event.clipboardData.getData("text");
      if (!LINK.test(text)) return;
      event.preventDefault(); // a link is a whole board, so it takes the place of what is there
      this.#typed((event.target.value = text.trim()));
    };
    $("examples").onchange = ({ target }) => {
      this.open(this.#rules.examples[target.value].start);
      target.selectedIndex = 0;
    };
    $("example-form").onsubmit = (event) => {
      event.preventDefault();
      if (!this.#saving) this.#saveExample(onExample);
    };
  }

  get painted() {
    return Boolean(this.#kept);
  }

  setRules(rules, { afresh }) {
    return this.#act(async () => {
      this.#rules = rules;
      if (afresh) [this.#shown, this.#refusedText] = [null, null];
      if (afresh) [this.#undos, this.#redos] = [[], []];
      if (afresh) this.#keep();
      const typed = this.#refusedText;
      const examples = rules.examples.map(({ name }, index) => new Option(name, index));
      $("examples").replaceChildren(new Option("Open an example…", ""), ...examples);
      $("examples").hidden = !examples.length;
      const drawn = rules.layout.grid.flat().some((symbol) => symbol !== EMPTY);
      const example =
        !drawn && rules.examples.find(({ start }) => !start.overrides && !start.moves);
      const starts = [this.#kept && startUnder(this.#kept, rules), example?.start, {}];
      for (const start of starts.filter(Boolean)) {
        const fits = await this.#read(start).then(
          () => true,
          () => false,
        );
        if (fits) break;
      }
      if (typed === null) this.#showText();
      else await this.#readTyped(typed);
    });
  }

  /** Shows a start as the engine takes it; with no board, the ruleset's own layout. */
  open(start) {
    this.#act(() => this.#mark());
    return this.#act(() => this.#open(start));
  }

  #mark() {
    if (this.#shown) this.#undos.push(this.#shown);
    this.#redos = [];
  }

  #onKey(event) {
    const step = undoStep(event);
    if (!step || $("workspace").dataset.tab !== "inspect" || event.target.matches(FIELDS)) return;
    event.preventDefault();
    event.stopPropagation();
    this.#act(async () => {
      const [from, to] = step < 0 ? [this.#undos, this.#redos] : [this.#redos, this.#undos];
      const start = from.length && startUnder(from.pop(), this.#rules);
      if (!start) return;
      to.push(this.#shown);
      await this.#open(start);
    });
  }

  #act(task) {
    this.animator?.hurry();
    return this.#queue.add(task);
  }

  async #saveExample(onExample) {
    this.#saving = true;
    await this.#act(async () => {
      if (this.#refusedText !== null) return;
      const { start, shown } = this.#shown;
      const board = this.#isLink ? start.board : shown.grid;
      const example = { board, overrides: start.overrides, name: $("example-name").value.trim() };
      await onExample(example);
      $("example-name").value = "";
      if (start.moves || start.hit || start.layers || start.seed) {
        toast(
          "Added the board alone: resolved with seed 0, no moves, and the ruleset's own layers.",
        );
      }
    });
    setTimeout(() => (this.#saving = false), DOUBLE_CLICK);
  }

  #onScreen() {
    if (this.#at === 0) return this.#shown;
    const { board } = this.#frames[this.#at];
    return keep(
      { board: board.grid, layers: board.layers, overrides: this.#shown.start.overrides },
      board,
      this.#rules,
    );
  }

  #build(rules) {
    const isSame = JSON.stringify(rules) === JSON.stringify(this.view?.rules);
    if (isSame && this.view.paint.dress === worn) return;
    this.view = new BoardView($("inspect-board"), rules);
    this.animator = new Animator(this.view, () => this.#queue.crowded);
    this.#palette.offer(tileBrushes(this.view));
  }

  /** Painting on a later frame carries on from the board as it is shown. */
  async #paint([x, y], symbol) {
    const wasLink = this.#isLink;
    const { layers, overrides } = this.#onScreen().start;
    const board = structuredClone(this.#frames[this.#at].board.grid);
    board[y][x] = symbol;
    await this.#open({ board, layers, overrides });
    if (wasLink)
      say($("inspect-message"), "Painted over: the link's pieces and goal no longer apply.");
  }

  async #open(start) {
    await this.#read(start);
    this.#keep();
    this.#showText();
  }

  #typed(text) {
    this.#pendingText = text;
    this.#act(async () => {
      if (this.#pendingText === null) return;
      const text = this.#pendingText;
      this.#pendingText = null;
      await this.#readTyped(text);
    });
  }

  async #readTyped(text) {
    this.#setUnreadable(text);
    const overrides = LINK.test(text) ? null : this.#shown.start.overrides;
    await this.#read({ board: text.trim() ? text : null, overrides });
    this.#keep();
  }

  #keep() {
    this.#kept = this.#shown;
    remember("board", this.#kept);
  }

  #showText() {
    const { start, shown } = this.#shown;
    const area = $("board-text");
    area.value = this.#pendingText ?? (this.#isLink ? start.board : shown.board.join("\n"));
    area.scrollTop = area.scrollHeight;
  }

  #setUnreadable(text) {
    const readable = text === null;
    this.#refusedText = text;
    $("to-play").disabled = !readable || !this.view.rules.playable;
    $("save-example").disabled = !readable;
  }

  async #read(start) {
    const {
      rules,
      board,
      matches,
      turns,
      link,
      goals = [],
      pieces = [],
      error,
    } = await call("studio.inspect", { rules: this.#rules.rules, start });
    this.#build(rules);
    [this.#shown, this.#isLink] = [keep(start, board, this.#rules), link];
    this.#setUnreadable(null);
    say($("inspect-message"), error ? new Error(error) : "");
    const notes = [
      start.overrides && `With overrides: ${JSON.stringify(start.overrides)}`,
      goals.length > 0 && `Goal: ${goals.join(", ")}`,
      pieces.length > 0 && `Pieces: ${pieces.map((piece) => piece.replaceAll(" ", "")).join(" ")}`,
    ];
    $("board-notes").replaceChildren(...notes.filter(Boolean).map((note) => html("li", {}, note)));
    this.#frames = framesOf(board, matches, turns);
    this.#listDetectors(matches);
    const steps = turns.flatMap((turn) => turn.steps);
    const score = turns.reduce((sum, turn) => sum + turn.score, 0);
    const showStep = (index) => this.#act(() => this.#goTo(this.#frameBefore(steps[index])));
    $("chain").replaceChildren(
      ...(turns.length ? chainSummary("Chain", { steps, score }, showStep) : []),
    );
    await this.#goTo(0);
  }

  #frameBefore(step) {
    return this.#frames.findIndex((frame) => frame.step === step) - 1;
  }

  #listDetectors(matches) {
    $("detectors").replaceChildren(
      ...this.view.rules.detectors.map((type, index) => {
        const found = matches.filter((match) => match.detector === index);
        const onpointerenter = () => this.#at === 0 && this.#outline(found);
        const onpointerleave = () => this.#outline(this.#frames[this.#at].matches);
        const attributes = { "data-detector": index % 4, onpointerenter, onpointerleave };
        return html("li", attributes, html("code", {}, type), plural(found.length, "match"));
      }),
    );
  }

  #outline(matches) {
    this.view.outline(
      "matches",
      matches.map((match) => match.cells),
    );
    this.view.element.querySelectorAll(".matches path").forEach((path, index) => {
      path.dataset.detector = matches[index].detector % 4;
    });
  }

  async #goTo(index) {
    const frame = this.#frames[index];
    if (!frame) return;
    if (index === this.#at + 1) {
      this.#outline([]);
      await (frame.step ? this.animator.step(frame.step) : this.animator.events(frame.events));
    }
    this.#at = index;
    this.view.show(frame.board);
    this.#outline(frame.matches);
    $("frame").textContent = frame.title;
    $("back").disabled = index === 0;
    $("forward").disabled = index === this.#frames.length - 1;
    const steps = this.#frames.map(({ step }) => step).filter(Boolean);
    const coming = steps.indexOf(this.#frames[index + 1]?.step);
    $("chain")
      .querySelectorAll("li")
      .forEach((item, i) => item.classList.toggle("coming", i === coming));
  }
}
