// Acting out the engine's events on a board. Nothing here knows why they happen.

import { EMPTY } from "./board.js";
import { number, svg } from "./dom.js";
import { CELL } from "./tiles.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const DIRECTIONS = { down: [0, 1], up: [0, -1], left: [-1, 0], right: [1, 0] };
const PHASES = { swap: "slide", move: "fall", spawn: "fall" };
const STEPS_AT_FULL_LENGTH = 8;

export class Animator {
  /** Motion is left out whenever `hurried()` is true. `onStep(step, link)` hears of a turn's. */
  constructor(view, hurried, onStep = () => {}) {
    this.onStep = onStep;
    this.view = view;
    this.hurried = hurried;
  }

  get #still() {
    return reducedMotion.matches || this.hurried() || !this.view.element.checkVisibility();
  }

  /** Jumps to the end of whatever is moving. */
  hurry() {
    for (const animation of this.view.element.getAnimations({ subtree: true })) animation.finish();
  }

  async turn({ opening, steps }) {
    await this.events(opening);
    for (const [index, step] of steps.entries()) {
      if (this.#still) return this.onStep(steps.at(-1), steps.length);
      this.onStep(step, index + 1);
      await this.step(step, Math.min(1, STEPS_AT_FULL_LENGTH / (index + 1)));
    }
  }

  async step(step, pace = 1) {
    const { matches, events } = step;
    const cells = matches.flatMap((match) => match.cells);
    const pulse = { scale: [1, 1.18, 1] };
    await Promise.all(cells.map((cell) => this.#play(this.view.spriteAt(cell), pulse, 220 * pace)));
    this.announce(step);
    await this.events(events, { pace });
  }

  /** Events of one sort that follow each other happen together. */
  async events(events, { pace = 1 } = {}) {
    const from = this.view.rules.gravity;
    for (const [phase, run] of runsOf(events)) {
      if (this.#still) return;
      await Promise.all(
        phase === "change" ? this.#change(run, pace) : this.#travel(run, from, pace),
      );
      this.view.rejoin();
    }
  }

  /** Takes away a sprite that has left its cell. */
  async pop(sprite, pace = 1) {
    await this.#play(sprite, { scale: [1, 0.1], opacity: [1, 0] }, 170 * pace);
    sprite?.remove();
  }

  #change(events, pace) {
    const { view } = this;
    const motions = [];
    for (const { type, cell, tile, layer, value } of events) {
      if (type === "layer") {
        view.values[layer][cell[1]][cell[0]] = value;
        continue;
      }
      motions.push(this.pop(view.take(cell), pace));
      if (type === "create" && tile !== EMPTY) {
        motions.push(this.#play(view.add(cell, tile), { scale: [0.2, 1.12, 1] }, 190 * pace));
      }
    }
    view.showLayers(view.values);
    return motions;
  }

  #travel(events, from, pace) {
    const { view } = this;
    const paths = new Map();
    const arrivals = [];
    const drawnAt = new Map(); // a finger may have taken a tile part of the way
    const carry = (sprite, start, end) => {
      if (!sprite) return;
      if (!paths.has(sprite)) drawnAt.set(sprite, sprite.style.translate);
      paths.set(view.put(end, sprite), [...(paths.get(sprite) ?? [start]), end]);
    };
    for (const { type, cell, to, tile } of events) {
      if (type === "spawn") {
        const path = [cell];
        paths.set(view.add(cell, tile), path);
        arrivals.push(path);
      } else {
        const [mover, other] = [view.take(cell), view.take(to)];
        carry(mover, cell, to);
        carry(other, to, cell);
      }
    }
    if (Object.hasOwn(DIRECTIONS, from)) lineUpOutside(arrivals, DIRECTIONS[from], view.rules);
    view.rejoin((sprite) => paths.has(sprite));
    const easing = events[0].type === "swap" ? "ease-in-out" : "cubic-bezier(.4, 0, .9, .6)";
    return [...paths].map(([sprite, path]) => {
      if (path.length === 1) return this.#play(sprite, { scale: [0.2, 1] }, 190 * pace);
      const stops = events[0].type === "swap" ? [path[0], path.at(-1)] : path;
      const translate = stops.map((cell) => view.geometry.shift(cell));
      translate[0] = drawnAt.get(sprite) ?? translate[0];
      const [start, end] = [translate[0], translate.at(-1)].map((at) =>
        at.split(" ").map(parseFloat),
      );
      const distance = Math.hypot(start[0] - end[0], (start[1] ?? 0) - end[1]) / CELL;
      return this.#play(sprite, { translate }, (30 + 95 * Math.sqrt(distance)) * pace, easing);
    });
  }

  announce({ matches, points, events = [] }) {
    const cells = matches.flatMap((match) => match.cells);
    const cell = cells[cells.length >> 1] ?? events[0]?.cell;
    if (!points || !cell || this.#still) return;
    const [left, top] = this.view.geometry.centre(cell);
    const x = Math.min(Math.max(left, CELL), this.view.geometry.width - CELL);
    const place = { class: "points", x, y: Math.max(top, CELL) };
    const text = svg("text", place, `${points > 0 ? "+" : ""}${number(points)}`);
    const rise = { translate: ["0 0", `0 ${-CELL / 2}px`], opacity: [1, 1, 0] };
    this.#play(this.view.overlay.appendChild(text), rise, 800).then(() => text.remove());
  }

  async #play(element, keyframes, duration, easing = "ease-out") {
    if (element && !this.#still) await element.animate(keyframes, { duration, easing }).finished;
  }
}

function runsOf(events) {
  const runs = [];
  for (const event of events) {
    const phase = PHASES[event.type] ?? "change";
    if (runs.at(-1)?.[0] !== phase) runs.push([phase, []]);
    runs.at(-1)[1].push(event);
  }
  return runs;
}

/** Starts each new tile's path beyond the edge, queued behind the others of its lane. */
function lineUpOutside(paths, [dx, dy], { width, height }) {
  const depth = ([x, y]) => (dx ? (dx > 0 ? x : width - 1 - x) : dy > 0 ? y : height - 1 - y);
  const queued = new Map();
  for (const path of paths.toSorted((a, b) => depth(b.at(-1)) - depth(a.at(-1)))) {
    const [x, y] = path[0];
    const lane = dx ? y : x;
    queued.set(lane, (queued.get(lane) ?? 0) + 1);
    const back = depth(path[0]) + queued.get(lane);
    path.unshift([x - dx * back, y - dy * back]);
  }
}
