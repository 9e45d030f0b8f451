// Moves the scene on between the host's frames.

import { clamp } from './numbers.js';

/** @typedef {import('./protocol.js').Uniforms} Uniforms */
/** @typedef {Record<string, number>} Floats */

export const PADDLE_Y = /** @type {const} */ (['manual_paddle_l_y', 'manual_paddle_r_y']);

const MAX_GLIDE_SECONDS = 0.25;
const MIN_EASE_SECONDS = 1 / 30;
const MAX_EASE_SECONDS = 1 / 10;
const AUTO_MODE = 0;

/**
 * Moves along one axis between two walls. The trail needs the velocity that results.
 * @param {number} start
 * @param {number} velocity
 * @param {number} seconds
 * @param {number} inset Of each wall.
 * @returns {[number, number]} Position and velocity.
 */
function fold(start, velocity, seconds, inset) {
  const low = Math.min(inset, start);
  const span = Math.max(1 - inset, start) - low;
  const spans = (start + velocity * seconds - low) / span;
  const bounces = Math.floor(spans);
  const rest = (spans - bounces) * span;

  return bounces % 2 === 0 ? [low + rest, velocity] : [low + span - rest, -velocity];
}

/**
 * @param {Floats} scene
 * @param {number} seconds
 */
function foldAtWalls(scene, seconds) {
  return fold(scene.manual_ball_y, scene.manual_vel_y, seconds, scene.ball_radius);
}

/**
 * From a paddle's centre to that of a ball that touches it.
 * @param {Floats} scene
 */
function reach(scene) {
  return scene.paddle_width / 2 + scene.ball_radius / scene.u_aspect;
}

/**
 * Only the host knows how the ball leaves a paddle, so the ball waits there.
 * @param {Floats} scene
 */
function secondsToPaddle(scene) {
  const heading = Math.sign(scene.manual_vel_x);
  const paddle = heading < 0 ? 'manual_paddle_l' : 'manual_paddle_r';
  const gap = scene[`${paddle}_x`] - heading * reach(scene) - scene.manual_ball_x;
  const seconds = gap / scene.manual_vel_x;
  const miss = Math.abs(foldAtWalls(scene, seconds)[0] - scene[`${paddle}_y`]);
  const meets = seconds >= 0 && miss <= scene.paddle_height / 2 + scene.ball_radius;

  return meets ? seconds : Infinity;
}

/**
 * @param {Floats} scene
 * @param {number} seconds
 */
function carryBall(scene, seconds) {
  const isAuto = scene.mode === AUTO_MODE;
  const flight = isAuto ? seconds : Math.min(seconds, secondsToPaddle(scene));
  const [y, vy] = foldAtWalls(scene, flight);
  // Auto mode never misses: its paddles act as walls.
  const [x, vx] = isAuto
    ? fold(scene.manual_ball_x, scene.manual_vel_x, flight, scene.paddle_margin + reach(scene))
    : [scene.manual_ball_x + scene.manual_vel_x * flight, scene.manual_vel_x];

  return { manual_ball_x: x, manual_ball_y: y, manual_vel_x: vx, manual_vel_y: vy };
}

/**
 * @param {Uniforms} scene
 * @param {number} seconds
 */
function ageEffects(scene, seconds) {
  const { u_bounces: bounces, u_trail: trail } = /** @type {Record<string, number[]>} */ (scene);

  return {
    u_bounces: bounces.map((value, i) => (i % 4 === 2 ? value + seconds : value)),
    u_trail: trail.map((value, i) => (i === 0 ? value + seconds : value)),
  };
}

/** Times are in seconds. */
export function createGlide() {
  /** @type {Uniforms | null} */
  let latest = null;
  let arrival = -Infinity;
  let ease = { from: [0, 0], to: [0, 0], seconds: MIN_EASE_SECONDS };

  /** @param {number} now */
  function paddlesAt(now) {
    const progress = clamp((now - arrival) / ease.seconds, 0, 1);

    return ease.from.map((from, side) => from + (ease.to[side] - from) * progress);
  }

  return {
    /**
     * @param {Uniforms} uniforms A frame's.
     * @param {number} now
     */
    follow(uniforms, now) {
      const to = PADDLE_Y.map((name) => Number(uniforms[name]));
      const seconds = clamp(now - arrival, MIN_EASE_SECONDS, MAX_EASE_SECONDS);

      ease = { from: latest ? paddlesAt(now) : to, to, seconds };
      latest = uniforms;
      arrival = now;
    },

    /**
     * @param {Uniforms} look
     * @param {number} now
     * @param {Uniforms} overrides What the page knows better than the host.
     * @returns {Uniforms | null} The whole scene, once a frame has come.
     */
    sceneAt(look, now, overrides) {
      if (!latest) return null;

      const seconds = clamp(now - arrival, 0, MAX_GLIDE_SECONDS);
      const [left, right] = paddlesAt(now);
      const scene = { ...look, ...latest, [PADDLE_Y[0]]: left, [PADDLE_Y[1]]: right, ...overrides };
      const ball = carryBall(/** @type {Floats} */ (scene), seconds);

      return Object.assign(scene, ball, ageEffects(scene, seconds));
    },
  };
}
