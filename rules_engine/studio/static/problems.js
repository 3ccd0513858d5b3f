// What is wrong with the ruleset's text, and how its examples fare.

import { $, html, plural, say } from "./dom.js";
import { call } from "./rpc.js";

export class Problems {
  #editor;
  #isOwnFile;
  #onAccept;

  constructor(editor, { isOwnFile, onAccept }) {
    this.#editor = editor;
    this.#isOwnFile = isOwnFile;
    this.#onAccept = onAccept;
  }

  showError(error) {
    const problems = error.problems ?? [{ message: error.message }];
    this.#show(problems, plural(problems.length, "problem"));
  }

  async runExamples({ rules }) {
    const { total, failed, problems } = await call("studio.verdicts", { rules });
    const examples = plural(total, "example");
    if (failed) this.#show(problems, `${failed} of ${examples} failed`);
    else this.#show([], total ? `Loaded · ${examples} passed` : "Loaded");
  }

  #show(problems, verdict) {
    this.#editor.mark(problems.filter((problem) => this.#isHere(problem)));
    $("problems").replaceChildren(...problems.map((problem) => this.#item(problem)));
    say($("verdict"), problems.length ? new Error(verdict) : verdict);
    $("problem-count").textContent = problems.length;
    $("problem-count").hidden = !problems.length;
  }

  #item(problem) {
    const { file, line, key, message, accept } = problem;
    const here = this.#isHere(problem);
    const place = here ? `Line ${line}` : [file, line].filter(Boolean).join(":");
    const onclick = () => here && this.#editor.goTo(line);
    const text = key ? `${key}: ${message}` : message;
    const acceptance = {
      class: "accept",
      title: "Expect what it gives now",
      onclick: () => this.#onAccept(accept),
    };
    return html(
      "li",
      {},
      html("button", { onclick }, place && html("b", {}, place), text),
      Number.isInteger(accept) && html("button", acceptance, "Accept"),
    );
  }

  #isHere({ file, line }) {
    return line && this.#isOwnFile(file);
  }
}
