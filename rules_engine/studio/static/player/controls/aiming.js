// A shot: drag to aim, and release to shoot.

import { clamp, least, minus } from "../points.js";
import { t } from "../words.js";
import { Controls } from "./controls.js";

export class Aiming extends Controls {
  #angle = 0; // clockwise from straight up

  get cursorCells() {
    return [];
  }

  /** A move that gives no route is shot straight from the middle of the floor. */
  look(options) {
    const { width, height } = this.view.rules;
    const shots = options.map((option) => {
      const given = option.route.map((place) => this.geometry.at(place));
      const launcher = given[0] ?? this.geometry.at([width / 2, height]);
      const flight = [launcher, ...given.slice(1, -1), this.geometry.centre(option.move)];
      return { ...option, flight, angle: angleOf(minus(given[1] ?? flight[1], launcher)) };
    });
    this.options = shots.toSorted((a, b) => a.angle - b.angle);
    this.#aim(this.#angle);
  }

  hover(point) {
    const launcher = this.options[0]?.flight[0];
    if (!point || !launcher) return this.#aim(this.#angle);
    if (point[1] < launcher[1]) this.#aim(angleOf(minus(point, launcher)));
    else this.shown = null; // the way to think better of it
  }

  release() {
    return this.shown ? this.confirm() : this.hover(null);
  }

  steer([dx, dy]) {
    if (dy < 0) return this.confirm();
    const index = clamp(this.options.indexOf(this.shown) + dx, 0, this.options.length - 1);
    this.shown = this.options[index];
    this.#angle = this.shown.angle;
  }

  commits(action) {
    return action === "confirm" || action === "up";
  }

  cancel() {}

  scene() {
    const [{ flight, ghosts } = { ghosts: [] }] = this.options;
    const piece = ghosts.slice(0, 1).map(([, , symbol]) => [flight[0], symbol]);
    const launcher = flight && [flight[0], this.shown?.angle ?? 0];
    return { ...super.scene(), piece, launcher, route: this.shown?.flight };
  }

  hint(option) {
    [this.shown, this.#angle] = [option, option.angle];
    return super.hint(option);
  }

  help() {
    return {
      touch: t("Drag to aim, and let go to shoot."),
      mouse: t("Point to aim, and click to shoot."),
      keys: t("← → aim. Space shoots."),
      pad: t("The pad aims. A shoots."),
    };
  }

  #aim(angle) {
    this.#angle = angle;
    this.shown = least(this.options, (option) => Math.abs(option.angle - angle));
  }
}

const angleOf = ([x, y]) => Math.atan2(x, -y);
