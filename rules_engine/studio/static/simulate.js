// The Simulate panel.

import { charts } from "./charts.js";
import { $, html, number, plural, say, toast } from "./dom.js";
import { recall, remember } from "./memory.js";
import { call } from "./rpc.js";
import { follow } from "./runs.js";

export class Simulate {
  #rules = null;
  #run = recall("run");

  constructor(bots) {
    this.bots = bots;
    $("cancel").onclick = () => call("studio.cancel", { run: this.#run }).catch(toast);
    $("simulation-form").onsubmit = (event) => {
      event.preventDefault();
      this.#watch(() => this.#start());
    };
  }

  setRules(rules) {
    const reloaded = !this.#rules && this.#run;
    const chosen = Boolean(rules.level) === Boolean(this.#rules?.level) ? this.#chosenBots() : [];
    this.#rules = rules;
    if (reloaded) this.#watch(() => {});
    const seats = Array.from({ length: rules.players }, (_, player) => {
      const select = html(
        "select",
        {},
        this.bots.map((bot) => new Option(bot)),
      );
      select.value = chosen[player] ?? (rules.level ? "greedy" : "random");
      return html("label", {}, rules.players > 1 ? `Player ${player + 1}` : "Bot", select);
    });
    $("simulation-bots").replaceChildren(...seats);
    this.#showAge();
  }

  #showAge() {
    $("charts").classList.toggle("outdated", recall("simulated") !== this.#rules.fingerprint);
  }

  #chosenBots() {
    return [...$("simulation-bots").querySelectorAll("select")].map((select) => select.value);
  }

  async #start() {
    const [games, { fingerprint }] = [$("game-count").valueAsNumber, this.#rules];
    const params = {
      rules: this.#rules.rules,
      games,
      seed: $("simulation-seed").value,
      bots: this.#chosenBots(),
    };
    ({ run: this.#run } = await call("studio.simulate", params));
    remember("run", this.#run);
    remember("simulated", fingerprint);
  }

  /** Follows this tab's run, once `start` has returned. */
  async #watch(start) {
    $("run").disabled = true;
    $("charts").replaceChildren();
    $("progress").value = 0;
    say($("simulation-message"), "Starting…");
    try {
      await start();
      $("cancel").disabled = false;
      await follow(this.#run, ({ summary, done }) => {
        if (summary) this.#show(summary, done);
        this.#showAge();
      });
    } catch (error) {
      say($("simulation-message"), error);
      if (error.type) remember("run", null); // the engine's word, and not a fetch that a reload cut off
    }
    [$("run").disabled, $("cancel").disabled] = [false, true];
  }

  #show(summary, done) {
    const { games, requested, partial, seconds, seed } = summary;
    const count = `${partial ? `${number(games)} of ` : ""}${plural(requested, "game")}`;
    const prefix = done && partial ? "Cancelled after " : "";
    say($("simulation-message"), `${prefix}${count} in ${seconds.toFixed(1)} s, with seed ${seed}`);
    $("progress").value = games / requested;
    if (games) $("charts").replaceChildren(...charts(summary));
  }
}
