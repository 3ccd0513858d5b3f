// A person's keys, gamepad and finger in a live game, as the engine's buttons.

import { sound } from "../art/sound.js";
import { isFast, PieceDrag } from "./controls/piece-drag.js";
import { Joypad } from "./joypad.js";
import { t } from "./words.js";

const SHARED = { left: "left", right: "right", down: "down", push: "hold", raise: "raise" };
const WITH_A_PIECE = {
  keys: { ...SHARED, up: "clockwise", turn: "clockwise", back: "anticlockwise", confirm: "drop" },
  pad: { ...SHARED, confirm: "clockwise", turn: "anticlockwise", back: "clockwise", up: "drop" },
};
const WITH_A_CURSOR = { ...SHARED, up: "up", confirm: "act", turn: "act", back: "raise" };
const FLICK = 0.8; // cells

const piecesTurn = ({ kinds }) => kinds.every(({ turns }) => turns !== false);

export class Steering {
  joypad = new Joypad();
  #clock;
  #turns;
  #board = null;
  #stroke = null;

  constructor(rules) {
    this.#clock = rules.clock;
    this.#turns = piecesTurn(rules);
  }

  /** Each frame's board; `isNewPiece` once the last one has gone. */
  look(board, isNewPiece) {
    this.#board = board;
    if (!isNewPiece) return;
    this.joypad.pieceIsGone();
    if (this.#stroke) this.#stroke.isSpent = true;
  }

  button({ action, device, down }) {
    const names = this.#clock.steers ? WITH_A_PIECE[device] : WITH_A_CURSOR;
    const name = (names ?? WITH_A_PIECE.keys)[action];
    if (name === "drop") return down && this.#drop();
    if (name) this.joypad.set(name, down);
    if (down && this.#turns && name?.endsWith("clockwise")) sound.play("turn");
  }

  stroke(phase, stroke) {
    if (phase === "press")
      this.#stroke = { id: stroke.id, drag: new PieceDrag(), across: 0, sunk: 0 };
    const own = this.#stroke;
    if (own?.id !== stroke.id) return;
    if (phase === "drag" && !own.isSpent) this.#follow(own, stroke);
    if (phase !== "release") return;
    if (!stroke.moved && this.#turns) sound.play("turn");
    if (!stroke.moved) this.joypad.tap("clockwise");
    else if (!own.isSpent && own.drag.down > FLICK && isFast(stroke)) this.#drop();
  }

  #follow(own, stroke) {
    own.across += own.drag.follow(stroke);
    while (Math.abs(own.across) > 0.6) {
      this.joypad.tap(own.across < 0 ? "left" : "right", true);
      own.across -= Math.sign(own.across);
    }
    // A slow drag is the soft drop, a row for each cell.
    const rows = Math.floor(own.drag.down);
    if (rows > own.sunk && !isFast(stroke)) this.joypad.tap("down", true);
    own.sunk = rows;
  }

  /** With no hard drop, a press for each row and one more does it. */
  #drop() {
    if (!this.#board?.piece.length) return;
    const { piece, ghost } = this.#board;
    if (this.#clock.hard_drop) return this.joypad.tap("drop", true);
    for (let row = piece[0][1]; row <= ghost[0][1]; row++) this.joypad.tap("down", true);
  }
}

export function liveHelp(rules, device, people) {
  const isShared = device !== "touch" && device !== "pad" && people > 1;
  if (!rules.clock.steers) {
    return isShared ? t("Left: W A S D and Space. Right: arrows and Enter.") : null;
  }
  const help = piecesTurn(rules)
    ? {
        shared: t("Left: A D move, W turns, Space drops. Right: ← → move, ↑ turns, Enter drops."),
        touch: t("Drag to move, tap to turn, flick down to drop."),
        pad: t("The pad moves. A and B turn. Up drops."),
        keys: t("← → move. ↑ turns. ↓ hurries. Space drops."),
      }
    : {
        shared: t("Left: A D move, Space drops. Right: ← → move, Enter drops."),
        touch: t("Drag to move, flick down to drop."),
        pad: t("The pad moves. Up drops."),
        keys: t("← → move. ↓ hurries. Space drops."),
      };
  return help[isShared ? "shared" : device] ?? help.keys;
}
