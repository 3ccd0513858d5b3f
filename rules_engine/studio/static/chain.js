// A turn's steps as a list, with the arithmetic behind their points.

import { html, number, plural } from "./dom.js";

const MOST_STEPS = 100;

/** With `onChoose`, each step is a button that passes its index. */
export function chainSummary(title, { steps, score }, onChoose) {
  const items = steps.slice(0, MOST_STEPS).map((step, index) => {
    const matches = step.matches.map(({ tile, cells }) => `${tile}×${cells.length}`).join(" ");
    const heading = [
      html("b", {}, String(index + 1)),
      html("span", {}, matches || "no match"),
      points(step.points),
    ];
    return html(
      "li",
      {},
      onChoose
        ? html("button", { onclick: () => onChoose(index) }, heading)
        : html("div", {}, heading),
      step.explanation.map((line) => html("code", {}, line)),
    );
  });
  const more = steps.length - items.length;
  return [
    html("h3", {}, `${title}: ${plural(steps.length, "step")}, ${plural(score, "point")}`),
    html("ol", { class: "chain" }, items, more > 0 && html("li", {}, `and ${number(more)} more`)),
  ];
}

function points(value) {
  return html("strong", {}, `${value < 0 ? "" : "+"}${number(value)}`);
}
