// One player's buttons in a live game, frame by frame.

export const BUTTONS = {
  left: 1,
  right: 2,
  up: 4,
  down: 8,
  clockwise: 16,
  anticlockwise: 32,
  drop: 64,
  hold: 128,
  act: 256,
  raise: 512,
};

/** Every press gets a frame of its own, in order, however briefly it was held. */
export class Joypad {
  #held = 0;
  #presses = [];
  #last = 0;

  set(name, down) {
    this.#held = down ? this.#held | BUTTONS[name] : this.#held & ~BUTTONS[name];
    if (down) this.tap(name);
  }

  /** With `ofThisPiece`, it is forgotten if the piece locks first. */
  tap(name, ofThisPiece = false) {
    this.#presses.push({ button: BUTTONS[name], ofThisPiece });
  }

  pieceIsGone() {
    this.#presses = this.#presses.filter(({ ofThisPiece }) => !ofThisPiece);
  }

  releaseAll() {
    [this.#held, this.#presses] = [0, []];
  }

  nextFrame() {
    // The same button twice needs a frame between.
    const isDue = this.#presses.length && !(this.#presses[0].button & this.#last);
    const pressed = isDue ? this.#presses.shift().button : 0;
    const waiting = this.#presses.reduce((all, { button }) => all | button, 0);
    this.#last = (this.#held & ~waiting) | pressed;
    return this.#last;
  }
}
