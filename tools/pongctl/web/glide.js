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
 * Where something that went from `start` to `end` is, had it bounced between two walls.
 * @param {number} start
 * @param {number} end
 * @param {number} inset Of each wall.
 */
function fold(start, end, inset) {
  const low = Math.min(inset, start);
  const span = Math.max(1 - inset, start) - low;

  return span > 0 ? low + span - Math.abs((Math.abs(end - low) % (2 * span)) - span) : start;
}

/**
 * @param {Floats} scene
 * @param {number} seconds
 */
function ballY(scene, seconds) {
  const start = scene.manual_ball_y;

  return fold(start, start + scene.manual_vel_y * seconds, scene.ball_radius);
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
  const miss = Math.abs(ballY(scene, seconds) - scene[`${paddle}_y`]);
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
  const x = scene.manual_ball_x + scene.manual_vel_x * flight;

  return {
    // Auto mode never misses: its paddles act as walls.
    manual_ball_x: isAuto ? fold(scene.manual_ball_x, x, scene.paddle_margin + reach(scene)) : x,
    manual_ball_y: ballY(scene, flight),
  };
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
