// A row of brushes, of which one is in hand.

import { EMPTY } from "./board.js";
import { html } from "./dom.js";
import { swatch } from "./tiles.js";

/** A brush for each tile, and the eraser. */
export function tileBrushes({ rules, paint }) {
  const tiles = rules.tiles.map(({ symbol, name, hole }) => {
    return { id: symbol, symbol, name, face: hole ? symbol : swatch(paint, [symbol]) };
  });
  return [...tiles, { id: EMPTY, symbol: EMPTY, name: "empty", face: "⌫" }];
}

export class Palette {
  brush = null;

  constructor(element) {
    this.element = element;
  }

  /** The brush in hand stays, if it is still on offer. */
  offer(brushes, wanted = this.brush?.id) {
    this.brush = brushes.find(({ id }) => id === wanted) ?? brushes[0];
    const labels = brushes.map((brush) => {
      const onchange = () => (this.brush = brush);
      const radio = html("input", {
        type: "radio",
        name: this.element.id,
        "aria-label": brush.name,
        onchange,
      });
      radio.checked = brush === this.brush;
      const title = brush.symbol ? `${brush.name} (${brush.symbol})` : brush.name;
      return html("label", { title }, radio, brush.face);
    });
    this.element.replaceChildren(...labels);
  }
}
