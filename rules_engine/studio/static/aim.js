// Showing the move that is being lined up. The engine's controls work out what that is.

import { svg } from "./dom.js";

/** `aim` is null when nobody is to move by hand. The cursor shows only for the keyboard. */
export function showAim(view, aim, { pointing, typing }) {
  const wanted = aim && (pointing || typing);
  const ghosts = wanted || aim?.route.length ? aim.ghosts : [];
  view.mark(
    "ghost",
    ghosts.map(([cell, symbol]) => {
      const ghost = view.paint(symbol);
      ghost.style.translate = view.geometry.shift(cell);
      return ghost;
    }),
  );
  view.outline("aim", wanted && aim.marked.length > ghosts.length ? [aim.marked] : []);
  view.outline("held", aim?.held ? [[aim.held]] : []);
  view.outline("cursor", typing && aim ? [aim.cursor] : []);
  view.mark("trail", line((aim?.path ?? []).map((cell) => view.geometry.centre(cell))));
  view.mark("route", line((aim?.route ?? []).map((place) => view.geometry.at(place))));
}

function line(points) {
  return points.length ? [svg("path", { d: `M${points[0]}L${points.join("L")}` })] : [];
}
