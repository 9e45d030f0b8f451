// Your hold on a paddle, or your vote in a team: takes the steering, and feeds host and preview.

import { PADDLE_Y } from './glide.js';
import { createPacedSender } from './paced-sender.js';
import { Paddle } from './prediction.js';

/** @typedef {import('./protocol.js').You} You */

// A vote is not repeated, so that the host can let that of a forgotten phone lapse.
const PACE = {
  playing: { perSecond: 30, heartbeat: true },
  team: { perSecond: 20, heartbeat: false },
};

export class Seat {
  /** @type {{ status: 'playing' | 'team', side: import('./protocol.js').Side } | null} */
  #held = null;
  #paddle = new Paddle();
  #sender;
  #steered = false;

  /** @param {(message: import('./protocol.js').PlayerMessage) => void} send */
  constructor(send) {
    this.#sender = createPacedSender(({ y }) => send({ type: 'steer', y }));
    document.addEventListener('visibilitychange', () => this.#report());
  }

  get isHeld() {
    return this.#held !== null;
  }

  get side() {
    return this.#held?.side;
  }

  /** Where your paddle is, or your vote. */
  get position() {
    return this.#held?.status === 'playing' ? this.#paddle.y : this.#paddle.target;
  }

  get target() {
    return this.#paddle.target;
  }

  /** @param {import('./protocol.js').HostMessage} message */
  take(message) {
    if (message.type === 'you') this.#follow(message);
    if (message.type === 'look') this.#paddle.height = Number(message.uniforms.paddle_height);
    if (message.type === 'frame') {
      this.#paddle.speed = message.paddle_speed;
      this.#paddle.sink = message.paddle_sink;
    }
  }

  /** Until the host names a seat again. */
  vacate() {
    this.#held = null;
    this.#report();
  }

  /** @param {number} y */
  aim(y) {
    if (!this.#held) return;
    this.#paddle.aim(y);
    this.#steered = true;
    this.#report();
  }

  /** @param {number} distance */
  nudge(distance) {
    if (distance !== 0) this.aim(this.target + distance);
  }

  /**
   * @param {number} seconds
   * @returns {import('./protocol.js').Uniforms} What the preview should show instead of the host's.
   */
  advance(seconds) {
    if (this.#held?.status !== 'playing') return {};
    this.#paddle.advance(seconds);
    return { [PADDLE_Y[this.#held.side]]: this.#paddle.y };
  }

  /**
   * The host's `y` is a round trip old, so it counts only on sitting down.
   * @param {You} you
   */
  #follow({ status, side, y }) {
    if ((status !== 'playing' && status !== 'team') || side === null) {
      this.vacate();
    } else if (status !== this.#held?.status || side !== this.#held.side) {
      this.#held = { status, side };
      this.#steered = false;
      this.#paddle.placeAt(y ?? this.target);
      this.#report();
    }
  }

  // A hidden page falls silent, so that the computer covers. An onlooker in a team has no vote.
  #report() {
    const status = this.#held?.status;

    if (!status || document.hidden || (status === 'team' && !this.#steered)) this.#sender.stop();
    else this.#sender.offer({ y: this.target }, PACE[status]);
  }
}
