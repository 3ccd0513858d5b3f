// The Tune button: one run at a time, whose figure stands only while the level is as it left it.

import { percent } from "./charts.js";
import { $, plural, say } from "./dom.js";
import { call } from "./rpc.js";
import { follow } from "./runs.js";

export class Tuning {
  #source;
  #editsMade;
  #wanted = null; // while it runs: whether it `isCancelled`, and its `run` once that has begun
  #told = null; // the rules that the message is about

  /** `editsMade()` waits until all that has been painted or typed is in the text. */
  constructor(source, editsMade) {
    [this.#source, this.#editsMade] = [source, editsMade];
    // The second half of a double click would cancel it.
    $("tune").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
    $("tune-form").onsubmit = (event) => {
      event.preventDefault();
      if (this.#wanted) this.#cancel();
      else this.#start();
    };
  }

  setRules(rules) {
    if (!this.#wanted && rules !== this.#told) say($("tune-message"));
  }

  #cancel() {
    this.#wanted.isCancelled = true;
    if (this.#wanted.run) call("studio.cancel", { run: this.#wanted.run });
  }

  async #start() {
    [this.#wanted, $("tune").textContent] = [{}, "Cancel"];
    say($("tune-message"), await this.#tune(this.#wanted).catch((error) => error));
    [this.#wanted, this.#told, $("tune").textContent] = [null, this.#source.rules, "Tune"];
  }

  async #tune(wanted) {
    await this.#editsMade();
    if (!(await this.#source.settled())) throw new Error("Mend the text first.");
    const { rules } = this.#source;
    const params = { rules: rules.rules, percent: $("pass-rate").valueAsNumber };
    ({ run: wanted.run } = await call("studio.tune", params));
    if (wanted.isCancelled) this.#cancel();
    const { tuned } = await follow(wanted.run, ({ summary }) => {
      say($("tune-message"), `The greedy bot has played ${plural(summary?.games ?? 0, "game")}…`);
    });
    if (!tuned || wanted.isCancelled) return "Cancelled.";
    if (tuned.value === null) throw new Error(tuned.why);
    if (rules !== this.#source.rules)
      throw new Error("The level changed while it was tuned. Tune it again.");
    await this.#source.rewrite("studio.paint", { changes: tuned.changes });
    const likely = tuned.rate_interval.map(percent).join(" to ");
    return `With ${plural(tuned.value, "move")} the bot passes ${percent(tuned.rate)} (${likely}).`;
  }
}
