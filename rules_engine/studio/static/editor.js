// A transparent textarea over a coloured copy of its text, so typing and undo are the browser's.

import { $, html } from "./dom.js";
import { colour, splitLines } from "./syntax.js";

export class Editor {
  #area = $("text");
  #rows = $("lines");
  #drawn = [];

  constructor(onInput) {
    this.#area.addEventListener("input", () => {
      this.#draw();
      onInput();
    });
    // Typing scrolls the textarea before the sheet under it has grown. Pass that on.
    this.#area.addEventListener("scroll", () => {
      $("editor").scrollBy(this.#area.scrollLeft, this.#area.scrollTop);
      this.#area.scrollTo(0, 0);
    });
    // The list of problems takes room as it grows, and must not cover the line being typed.
    new ResizeObserver(() => {
      if (document.activeElement !== this.#area) return;
      const line = this.text.slice(0, this.#area.selectionEnd).split("\n").length;
      this.#rows.children[line - 1].scrollIntoView({ block: "nearest" });
    }).observe($("editor"));
  }

  get text() {
    return this.#area.value;
  }

  /** Starts afresh, with no undo history. */
  open(text) {
    this.#area.value = text;
    this.#draw();
    $("editor").scrollTo(0, 0);
  }

  /** Changes the text as one edit, which Ctrl+Z takes back. */
  replace(text) {
    if (text === this.text) return;
    const [start, oldEnd, newEnd] = difference(this.text, text);
    const focused = document.activeElement;
    this.#area.focus({ preventScroll: true });
    if (document.activeElement === this.#area) {
      this.#area.setSelectionRange(start, oldEnd);
      document.execCommand("insertText", false, text.slice(start, newEnd));
      focused.focus({ preventScroll: true });
    }
    if (this.text !== text) this.#area.value = text; // a hidden textarea takes no commands
    this.#draw();
  }

  /** Marks each problem that has a line, with its message. */
  mark(problems) {
    for (const row of this.#rows.querySelectorAll("[data-problem]")) delete row.dataset.problem;
    for (const { line, message } of problems.toReversed()) {
      this.#rows.children[line - 1]?.setAttribute("data-problem", message);
    }
  }

  goTo(line) {
    const lines = this.text.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    this.#area.focus({ preventScroll: true });
    this.#area.setSelectionRange(end, end);
    this.#rows.children[lines.length - 1].scrollIntoView({ block: "center", inline: "start" });
  }

  #draw() {
    const lines = splitLines(this.text);
    const same = (a, b) => a.text === b.text && a.inString === b.inString;
    const [start, oldEnd, newEnd] = difference(this.#drawn, lines, same);
    const rows = [...this.#rows.children];
    const fresh = document.createDocumentFragment();
    for (const line of lines.slice(start, newEnd)) fresh.append(html("div", {}, colour(line)));
    for (const row of rows.slice(start, oldEnd)) row.remove();
    this.#rows.insertBefore(fresh, rows[oldEnd] ?? null);
    this.#drawn = lines;
  }
}

/** Where two sequences start to differ, and where the difference ends in each. */
function difference(old, fresh, same = Object.is) {
  let [start, oldEnd, newEnd] = [0, old.length, fresh.length];
  while (start < Math.min(oldEnd, newEnd) && same(old[start], fresh[start])) start++;
  while (start < Math.min(oldEnd, newEnd) && same(old[oldEnd - 1], fresh[newEnd - 1])) {
    oldEnd--;
    newEnd--;
  }
  return [start, oldEnd, newEnd];
}
