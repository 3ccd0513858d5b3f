// The buttons and pieces beside a board, which the studio and a published game both have.

import { $ } from "./dom.js";
import { piecePictures } from "./standing.js";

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
}
