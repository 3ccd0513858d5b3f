// The ruleset's text: loading it as it changes, and keeping it in step with the file.

import { $, html, plural, say, toast } from "./dom.js";
import { Editor } from "./editor.js";
import { Queue } from "./queue.js";
import { call, close } from "./rpc.js";

const TYPING_PAUSE = 250;

export class Source {
  #editor = new Editor(() => this.#edited());
  #loads = new Queue(toast, $("source"));
  #disk = new Queue(toast); // so that a poll never mistakes our save for a change
  #name = "";
  #saved = { text: "" }; // and, for a file, its version
  #newer = null; // what is on disk, while it conflicts with unsaved edits
  #unreadable = "";
  #tried = null;
  #run = null;
  #timer;

  /** `onRules` gets each version that loads, and whether it follows on from the last. */
  constructor(file, onRules) {
    this.file = file;
    this.onRules = onRules;
    this.rules = null;
    $("save").textContent = file ? "Save" : "Download";
    $("save").onclick = () => this.save();
    $("keep-mine").onclick = () => this.#download();
    $("take-theirs").onclick = () => this.#adopt(this.#newer);
    addEventListener("beforeunload", (event) => this.dirty && event.preventDefault());
    addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.save();
    });
  }

  get dirty() {
    return this.#editor.text !== this.#saved.text;
  }

  get #format() {
    return /\.ya?ml$/i.test(this.#name) ? "yaml" : "toml";
  }

  open(name, saved) {
    this.#name = name.split(/[\\/]/).at(-1);
    this.#saved = saved;
    $("file").textContent = this.#name;
    this.#editor.open(saved.text);
    this.#showSaved();
    return this.#load({ afresh: true });
  }

  /** Looks for a change on disk, and for a restart of the studio. */
  poll() {
    return this.#disk.add(async () => {
      const { version } = this.#newer ?? this.#saved;
      const news = await call("studio.poll", { version }).catch(() => null);
      $("offline").hidden = Boolean(news);
      if (!news) return;
      const restarted = this.#run && this.#run !== news.run;
      this.#run = news.run;
      this.#unreadable = news.unreadable ?? "";
      if (news.version) this.#changedOnDisk(news);
      if (restarted && this.#name) this.#load({ afresh: true, restarted });
      this.#showSaved();
    });
  }

  save() {
    if (!this.file) return this.#download();
    return this.#disk.add(async () => {
      const { text } = this.#editor;
      const { version } = await call("studio.write", { text, version: this.#saved.version });
      this.#saved = { text, version };
      this.#showSaved();
    });
  }

  async addExample(board, name) {
    const before = this.#editor.text;
    const params = { text: before, format: this.#format, board, name };
    const { text } = await call("studio.add_example", params);
    if (this.#editor.text !== before) throw new Error("The text changed meanwhile. Try again.");
    this.#editor.replace(text);
    this.#editor.goTo(text.split("\n").length);
    this.#showSaved();
    toast("Added to the examples.");
    await Promise.all([this.#load(), this.file && this.save()]);
  }

  #changedOnDisk(news) {
    if (!this.#name) this.open(this.file, news);
    else if (news.version === this.#saved.version) this.#newer = null;
    else if (this.dirty && news.text !== this.#editor.text) this.#newer = news;
    else this.#adopt(news);
  }

  #adopt(saved) {
    this.#saved = saved;
    this.#newer = null;
    this.#editor.replace(saved.text);
    this.#showSaved();
    this.#load();
  }

  #edited() {
    this.#showSaved();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#load(), TYPING_PAUSE);
  }

  #load({ afresh = false, restarted = false } = {}) {
    return this.#loads.add(async () => {
      const { text } = this.#editor;
      if (text === this.#tried && !afresh) return;
      this.#tried = text;
      let loaded = false;
      try {
        const previous = restarted ? null : this.rules;
        this.rules = await call("studio.open", { text, format: this.#format });
        loaded = true;
        await this.onRules(this.rules, { afresh, restarted });
        close(previous?.rules);
        await this.#runExamples(this.rules);
      } catch (error) {
        const problems = error.problems ?? [{ message: error.message }];
        this.#report(problems, plural(problems.length, "problem"));
      }
      $("stale").hidden = loaded || !this.rules;
    });
  }

  async #runExamples({ rules }) {
    const { total, failed, problems } = await call("studio.verdicts", { rules });
    const examples = plural(total, "example");
    if (failed) this.#report(problems, `${failed} of ${examples} failed`);
    else this.#report([], total ? `Loaded · ${examples} passed` : "Loaded");
  }

  #report(problems, verdict) {
    const ownFile = this.file ?? `untitled.${this.#format}`;
    const isHere = (problem) => problem.line && problem.file === ownFile;
    const item = (problem) => {
      const { file, line, key, message } = problem;
      const place = isHere(problem) ? `Line ${line}` : [file, line].filter(Boolean).join(":");
      const onclick = () => isHere(problem) && this.#editor.goTo(line);
      const text = key ? `${key}: ${message}` : message;
      return html("li", {}, html("button", { onclick }, place && html("b", {}, place), text));
    };
    this.#editor.mark(problems.filter(isHere));
    $("problems").replaceChildren(...problems.map(item));
    say($("verdict"), problems.length ? new Error(verdict) : verdict);
    $("problem-count").textContent = problems.length;
    $("problem-count").hidden = !problems.length;
  }

  #showSaved() {
    const state = this.dirty ? "Edited" : this.file ? "Saved" : "A copy";
    say($("saved"), this.#unreadable ? new Error(this.#unreadable) : state);
    $("save").classList.toggle("primary", this.dirty);
    $("conflict").hidden = !this.#newer;
  }

  #download() {
    const { text } = this.#editor;
    const href = URL.createObjectURL(new Blob([text]));
    html("a", { href, download: this.#name }).click();
    URL.revokeObjectURL(href);
    if (!this.file) this.#saved = { text };
    this.#showSaved();
  }
}
