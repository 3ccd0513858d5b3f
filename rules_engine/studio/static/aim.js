// Showing the move that is being lined up. The engine's controls work out what that is.

import { centre } from "./board.js";
import { svg } from "./dom.js";
import { CELL } from "./tiles.js";

/** `aim` is null when nobody is to move by hand. The cursor shows only for the keyboard. */
export function showAim(view, aim, { pointing, typing }) {
  const wanted = aim && (pointing || typing);
  const ghosts = wanted ? aim.ghosts : [];
  view.mark(
    "ghost",
    ghosts.map(([cell, symbol]) => {
      const ghost = view.paint(symbol);
      ghost.style.translate = centre(cell);
      return ghost;
    }),
  );
  view.outline("aim", wanted && !ghosts.length ? [aim.marked] : []);
  view.outline("held", aim?.held ? [[aim.held]] : []);
  view.outline("cursor", typing && aim ? [aim.cursor] : []);
  const points = (aim?.path ?? []).map(([x, y]) => [(x + 0.5) * CELL, (y + 0.5) * CELL]);
  view.mark("trail", points.length ? [svg("path", { d: `M${points[0]}L${points.join("L")}` })] : []);
}
