// Turns a phone's angular velocity into movement of the aim. It knows nothing of the page.
// Vectors are in the phone's frame: x to the right of its screen, y to its top, z out of the screen.

import { clamp } from './numbers.js';

/** @typedef {number[]} Vector */
/** @typedef {typeof AXES[number]} Axis */

/**
 * @typedef {object} Tuning
 * @property {Axis} horizontal
 * @property {Axis} vertical
 * @property {boolean} flipHorizontal
 * @property {boolean} flipVertical
 * @property {number} sensitivity
 */

/** `turn` is about gravity and `pitch` about the level line across the screen. */
export const AXES = /** @type {const} */ (['turn', 'pitch', 'x', 'y', 'z']);

const RADIANS = Math.PI / 180;
const SCREENS_PER_DEGREE = 0.011;
const DEAD_ZONE = 1.5; // degrees a second
const LONGEST_STEP = 25; // degrees
const GRAVITY_SMOOTHING = 0.2;
// Degrees from flat at which gravity decides the grip. A phone that is pointed like a remote control
// gets rolled a little and aimed downward, and neither is a change of grip.
const SLOPE = { first: 25, sideways: 40, reversed: 65 };

/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {Vector} vector */
function unit(vector) {
  const length = Math.hypot(...vector) || 1;

  return vector.map((value) => value / length);
}

/**
 * The edge of the phone that is on its holder's right. Gravity tells, even under a rotation lock,
 * unless the phone lies too flat.
 * @param {Vector} up
 * @param {Vector | null} grip The last answer.
 */
function findGrip([x, y], grip) {
  const edge = Math.abs(y) >= Math.abs(x) ? [Math.sign(y), 0, 0] : [0, -Math.sign(x), 0];
  const needed = !grip ? SLOPE.first : dot(edge, grip) < 0 ? SLOPE.reversed : SLOPE.sideways;

  return Math.hypot(x, y) > Math.sin(needed * RADIANS) ? edge : grip;
}

/** @param {number} screenAngle */
function gripOfPage(screenAngle) {
  return [Math.cos(screenAngle * RADIANS), -Math.sin(screenAngle * RADIANS), 0];
}

export class Gyro {
  /** @type {Vector | null} */
  #gravity = null;
  /** @type {Vector | null} */
  #grip = null;

  /** Forgets how the phone was held. */
  reset() {
    this.#gravity = this.#grip = null;
  }

  /**
   * @param {object} reading
   * @param {Vector} reading.rate Degrees a second about x, y and z.
   * @param {Vector} reading.lift What the accelerometer feels, which at rest points up.
   * @param {number} reading.seconds Since the last reading.
   * @param {number} reading.screenAngle
   * @param {Tuning} tuning
   * @returns {[number, number]} Screens to the right, and down.
   */
  step({ rate, lift, seconds, screenAngle }, tuning) {
    const { up, right } = this.#orient(lift, screenAngle);
    const rates = { turn: dot(rate, up), pitch: dot(rate, right), x: rate[0], y: rate[1], z: rate[2] };

    /** @type {(axis: Axis, flipped: boolean) => number} */
    const travel = (axis, flipped) => {
      const degrees = Math.abs(rates[axis]) < DEAD_ZONE ? 0 : rates[axis] * seconds;
      // A positive rotation swings the muzzle left, or up.
      const scale = (flipped ? 1 : -1) * SCREENS_PER_DEGREE * tuning.sensitivity;

      return clamp(degrees, -LONGEST_STEP, LONGEST_STEP) * scale;
    };

    return [travel(tuning.horizontal, tuning.flipHorizontal), travel(tuning.vertical, tuning.flipVertical)];
  }

  /**
   * @param {Vector} lift
   * @param {number} screenAngle
   */
  #orient(lift, screenAngle) {
    this.#gravity = this.#gravity?.map((old, i) => old + GRAVITY_SMOOTHING * (lift[i] - old)) ?? lift;

    const up = unit(this.#gravity);
    const grip = (this.#grip = findGrip(up, this.#grip) ?? gripOfPage(screenAngle));

    return { up, right: unit(grip.map((value, i) => value - dot(grip, up) * up[i])) };
  }
}
