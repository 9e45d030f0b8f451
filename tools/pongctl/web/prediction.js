// Your own paddle, moved by the host's rule without waiting for the host.
// Both chase the same target at the same speed, so they meet and there is nothing to correct.

import { clamp } from './numbers.js';

export class Paddle {
  y = 0.5;
  target = 0.5;
  height = 0;
  speed = 0;
  sink = 0;

  /** @param {number} y */
  placeAt(y) {
    this.y = this.target = y;
  }

  /**
   * A target beyond reach would swallow the start of the next move back.
   * @param {number} y
   */
  aim(y) {
    this.target = this.#keepOnScreen(y);
  }

  /** @param {number} seconds */
  advance(seconds) {
    const from = this.y + this.sink * seconds;
    const stride = this.speed * seconds;

    this.y = this.#keepOnScreen(clamp(this.target, from - stride, from + stride));
  }

  /** @param {number} y */
  #keepOnScreen(y) {
    return clamp(y, this.height / 2, 1 - this.height / 2);
  }
}
