// A transparent textarea over a coloured copy of its text, so typing is the browser's.
// Undo is our own: the browser's cannot record a change while the textarea is hidden.

import { $, html } from "./dom.js";
import { keyOf } from "./keys.js";
import { colour, splitLines } from "./syntax.js";

const SAME_EDIT_WITHIN = 800;
const MOST_UNDOS = 500;

export const FIELDS = "textarea, input:not([type=radio])"; // each has its own undo

/** -1 for the keys that undo, and 1 for those that redo. */
export function undoStep(event) {
  const isCommand = !event.altKey && (event.ctrlKey || event.metaKey);
  return isCommand && { z: event.shiftKey ? 1 : -1, y: 1 }[keyOf(event)];
}

export class Editor {
  #area = $("text");
  #rows = $("lines");
  #drawn = [];
  #versions = [""];
  #at = 0;
  #typed = null; // how and when the latest version was typed, if it was
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    this.#area.addEventListener("input", ({ inputType, data, timeStamp }) => {
      const goesOn =
        this.#typed?.inputType === inputType &&
        timeStamp - this.#typed.timeStamp < SAME_EDIT_WITHIN;
      const isKey = (data ?? "").length < 2 && !/Paste|Drop|Cut/.test(inputType);
      this.#record(Boolean(this.#typed) && goesOn && isKey);
      this.#typed = isKey ? { inputType, timeStamp } : null;
      onChange();
    });
    this.#area.addEventListener("beforeinput", (event) => {
      const step = { historyUndo: -1, historyRedo: 1 }[event.inputType];
      if (!step) return;
      event.preventDefault();
      this.travel(step);
    });
    addEventListener("keydown", (event) => {
      const step = undoStep(event);
      if (!step || (event.target !== this.#area && event.target.matches(FIELDS))) return;
      event.preventDefault();
      this.travel(step);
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
    [this.#versions, this.#at, this.#typed] = [[text], 0, null];
    this.#draw();
    $("editor").scrollTo(0, 0);
  }

  /** Changes the text as one edit, which Ctrl+Z takes back. */
  replace(text) {
    if (text === this.text) return;
    this.#put(text);
    this.#record(false);
  }

  /** Undoes with -1, and redoes with 1. */
  travel(step) {
    if (this.#versions[this.#at + step] === undefined) return;
    this.#at += step;
    this.#put(this.#versions[this.#at]);
    this.#draw();
    this.#onChange();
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
    this.reveal(lines.length);
  }

  reveal(line) {
    this.#rows.children[line - 1].scrollIntoView({ block: "center", inline: "start" });
  }

  #put(text) {
    const [start, oldEnd, newEnd] = difference(this.text, text);
    this.#area.setRangeText(text.slice(start, newEnd), start, oldEnd, "end");
    this.#typed = null;
  }

  #record(inPlace) {
    const earlier = this.#versions.slice(0, this.#at + (inPlace ? 0 : 1));
    this.#versions = [...earlier.slice(-MOST_UNDOS), this.text];
    this.#at = this.#versions.length - 1;
    this.#draw();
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
