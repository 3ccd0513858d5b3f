// The Inspect panel: paint a board, see what matches, and step through its chain.

import { Animator } from "./animate.js";
import { BoardView, EMPTY } from "./board.js";
import { chainSummary } from "./chain.js";
import { $, html, plural, say } from "./dom.js";
import { framesOf } from "./frames.js";
import { watchBoard } from "./pointer.js";
import { Queue } from "./queue.js";
import { call } from "./rpc.js";
import { swatch } from "./tiles.js";

const SEED = 0; // the one that examples use

export class Inspect {
  #queue = new Queue((error) => say($("inspect-message"), error), $("inspect"));
  #painted = null;
  #given = null; // the board as it came, since a link also holds pieces and a goal
  #unread = null; // what was typed while other work was ahead of it
  #frames = [];
  #at = 0;
  #brush;

  constructor({ onPlay, onExample }) {
    $("back").onclick = () => this.#act(() => this.#goTo(this.#at - 1));
    $("forward").onclick = () => this.#act(() => this.#goTo(this.#at + 1));
    $("clear-board").onclick = () => this.open(null);
    $("to-play").onclick = () => this.#act(() => onPlay(this.#given ?? this.#painted.grid));
    $("board-text").oninput = ({ target }) => {
      this.#unread = target.value;
      this.#act(() => this.#readTyped());
    };
    $("examples").onchange = ({ target }) => {
      this.open(this.view.rules.examples[target.value].board);
      target.selectedIndex = 0;
    };
    $("example-form").onsubmit = (event) => {
      event.preventDefault();
      this.#act(async () => {
        await onExample(this.#painted.grid, $("example-name").value.trim());
        $("example-name").value = "";
      });
    };
  }

  setRules(rules, { afresh, restarted }) {
    return this.#act(async () => {
      const kept = afresh && !restarted ? null : this.#painted?.grid;
      this.#build(rules);
      const fits = (board) =>
        call("studio.board", { rules: rules.rules, board }).then(
          () => board,
          () => null,
        );
      await this.#open((kept && (await fits(kept))) ?? rules.examples[0]?.board ?? null);
    });
  }

  /** Shows board text or a grid; with null, the ruleset's own layout. */
  open(board) {
    return this.#act(() => this.#open(board));
  }

  #act(task) {
    this.animator?.hurry();
    return this.#queue.add(task);
  }

  #build(rules) {
    this.view = new BoardView($("inspect-board"), rules);
    this.animator = new Animator(this.view, () => this.#queue.crowded);
    const paint = (cell) => this.#act(() => this.#paint(cell, this.#brush));
    const alternate = (cell) => this.#act(() => this.#paint(cell, EMPTY));
    watchBoard(this.view, { press: paint, drag: paint, alternate });

    const brushes = [...rules.tiles, { symbol: EMPTY, name: "empty" }];
    if (!brushes.some(({ symbol }) => symbol === this.#brush)) this.#brush = brushes[0].symbol;
    $("palette").replaceChildren(
      ...brushes.map(({ symbol, name, hole }) => {
        const onchange = () => (this.#brush = symbol);
        const radio = html("input", { type: "radio", name: "brush", "aria-label": name, onchange });
        radio.checked = symbol === this.#brush;
        const face = symbol === EMPTY ? "⌫" : hole ? symbol : swatch(this.view.paint, [symbol]);
        return html("label", { title: `${name} (${symbol})` }, radio, face);
      }),
    );
    const examples = rules.examples.map(({ name }, index) => new Option(name, index));
    $("examples").replaceChildren(new Option("Open an example…", ""), ...examples);
    $("examples").hidden = !examples.length;
    $("to-play").disabled = !rules.playable;
  }

  /** Painting on a later frame carries on from the board as it is shown. */
  async #paint([x, y], symbol) {
    const board = structuredClone(this.#frames[this.#at].board);
    board.grid[y][x] = symbol;
    this.#frames = [{ title: "As painted", board, matches: [] }];
    await this.#goTo(0);
    await this.#open(board.grid);
  }

  async #open(board) {
    try {
      await this.#read(board);
    } finally {
      const area = $("board-text");
      area.value = this.#unread ?? this.#painted.board.join("\n");
      area.scrollTop = area.scrollHeight;
    }
  }

  async #readTyped() {
    const text = this.#unread;
    this.#unread = null;
    if (text !== null) await this.#read(text.trim() ? text : null);
  }

  async #read(source) {
    const { rules } = this.view.rules;
    this.#painted = await call("studio.board", { rules, board: source });
    this.#given = source;
    say($("inspect-message"));
    let [matches, turn] = [[], null];
    try {
      ({ matches } = await call("detect", { rules, board: this.#painted.grid }));
      turn = await call("resolve", { rules, board: this.#painted.grid, seed: SEED });
    } catch (error) {
      say($("inspect-message"), error); // an endless chain, say; the board can still be painted
    }
    this.#frames = framesOf(this.#painted, matches, turn);
    this.#listDetectors(matches);
    const showStep = (index) => this.#act(() => this.#goTo(this.#frameBefore(turn.steps[index])));
    $("chain").replaceChildren(...(turn ? chainSummary("Chain", turn, showStep) : []));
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
