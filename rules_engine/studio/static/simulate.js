// The Simulate panel.

import { charts } from "./charts.js";
import { $, html, number, plural, say, sleep, toast } from "./dom.js";
import { call } from "./rpc.js";

const POLL_PAUSE = 200;

export class Simulate {
  #rules = null;

  constructor(bots) {
    this.bots = bots;
    $("cancel").onclick = () => call("studio.cancel").catch(toast);
    $("simulation-form").onsubmit = async (event) => {
      event.preventDefault();
      this.#setRunning(true);
      await this.#run().catch((error) => say($("simulation-message"), error));
      this.#setRunning(false);
    };
  }

  setRules(rules) {
    this.#rules = rules;
    const chosen = this.#chosenBots();
    const seats = Array.from({ length: rules.players }, (_, player) => {
      const select = html(
        "select",
        {},
        this.bots.map((bot) => new Option(bot)),
      );
      select.value = chosen[player] ?? "random";
      return html("label", {}, rules.players > 1 ? `Player ${player + 1}` : "Bot", select);
    });
    $("simulation-bots").replaceChildren(...seats);
    $("charts").classList.add("outdated");
  }

  #chosenBots() {
    return [...$("simulation-bots").querySelectorAll("select")].map((select) => select.value);
  }

  #setRunning(running) {
    $("run").disabled = running;
    $("cancel").disabled = !running;
  }

  async #run() {
    const rules = this.#rules;
    if (!rules) throw new Error("Mend the ruleset first.");
    const games = $("game-count").valueAsNumber;
    const seed = $("simulation-seed").value ? $("simulation-seed").valueAsNumber : null;
    $("charts").replaceChildren();
    $("progress").value = 0;
    say($("simulation-message"), "Starting…");
    await call("studio.simulate", { rules: rules.rules, games, seed, bots: this.#chosenBots() });
    for (let done = false; !done;) {
      await sleep(POLL_PAUSE);
      const progress = await call("studio.progress");
      done = progress.done;
      if (progress.summary) this.#show(progress.summary, done);
      $("charts").classList.toggle("outdated", rules !== this.#rules);
    }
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
