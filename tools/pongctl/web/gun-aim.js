// Where your gun points: takes the aiming, and feeds the host and the page's own sight.

import { clamp } from './numbers.js';
import { createPacedSender } from './paced-sender.js';

const PACE = { perSecond: 30, heartbeat: true };

export class Aim {
  point = { x: 0.5, y: 0.5 };
  /** Whether a finger or mouse put it on the page's own picture, rather than steering it there. */
  isOnPicture = false;
  #armed = false;
  #sender;
  #onMove;

  /**
   * @param {(message: import('./gun-protocol.js').GunMessage) => void} send
   * @param {(point: { x: number, y: number }) => void} onMove
   */
  constructor(send, onMove) {
    this.#sender = createPacedSender(({ x, y }) => send({ type: 'aim', x, y }));
    this.#onMove = onMove;
    document.addEventListener('visibilitychange', () => {
      // The host hands no gun to a page that lost one by falling silent, until it hears from it.
      if (!this.#armed && !document.hidden) send({ type: 'aim', ...this.point });
      this.#report();
    });
  }

  /** Whether the host has given you a gun. */
  get armed() {
    return this.#armed;
  }

  set armed(armed) {
    this.#armed = armed;
    this.#report();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pointAt(x, y) {
    this.#move(x, y, true);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  nudge(right, down) {
    if (right !== 0 || down !== 0) this.#move(this.point.x + right, this.point.y + down, false);
  }

  centre() {
    this.#move(0.5, 0.5, false);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {boolean} isOnPicture
   */
  #move(x, y, isOnPicture) {
    this.point = { x: clamp(x, 0, 1), y: clamp(y, 0, 1) };
    this.isOnPicture = isOnPicture;
    this.#onMove(this.point);
    this.#report();
  }

  // A hidden page falls silent, so that its crosshair leaves the stream.
  #report() {
    if (this.#armed && !document.hidden) this.#sender.offer(this.point, PACE);
    else this.#sender.stop();
  }
}
