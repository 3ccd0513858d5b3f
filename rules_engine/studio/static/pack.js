// The Pack panel: a folder's levels with their pass rates, to open, add, reorder and generate.

import { percent } from "./charts.js";
import { $, html, plural, say } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Queue } from "./queue.js";
import { call } from "./rpc.js";
import { follow } from "./runs.js";

export class Pack {
  #queue = new Queue((error) => say($("pack-message"), error), $("pack"));
  #source;
  #showTab;
  #isRating = false;
  #making = recall("making", ""); // a run, which goes on whichever level is opened

  constructor(source, showTab) {
    [this.#source, this.#showTab] = [source, showTab];
    $("pack-tab").hidden = false;
    $("add-level").onclick = () => this.#change("studio.add_level", {}, "paint");
    $("what-to-make").onchange = () => this.#showForm();
    $("stop-making").onclick = () => call("studio.cancel", { run: this.#making });
    $("generate-form").onsubmit = (event) => {
      event.preventDefault();
      this.#make(() => this.#order());
    };
    if (this.#making) this.#make(() => {});
  }

  /** Lists the levels as they are on disk, and has any new ones played. */
  async refresh() {
    const levels = await this.#list();
    if (this.#isRating || !levels.some((each) => each.level && each.rate === null)) return;
    this.#isRating = true;
    try {
      let listed;
      await follow((await call("studio.rate")).run, ({ rated }) => {
        if (rated !== listed) this.#list();
        listed = rated;
      });
    } finally {
      this.#isRating = false;
    }
  }

  /** The form starts from what the open level is. */
  setRules({ sketch: { level } }) {
    const when = level?.goals.length === 1 && level.goals[0].when;
    $("what-to-make").value = level && !when ? "levels" : "puzzles";
    if (when) [$("puzzle-goal").value, $("puzzle-moves").value] = [when, level.moves];
    this.#showForm();
  }

  #showForm() {
    for (const fields of $("generate-form").querySelectorAll("fieldset")) {
      fields.disabled = fields.hidden = fields.name !== $("what-to-make").value;
    }
  }

  async #list() {
    const { levels } = await call("studio.levels");
    $("levels").replaceChildren(...levels.map((each, index) => this.#row(each, index, levels)));
    return levels;
  }

  #row({ file, name, open, level, rate, error }, index, { length }) {
    const mover = (by, face, label) => {
      const onclick = () => this.#change("studio.move_level", { file, by }, "pack");
      const button = html("button", { onclick, "aria-label": `Move ${name} ${label}` }, face);
      button.disabled = index + by < 0 || index + by >= length;
      return button;
    };
    const onclick = () => this.#change("studio.open_level", { file }, "play");
    const budget = level?.moves && plural(level.moves, "move");
    const note = html("small", { class: error ? "bad" : "" }, error ?? budget);
    const bar = html("i", {});
    bar.style.width = percent(rate ?? 0);
    const figure = !level || error ? "" : rate === null ? "…" : `${Math.round(100 * rate)}%`;
    return html(
      "li",
      { "aria-current": open },
      html("button", { onclick, title: file, class: "level" }, html("b", {}, name), note),
      html("output", { title: "How often the greedy bot passes" }, figure, html("div", {}, bar)),
      mover(-1, "↑", "earlier"),
      mover(1, "↓", "later"),
    );
  }

  /** Where another file is then open, the page starts afresh on it. */
  #change(method, params, tab) {
    return this.#queue.add(async () => {
      await this.#saveFirst();
      await call(method, params);
      remember("tab", tab, "");
      const { subject } = await call("studio.about");
      if (subject !== this.#source.subject) return location.reload();
      say($("pack-message"));
      this.#showTab(tab);
    });
  }

  async #saveFirst() {
    const source = this.#source;
    if (source.dirty && confirm("Save the open level first?")) await source.save();
    if (source.dirty) throw new Error("The open level has edits that are not saved.");
  }

  async #order() {
    await this.#saveFirst();
    const number = (id) => $(id).valueAsNumber;
    const what =
      $("what-to-make").value === "levels"
        ? { percents: [number("first-rate"), number("last-rate")] }
        : {
            moves: number("puzzle-moves"),
            goal: $("puzzle-goal").value,
            unique: $("unique").checked,
          };
    ({ run: this.#making } = await call("studio.generate", { count: number("how-many"), ...what }));
    remember("making", this.#making, "");
  }

  async #make(start) {
    $("generate").disabled = true;
    try {
      await start();
      $("stop-making").disabled = false;
      const { made, shortfall } = await follow(this.#making, (progress) =>
        say($("pack-message"), `Made ${progress.made ?? 0} so far…`),
      );
      say($("pack-message"), shortfall ? new Error(shortfall) : `Added ${made} to the pack.`);
      remember("making", null, "");
    } catch (error) {
      say($("pack-message"), error);
      if (error.type) remember("making", null, "");
    }
    [$("generate").disabled, $("stop-making").disabled] = [false, true];
    await this.refresh();
  }
}
