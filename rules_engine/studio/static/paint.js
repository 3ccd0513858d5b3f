// The Paint panel: a level's layout, layers, portals and goals, written into the ruleset's text.

import { BoardView, EMPTY } from "./board.js";
import { $, say } from "./dom.js";
import { isIngredient, showGoals, showNumber } from "./level-form.js";
import { Palette, tileBrushes } from "./palette.js";
import { watchBoard } from "./pointer.js";
import { Queue } from "./queue.js";
import { applied, changesFrom, resized, withStandIns } from "./sketch.js";
import { Tuning } from "./tuning.js";

const DEPTHS = [1, 2, 3];

export class Paint {
  #queue = new Queue((error) => this.#refused(error), $("paint"));
  #palette = new Palette($("paint-palette"));
  #source;
  #rules = null;
  #sketch = null; // as it is drawn, which runs ahead of the text during a stroke
  #strokes = []; // each is a list of dabs, kept until it has been written
  #stroke = null;
  #entry = null; // of a portal that has no outlet yet
  #wanted; // a brush that is about to be on offer
  #tuning;

  constructor(source) {
    this.#source = source;
    watchBoard(
      $("paint-board"),
      () => this.view,
      (cell, erasing) => this.#dab(cell, erasing),
      () => this.#lift(),
    );
    $("paint-undo").onclick = () => this.#queue.add(() => source.undo());
    for (const tile of ["hole", "blocker", "ingredient"]) {
      $(`add-${tile}`).onclick = () => this.#write(() => ({}), tile);
    }
    $("size").onchange = () => this.#resize();
    $("paint-palette").onchange = () => this.#dropEntry();
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#dropEntry());
    $("layer-form").onsubmit = (event) => {
      event.preventDefault();
      this.#addLayer($("layer-name").value);
    };
    this.#tuning = new Tuning(source, () => this.#queue.add(() => {}));
  }

  setRules(rules) {
    this.#rules = rules;
    this.#draw();
    const layers = Object.keys(rules.sketch.layers).flatMap((layer) =>
      DEPTHS.map((depth) => ({
        id: `${layer} ${depth}`,
        name: `${layer} ${depth}`,
        face: `${layer} ${depth}`,
        layer,
        depth,
      })),
    );
    const portal = { id: "a portal", name: "portal", face: "portal", portal: true };
    this.#palette.offer([...tileBrushes(this.view), ...layers, portal], this.#wanted);
    this.#wanted = undefined;
    showGoals(
      rules,
      (changes) => this.#write(() => changes(this.#rules.sketch.level)),
      (index) => this.#bringDown(index),
    );
    showNumber($("width"), rules.width);
    showNumber($("height"), rules.height);
    this.#tuning.setRules(rules);
    $("paint-help").textContent =
      `⌫ takes a tile away, and then what is under it. ${rules.sketch.dealt ? "Empty cells are dealt when a game starts." : ""}`;
  }

  /** The text's level, with the strokes that are still on their way into it. */
  #draw() {
    const rules = this.#rules;
    this.#sketch = applied(rules, this.#strokes.flat());
    this.view = new BoardView($("paint-board"), {
      ...rules,
      tiles: withStandIns(rules),
      portals: this.#sketch.portals,
    });
    this.view.show(this.#sketch);
    this.view.outline("held", this.#entry ? [[this.#entry]] : []);
  }

  #dab(cell, erasing) {
    const { brush } = this.#palette;
    const dab = { cell, erasing, brush };
    if (brush.portal && !erasing) {
      if (this.#stroke) return;
      [dab.entry, this.#entry] = this.#entry ? [this.#entry, null] : [null, cell];
      say(
        $("paint-message"),
        this.#entry ? "Tiles leave here. Now choose where they come out." : "",
      );
    }
    if (!this.#stroke) this.#strokes.push((this.#stroke = []));
    this.#stroke.push(dab);
    this.#draw();
  }

  #dropEntry() {
    if (!this.#entry) return;
    this.#entry = null;
    say($("paint-message"));
    this.#draw();
  }

  #lift() {
    const stroke = this.#stroke;
    this.#stroke = null;
    this.#write(() => changesFrom(this.#rules, applied(this.#rules, stroke))).then(() => {
      this.#strokes = this.#strokes.filter((other) => other !== stroke);
      this.#draw();
    });
  }

  /** `changes()` is asked only when earlier ones are in the text. */
  #write(changes, tile = null) {
    return this.#queue.add(async () => {
      if (!(await this.#source.settled())) throw new Error("Mend the text first.");
      const values = changes();
      if (!Object.keys(values).length && !tile) return;
      const takeBrush = ({ symbol }) => (this.#wanted = symbol ?? this.#wanted);
      await this.#source.rewrite("studio.paint", { changes: values, tile }, takeBrush);
      say($("paint-message"));
    });
  }

  #refused(error) {
    const problems = error.problems?.map(({ key, message }) => `${key}: ${message}`).join("; ");
    say($("paint-message"), new Error(`Not changed. ${problems ?? error.message}`));
    this.#wanted = undefined;
    if ($("paint").contains(document.activeElement) && document.activeElement.matches("input")) {
      document.activeElement.blur(); // so that it shows the text's value again
    }
    this.setRules(this.#rules);
  }

  #resize() {
    const fields = [$("width"), $("height")];
    if (!fields.every((field) => field.reportValidity())) return;
    const [width, height] = fields.map((field) => field.valueAsNumber);
    this.#write(() => resized(this.#rules, width, height));
  }

  /** Makes a goal of that, with an ingredient on the board if there was none. */
  #bringDown(index) {
    if (!this.#rules.tiles.some(isIngredient)) this.#write(() => ({}), "ingredient");
    this.#write(() => {
      const { sketch, tiles, hidden_rows: top } = this.#rules;
      const { symbol } = tiles.findLast(isIngredient);
      const changes = { "level.goals": sketch.level.goals.with(index, { bring: symbol }) };
      if (sketch.grid.flat().includes(symbol)) return changes;
      const grid = structuredClone(sketch.grid);
      const row = grid.slice(top).find((cells) => cells.includes(EMPTY)) ?? [];
      const middle = row.indexOf(EMPTY, row.length >> 1);
      row[middle < 0 ? row.indexOf(EMPTY) : middle] = symbol;
      this.#wanted = symbol;
      return { ...changes, "board.layout": grid };
    });
  }

  #addLayer(name) {
    this.#write(() => {
      if (Object.hasOwn(this.#rules.sketch.layers, name))
        throw new Error(`There is a layer ${name} already.`);
      this.#wanted = `${name} 1`;
      $("layer-name").value = "";
      return { [`layers.${name}`]: this.#sketch.grid.map((row) => row.map(() => 0)) };
    });
  }
}
