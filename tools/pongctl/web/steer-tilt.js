// Steering by tipping the phone away from you and toward you.

const RADIANS = Math.PI / 180;
const FULL_SWING = 40 * RADIANS;
// A hand's tremor should neither shake the paddle nor fill the socket.
const TREMOR = 0.005;
const FIRST_READING_MS = 2000;

const INSECURE = 'Tilt needs HTTPS, and this page came over plain HTTP. Drag instead.';
const DENIED = 'Tilt is off because motion access was denied. Drag instead.';
const SILENT = 'Tilt is off: this device gives no motion readings. Drag instead.';

/**
 * How far the top of the picture is raised. It goes by gravity, since the angles themselves
 * flip when a phone on its side passes upright.
 * @param {number} beta
 * @param {number} gamma
 */
function pitch(beta, gamma) {
  const turn = (screen.orientation?.angle ?? window.orientation ?? 0) * RADIANS;
  const x = -Math.cos(beta * RADIANS) * Math.sin(gamma * RADIANS);
  const y = Math.sin(beta * RADIANS);
  const z = Math.cos(beta * RADIANS) * Math.cos(gamma * RADIANS);

  return Math.atan2(y * Math.cos(turn) + x * Math.sin(turn), z);
}

/** Why tilt cannot work, if that is known before trying. Needs a tap, for the permission. */
async function findObstacle() {
  if (!isSecureContext) return INSECURE;
  if (!('DeviceOrientationEvent' in window)) return SILENT;

  const gate = /** @type {{ requestPermission?: () => Promise<string> }} */ (DeviceOrientationEvent);
  const answer = await gate.requestPermission?.().catch(() => 'denied');

  return answer === 'denied' ? DENIED : null;
}

/**
 * Returns a function that switches tilt on or off. However the phone is held then is the middle.
 * @param {import('./seat.js').Seat} seat
 * @param {(on: boolean, why: string | null) => void} onChange
 */
export function steerByTilt(seat, onChange) {
  let on = false;
  /** @type {number | null} */
  let level = null;
  let last = NaN;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let deadline;

  /** @param {DeviceOrientationEvent} event */
  function read({ beta, gamma }) {
    if (beta === null || gamma === null) return;

    const angle = pitch(beta, gamma);
    const y = 0.5 + (angle - (level ??= angle)) / FULL_SWING;

    clearTimeout(deadline);
    if (Math.abs(y - last) < TREMOR) return;
    last = y;
    seat.aim(y);
  }

  /** @param {string | null} why */
  function stop(why) {
    on = false;
    clearTimeout(deadline);
    removeEventListener('deviceorientation', read);
    onChange(false, why);
  }

  function start() {
    on = true;
    level = null;
    clearTimeout(deadline);
    deadline = setTimeout(() => stop(SILENT), FIRST_READING_MS);
    addEventListener('deviceorientation', read);
    onChange(true, null);
  }

  addEventListener('orientationchange', () => (level = null));
  return async () => {
    const obstacle = on ? null : await findObstacle();

    if (on || obstacle) stop(obstacle);
    else start();
  };
}
