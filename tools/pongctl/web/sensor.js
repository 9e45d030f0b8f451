// Switches one of the phone's motion sensors on and off, and finds out why it cannot be had.

/** @typedef {'insecure' | 'unasked' | 'denied' | 'silent'} Obstacle */

const FIRST_READING_MS = 2000;
const GATES = { deviceorientation: 'DeviceOrientationEvent', devicemotion: 'DeviceMotionEvent' };

/** Degrees by which the page is turned on the phone. Under a rotation lock it stays 0. */
export function screenAngle() {
  return screen.orientation?.angle ?? window.orientation ?? 0;
}

/**
 * Why the sensor cannot work, if that is known before trying. iOS asks its user only during a tap.
 * @param {keyof GATES} type
 * @returns {Promise<Obstacle | null>}
 */
async function findObstacle(type) {
  /** @type {{ requestPermission?: () => Promise<string> } | undefined} */
  const gate = Reflect.get(window, GATES[type]);

  if (!isSecureContext) return 'insecure';
  if (!gate) return 'silent';

  const answer = await gate.requestPermission?.().catch(() => 'unasked');

  return answer === 'denied' || answer === 'unasked' ? answer : null;
}

/**
 * @template {keyof GATES} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => boolean} read Says whether the event held a reading.
 * @param {(on: boolean, obstacle: Obstacle | null) => void} onChange
 */
export function createSensor(type, read, onChange) {
  let on = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let deadline;

  /** @param {WindowEventMap[Type]} event */
  function listen(event) {
    if (read(event)) clearTimeout(deadline);
  }

  /**
   * @param {boolean} running
   * @param {Obstacle | null} obstacle
   */
  function settle(running, obstacle) {
    on = running;
    clearTimeout(deadline);
    if (on) {
      deadline = setTimeout(() => settle(false, 'silent'), FIRST_READING_MS);
      addEventListener(type, listen);
    } else {
      removeEventListener(type, listen);
    }
    onChange(on, obstacle);
  }

  return {
    get on() {
      return on;
    },

    /** @param {boolean} wanted */
    async turn(wanted) {
      const obstacle = wanted ? await findObstacle(type) : null;

      settle(wanted && !obstacle, obstacle);
    },
  };
}
