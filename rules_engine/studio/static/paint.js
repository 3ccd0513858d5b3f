// The Paint panel: a level's layout, layers, portals and goals, written into the ruleset's text.

import { BoardView } from "./board.js";
import { percent } from "./charts.js";
import { $, plural, say } from "./dom.js";
import { showGoals } from "./level-form.js";
import { Palette, tileBrushes } from "./palette.js";
import { watchBoard } from "./pointer.js";
import { Queue } from "./queue.js";
import { call } from "./rpc.js";
import { follow } from "./runs.js";
import { applied, changesFrom, withStandIns } from "./sketch.js";

const DEPTHS = [1, 2, 3];
const NEW_TILES = {
  hole: ["_~^", { hole: true }],
  blocker: ["#%&@=", { color: "#8089a8", matches: false, fixed: true }],
};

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
  #tuning = null;

  constructor(source) {
    this.#source = source;
    watchBoard(
      $("paint-board"),
      () => this.view,
      (cell, erasing) => this.#dab(cell, erasing),
      () => this.#lift(),
    );
    $("paint-undo").onclick = () => this.#queue.add(() => source.undo());
    $("add-hole").onclick = () => this.#addTile("hole");
    $("add-blocker").onclick = () => this.#addTile("blocker");
    $("layer-form").onsubmit = (event) => {
      event.preventDefault();
      this.#addLayer($("layer-name").value);
    };
    $("tune-form").onsubmit = (event) => {
      event.preventDefault();
      if (this.#tuning) call("studio.cancel", { run: this.#tuning });
      else this.#tune().catch((error) => say($("tune-message"), error));
    };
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
    showGoals(rules, (changes) => this.#write(() => changes(this.#rules.sketch.level)));
    $("paint-help").textContent =
      `The right button erases. ${rules.sketch.dealt ? "Empty cells are dealt when a game starts." : ""}`;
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

  #lift() {
    const stroke = this.#stroke;
    this.#stroke = null;
    this.#write(() => changesFrom(this.#rules, applied(this.#rules, stroke))).then(() => {
      this.#strokes = this.#strokes.filter((other) => other !== stroke);
      this.#draw();
    });
  }

  /** `changes()` is asked only when earlier ones are in the text. */
  #write(changes) {
    return this.#queue.add(async () => {
      if (!(await this.#source.settled())) throw new Error("Mend the text first.");
      const values = changes();
      if (!Object.keys(values).length) return;
      await this.#source.rewrite("studio.paint", { changes: values });
      say($("paint-message"));
    });
  }

  #refused(error) {
    const problems = error.problems?.map(({ key, message }) => `${key}: ${message}`).join("; ");
    say($("paint-message"), new Error(`Not changed. ${problems ?? error.message}`));
    this.#wanted = undefined;
    this.setRules(this.#rules);
  }

  #addTile(name) {
    const [symbols, tile] = NEW_TILES[name];
    this.#write(() => {
      this.#wanted = [...symbols].find((free) =>
        this.#rules.tiles.every(({ symbol }) => !symbol.includes(free)),
      );
      if (!this.#wanted)
        throw new Error(`No symbol is free for another ${name}, so add it in the text.`);
      return { [`tiles.${this.#wanted}`]: { name, ...tile } };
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

  async #tune() {
    const rules = this.#rules;
    ({ run: this.#tuning } = await call("studio.tune", {
      rules: rules.rules,
      percent: $("pass-rate").valueAsNumber,
    }));
    $("tune").textContent = "Cancel";
    const { tuned } = await follow(this.#tuning, ({ summary }) => {
      say($("tune-message"), `The greedy bot has played ${plural(summary?.games ?? 0, "game")}…`);
    }).finally(() => ([this.#tuning, $("tune").textContent] = [null, "Tune"]));
    if (!tuned) return say($("tune-message"), "Cancelled.");
    if (tuned.value === null) throw new Error(tuned.why);
    if (rules !== this.#rules)
      throw new Error("The level changed while it was tuned. Tune it again.");
    await this.#source.rewrite("studio.paint", { changes: tuned.changes });
    const likely = tuned.rate_interval.map(percent).join(" to ");
    say(
      $("tune-message"),
      `With ${plural(tuned.value, "move")} the bot passes ${percent(tuned.rate)} (${likely}).`,
    );
  }
}
