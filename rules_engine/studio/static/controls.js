// The buttons and pieces beside a board, which the studio and a published game both have.

import { $, html } from "./dom.js";
import { piecePicture, piecePictures } from "./standing.js";

export function wireControls(driver) {
  $("undo").onclick = () => driver.undo();
  $("hint").onclick = () => driver.hint();
  $("rotate").onclick = () => driver.gesture("turn", [1, 0]);
  $("switch").onclick = () => driver.gesture("switch");
}

export function enableControls(driver, state) {
  $("undo").disabled = !state.moves.length;
  $("hint").disabled = !driver.personToMove;
}

export function showHand(driver, aim) {
  const choose = (slot) => driver.gesture("choose", [slot, 0]);
  $("pieces").replaceChildren(...piecePictures(driver.view, aim, choose));
  $("rotate").hidden = !aim?.has_variants;
  $("switch").hidden = !aim?.alternative;
  $("switch").textContent = `Use ${aim?.alternative}`;
  showButtons(driver, aim);
}

/** They are kept from one aim to the next, or a press would be lost when the pointer leaves the board. */
function showButtons(driver, aim) {
  const [row, buttons] = [$("buttons"), aim?.buttons ?? []];
  if (row.children.length !== buttons.length) {
    const push = (index) => () => driver.gesture("push", [index, 0]);
    row.replaceChildren(...buttons.map((_, index) => html("button", { onclick: push(index) })));
  }
  buttons.forEach(([name, legal], index) => {
    const shown = name === "hold" && aim.on_hold.length;
    row.children[index].replaceChildren(
      name,
      shown ? piecePicture(driver.view.paint, aim.on_hold) : "",
    );
    row.children[index].disabled = !legal;
  });
}
