// Aiming by pointing the phone.

import { Gyro } from './gyro.js';
import { createSensor, screenAngle } from './sensor.js';

// A longer gap is a page that slept, and the rate at its end says nothing about it.
const LONGEST_GAP_SECONDS = 0.25;
// Apple's accelerometers point down at rest. An iPad calls itself a Macintosh.
const LIFT_SIGN = /iPhone|iPad|iPod|Macintosh/.test(navigator.userAgent) ? -1 : 1;

const EXCUSES = {
  insecure: 'Motion needs HTTPS, and this page came over plain HTTP.',
  unasked: 'Tap Motion to let this page feel the phone move.',
  denied: 'Motion access was denied.',
  silent: 'This device gives no gyroscope readings.',
};

/**
 * @param {import('./gun-aim.js').Aim} aim
 * @param {import('./gyro.js').Tuning} tuning Read afresh at each step.
 * @param {(why: string | null) => void} onChange Told why, if motion is off against the user's wish.
 */
export function aimByMotion(aim, tuning, onChange) {
  const gyro = new Gyro();
  let lastTime = -Infinity;
  const sensor = createSensor('devicemotion', read, (on, obstacle) => {
    if (on) recentre();
    onChange(obstacle && EXCUSES[obstacle]);
  });

  /** @param {DeviceMotionEvent} event */
  function read({ rotationRate: spin, accelerationIncludingGravity: force, timeStamp }) {
    const rate = [spin?.alpha, spin?.beta, spin?.gamma].map((value) => value ?? NaN);
    const lift = [force?.x, force?.y, force?.z].map((value) => LIFT_SIGN * (value ?? NaN));
    const gap = (timeStamp - lastTime) / 1000;
    const seconds = gap > 0 && gap <= LONGEST_GAP_SECONDS ? gap : 0;

    if (![...rate, ...lift].every(Number.isFinite)) return false;
    lastTime = timeStamp;
    aim.nudge(...gyro.step({ rate, lift, seconds, screenAngle: screenAngle() }, tuning));
    return true;
  }

  function recentre() {
    gyro.reset();
    aim.centre();
  }

  addEventListener('orientationchange', () => gyro.reset());
  return { sensor, recentre };
}
