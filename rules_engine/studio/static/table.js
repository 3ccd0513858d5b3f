// The boards of a game: one that all share, or one for each player.

import { Animator } from "./animate.js";
import { BoardView } from "./board.js";
import { number } from "./dom.js";

export class Table {
  #figures;

  /** `element` holds one figure, which is copied for any further board. */
  constructor(element, rules, hurried) {
    const first = element.firstElementChild;
    this.#figures = Array.from({ length: rules.boards }, (_, i) =>
      i ? first.cloneNode(true) : first,
    );
    element.replaceChildren(...this.#figures);
    this.rules = rules;
    this.views = this.#figures.map((figure, i) => {
      if (i) figure.firstElementChild.removeAttribute("id");
      figure.lastElementChild.textContent = "";
      return new BoardView(figure.firstElementChild, rules);
    });
    this.animators = this.views.map((view) => new Animator(view, hurried));
  }

  viewOf(player) {
    return this.views[player % this.views.length];
  }

  animatorOf(player) {
    return this.animators[player % this.views.length];
  }

  show(state) {
    this.views.forEach((view, player) => {
      view.show(state.boards?.[player] ?? state);
      if (state.boards) this.#caption(state, player);
    });
  }

  clearMarks() {
    for (const view of this.views) view.clearMarks();
  }

  hurry() {
    for (const animator of this.animators) animator.hurry();
  }

  #caption({ counters, player: mover, over }, player) {
    const facts = Object.entries(this.rules.labels)
      .map(([name, label]) => [label, counters[`${name}.${player}`]])
      .filter(([label, value]) => label && value)
      .map(([label, value]) => `${label} ${number(value)}`);
    const figure = this.#figures[player];
    figure.lastElementChild.textContent = [`Player ${player + 1}`, ...facts].join(" · ");
    figure.classList.toggle("mover", player === mover && !over);
  }
}
