// Steering by tipping the phone away from you and toward you.

import { createSensor, screenAngle } from './sensor.js';

const RADIANS = Math.PI / 180;
const FULL_SWING = 40 * RADIANS;
// A hand's tremor should neither shake the paddle nor fill the socket.
const TREMOR = 0.005;

const EXCUSES = {
  insecure: 'Tilt needs HTTPS, and this page came over plain HTTP. Drag instead.',
  unasked: 'Tilt is off because motion access was not given. Drag instead.',
  denied: 'Tilt is off because motion access was denied. Drag instead.',
  silent: 'Tilt is off: this device gives no motion readings. Drag instead.',
};

/**
 * How far the top of the picture is raised. It goes by gravity, since the angles themselves
 * flip when a phone on its side passes upright.
 * @param {number} beta
 * @param {number} gamma
 */
function pitch(beta, gamma) {
  const turn = screenAngle() * RADIANS;
  const x = -Math.cos(beta * RADIANS) * Math.sin(gamma * RADIANS);
  const y = Math.sin(beta * RADIANS);
  const z = Math.cos(beta * RADIANS) * Math.cos(gamma * RADIANS);

  return Math.atan2(y * Math.cos(turn) + x * Math.sin(turn), z);
}

/**
 * Returns a function that switches tilt on or off. However the phone is held then is the middle.
 * @param {import('./seat.js').Seat} seat
 * @param {(on: boolean, why: string | null) => void} onChange
 */
export function steerByTilt(seat, onChange) {
  /** @type {number | null} */
  let level = null;
  let last = NaN;
  const sensor = createSensor('deviceorientation', read, (on, obstacle) => {
    level = null;
    onChange(on, obstacle && EXCUSES[obstacle]);
  });

  /** @param {DeviceOrientationEvent} event */
  function read({ beta, gamma }) {
    if (beta === null || gamma === null) return false;

    const angle = pitch(beta, gamma);
    const y = 0.5 + (angle - (level ??= angle)) / FULL_SWING;

    if (Math.abs(y - last) < TREMOR) return true;
    last = y;
    seat.aim(y);
    return true;
  }

  addEventListener('orientationchange', () => (level = null));
  return () => sensor.turn(!sensor.on);
}
