// The ruleset's text: loading it as it changes, and keeping it in step with the file.

import { $, download, say, toast } from "./dom.js";
import { Editor } from "./editor.js";
import { keyOf } from "./keys.js";
import { recall, remember } from "./memory.js";
import { Problems } from "./problems.js";
import { Queue } from "./queue.js";
import { call, close } from "./rpc.js";

const TYPING_PAUSE = 250;

export class Source {
  #editor = new Editor(() => this.#edited());
  #problems = new Problems(this.#editor, {
    isOwnFile: (file) => file === (this.file ?? `untitled.${this.#format}`),
    onAccept: (index) => this.rewrite("studio.accept", { index }),
  });
  #loads = new Queue(toast, $("source"));
  #disk = new Queue(toast); // so that a poll never mistakes our save for a change
  #name = "";
  #saved = { text: "" }; // and, for a file, its version
  #newer = null; // what is on disk, while it conflicts with unsaved edits
  #unreadable = "";
  #tried = null;
  #run = null;
  #parents = null;
  #restarted = false; // since the last good load, so that its handles mean nothing
  #good = false;
  #timer;

  /** `onRules` gets each version that loads, and whether it follows on from the last. */
  constructor({ file, subject }, onRules) {
    this.file = file;
    this.subject = subject;
    this.onRules = onRules;
    this.rules = null;
    for (const button of [$("save"), $("paint-save")]) {
      button.textContent = file ? "Save" : "Download";
      button.onclick = () => this.save();
    }
    $("keep-mine").onclick = () => this.#download();
    $("keep-old").onclick = () => this.#download();
    $("open-other").onclick = () => location.reload();
    $("take-theirs").onclick = () => this.#adopt(this.#newer);
    addEventListener("beforeunload", (event) => this.dirty && event.preventDefault());
    addEventListener("keydown", (event) => {
      if (keyOf(event) !== "s" || !(event.ctrlKey || event.metaKey)) return;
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
    this.#show(name, saved);
    return this.#load({ afresh: true, again: true });
  }

  /** Takes up what this tab had before a reload, and says whether there was anything. */
  restore() {
    const draft = recall("draft");
    if (!draft) return false;
    this.#show(draft.name, draft.saved);
    this.#editor.replace(draft.text);
    this.#showSaved();
    this.#load();
    return true;
  }

  /** Looks for a change on disk, and for a restart of the studio. */
  poll() {
    return this.#disk.add(async () => {
      const { version } = this.#newer ?? this.#saved;
      const news = await call("studio.poll", { version }).catch((error) => error);
      $("locked").hidden = !news.locked;
      $("offline").hidden = Boolean(news.run || news.locked);
      if (!news.run) return;
      $("other").hidden = news.subject === this.subject;
      if (news.subject !== this.subject) return this.#leaveFor(news.subject);
      const restarted = this.#run && this.#run !== news.run;
      const inherited = this.#parents !== null && this.#parents !== news.parents;
      [this.#run, this.#parents] = [news.run, news.parents];
      this.#unreadable = news.unreadable ?? "";
      if (news.version) this.#changedOnDisk(news);
      this.#restarted ||= restarted;
      if ((restarted || inherited) && this.#name) this.#load({ again: true });
      this.#showSaved();
    });
  }

  save() {
    if (!this.file) return this.#download();
    return this.#disk.add(async () => {
      const { text } = this.#editor;
      const params = { text, version: this.#saved.version, subject: this.subject };
      const { version } = await call("studio.write", params);
      this.#saved = { text, version };
      this.#showSaved();
    });
  }

  /** Has the studio make the next version of the text, as one edit that can be undone. */
  async rewrite(method, params, onReply = () => {}) {
    const before = this.#editor.text;
    const { text, ...rest } = await call(method, { text: before, format: this.#format, ...params });
    if (this.#editor.text !== before) throw new Error("The text changed meanwhile. Try again.");
    onReply(rest);
    this.#editor.replace(text);
    this.#showSaved();
    await this.#load();
  }

  async addExample(example) {
    await this.rewrite("studio.add_example", example);
    this.#editor.reveal(this.#editor.text.split("\n").length);
    toast("Added to the examples.");
    if (this.file) await this.save();
  }

  /** Whether the text loads, once `onRules` has had it. */
  async settled() {
    await this.#load();
    return this.#good;
  }

  undo() {
    this.#editor.travel(-1);
    return this.#load();
  }

  publish() {
    const { subject } = this;
    return call("studio.publish", {
      text: this.#editor.text,
      format: this.#format,
      name: this.#name,
      subject,
    });
  }

  #show(name, saved) {
    this.#name = name.split(/[\\/]/).at(-1);
    this.#saved = saved;
    $("file").textContent = this.#name;
    this.#editor.open(saved.text);
    this.#showSaved();
  }

  /** The studio was started again on something else. */
  #leaveFor(subject) {
    if (!this.dirty) return location.reload();
    $("other-text").textContent =
      `The studio now edits ${subject}, so your edits to ${this.#name} cannot be saved.`;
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

  #load({ afresh = false, again = false } = {}) {
    return this.#loads.add(async () => {
      const { text } = this.#editor;
      if (text === this.#tried && !again) return;
      this.#tried = text;
      const restarted = this.#restarted;
      this.#good = false;
      try {
        const previous = restarted ? null : this.rules;
        this.rules = await call("studio.open", { text, format: this.#format });
        this.#good = true;
        $("stale").hidden = true;
        if (restarted) this.#restarted = false;
        await this.onRules(this.rules, { afresh, restarted });
        close(previous?.rules);
        await this.#problems.runExamples(this.rules);
      } catch (error) {
        this.#problems.showError(error);
      }
      $("stale").hidden = this.#good || !this.rules;
    });
  }

  #showSaved() {
    const state = this.dirty ? "Edited" : this.file ? "Saved" : "A copy";
    say($("saved"), this.#unreadable ? new Error(this.#unreadable) : state);
    for (const id of ["save", "paint-save"]) $(id).classList.toggle("primary", this.dirty);
    $("conflict").hidden = !this.#newer;
    if (this.#name)
      remember("draft", { name: this.#name, saved: this.#saved, text: this.#editor.text });
  }

  #download() {
    const { text } = this.#editor;
    download(this.#name, text);
    if (!this.file) this.#saved = { text };
    this.#showSaved();
  }
}
