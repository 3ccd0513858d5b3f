// The games on offer, each with a picture of its board.

import { tint } from "./art/wardrobe.js";
import { BoardView } from "./board.js";
import { $, html, svg } from "./dom.js";
import { call } from "./rpc.js";

export async function fillGallery(onChoose) {
  const { games } = await call("studio.gallery");
  const cards = games.map((game) => {
    const picture = svg("svg", { "aria-hidden": true });
    new BoardView(picture, game).show(game);
    tint(picture, game.dress.theme);
    const attributes = { "data-game": game.id, onclick: () => onChoose(game.id) };
    return html(
      "button",
      attributes,
      picture,
      html("b", {}, game.name),
      html("span", {}, game.description),
    );
  });
  $("games").replaceChildren(...cards);
}
