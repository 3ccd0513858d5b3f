// One board of a live game. The engine moves tiles a cell at a time, and here they glide after it.

import { Animator } from "../animate.js";
import { EMPTY } from "../board.js";
import { svg } from "../dom.js";
import { CELL, pieceSprites } from "../tiles.js";
import { celebrate } from "./life.js";
import { reducedMotion, translation } from "./marks.js";
import { distance, minus, plus, times } from "./points.js";

// In a board's lengths and milliseconds.
const [START_SPEED, GRAVITY] = [1.2, 0.012];
const PIECE_LAG = 22;

export class LiveBoard {
  #view;
  #marks;
  #animator;
  #gliding = new Map();
  #piece = []; // each with its `sprite`, `symbol`, where it is `at` and where it goes `to`
  #drawn = new Map(); // by name, what was last drawn
  #identity = "";
  #gauge;

  constructor({ view, marks }) {
    [this.#view, this.#marks] = [view, marks];
    this.#animator = new Animator(view, () => false);
    const { height } = view.geometry;
    this.#gauge = svg("rect", { x: 0, y: height - 5, height: 10, rx: 5, width: 0 });
    view.mark("gauge", view.rules.clock.hurries ? [this.#gauge] : []);
  }

  /** Returns whether the piece in the air has gone. */
  show(board, events, steps, showsCursor) {
    const view = this.#view;
    const symbols = (tiles) => tiles.map(([, , symbol]) => symbol);
    // The next piece may look the same, but then the queue has moved on.
    const identity = String([symbols(board.piece), board.pieces, board.held]);
    const isGone = this.#piece.length > 0 && identity !== this.#identity;
    this.#identity = identity;
    this.#carryOut(events, isGone ? this.#piece : []);
    for (const step of steps) {
      this.#animator.announce(step);
      celebrate(view, step, step.chain);
    }
    this.#ifChanged("tiles", [board.grid, board.layers], () => view.show(board));
    if (events.length) this.#rejoin();
    this.#showPiece(board, isGone);
    const cursor = showsCursor ? board.cursor : [];
    this.#ifChanged("ghost", board.ghost, () =>
      view.mark("landing", this.#marks.tiles(board.ghost)),
    );
    this.#ifChanged("clearing", board.clearing, () =>
      view.mark("clearing", this.#marks.tiles(board.clearing)),
    );
    this.#ifChanged("cursor", cursor, () => view.outline("reticle", [cursor]));
    this.#gauge.setAttribute("width", board.beat * view.geometry.width);
    return isGone;
  }

  draw(elapsed) {
    const share = reducedMotion.matches ? 1 : 1 - Math.exp(-elapsed / PIECE_LAG);
    for (const tile of this.#piece) {
      tile.at = plus(tile.at, times(minus(tile.to, tile.at), share));
      tile.sprite.style.translate = translation(tile.at);
    }
    const moving = this.#gliding.size;
    for (const [sprite, glide] of this.#gliding) {
      glide.speed += GRAVITY * elapsed;
      const left = distance(glide.at, glide.to);
      const gone = reducedMotion.matches ? 1 : Math.min(1, (glide.speed * elapsed) / (left || 1));
      glide.at = plus(glide.at, times(minus(glide.to, glide.at), gone));
      sprite.style.translate = translation(glide.at);
      if (gone === 1) this.#gliding.delete(sprite);
    }
    if (this.#gliding.size < moving) this.#rejoin();
  }

  #rejoin() {
    this.#view.rejoin((sprite) => this.#gliding.has(sprite));
  }

  #ifChanged(name, value, draw) {
    const text = JSON.stringify(value);
    if (this.#drawn.get(name) !== text) draw();
    this.#drawn.set(name, text);
  }

  #showPiece({ piece, sunk }, isGone) {
    const { geometry, paint } = this.#view;
    const places = piece.map(([x, y]) => plus(geometry.centre([x, y]), [0, sunk * CELL]));
    if (isGone || piece.length !== this.#piece.length) {
      this.#piece = piece.map(([, , symbol], i) => ({
        sprite: paint(symbol),
        symbol,
        at: places[i],
      }));
      this.#view.mark(
        "falling",
        this.#piece.map(({ sprite }) => sprite),
      );
    }
    this.#piece.forEach((tile, index) => (tile.to = places[index]));
    const sprites = this.#piece.map(({ sprite }) => sprite);
    pieceSprites(paint, piece, sprites);
    this.draw(0);
  }

  #carryOut(events, locked) {
    const view = this.#view;
    const vacated = new Map(); // by cell, the way that its tile went
    const glide = (sprite, from, cell) => {
      const { at = from, speed = START_SPEED } = this.#gliding.get(sprite) ?? {};
      this.#gliding.set(view.put(cell, sprite), { at, speed, to: view.geometry.centre(cell) });
    };
    const spawned = events.filter(({ type }) => type === "spawn").map(({ cell }) => cell);
    for (const { type, cell, to, tile } of events) {
      const here = view.geometry.centre(cell);
      if (to) {
        const [mover, other] = [view.take(cell), view.take(to)];
        if (mover) glide(mover, here, to);
        if (other) glide(other, view.geometry.centre(to), cell);
        vacated.set(String(cell), minus(view.geometry.centre(to), here));
      } else if (type !== "layer") {
        this.#animator.pop(view.take(cell));
        if (type === "clear" || tile === EMPTY) continue;
        const from = this.#origin(cell, tile, locked, vacated.get(String(cell)), spawned);
        glide(view.add(cell, tile), type === "spawn" || locked.length ? from : here, cell);
      }
    }
  }

  /** A new tile comes from the piece that locked, or behind those that it pushed, or from above. */
  #origin([x, y], symbol, locked, pushed, spawned) {
    const here = this.#view.geometry.centre([x, y]);
    const own = locked.find((tile) => tile.symbol === symbol && Math.abs(tile.to[0] - here[0]) < 1);
    if (own) return [here[0], Math.min(own.at[1], here[1])];
    if (pushed) return minus(here, pushed);
    const lowest = Math.max(y, ...spawned.filter((cell) => cell[0] === x).map((cell) => cell[1]));
    const isPushedUp = y === this.#view.rules.height - 1 && this.#view.rules.clock.hurries;
    if (isPushedUp) return plus(here, [0, CELL]);
    return this.#view.rules.gravity === "down" ? minus(here, [0, (lowest + 1) * CELL]) : here;
  }
}
