// How this phone's owner likes their gun, kept from one visit to the next.

import { AXES } from './gyro.js';
import { remembered } from './storage.js';

/**
 * `eyes` is what the player looks at while steering the crosshair, and `delay` the seconds by which
 * their stream is late, or null for the operator's figure.
 * @typedef {import('./gyro.js').Tuning &
 *   { motion: boolean, eyes: 'stream' | 'page', delay: number | null }} Calibration
 */

export const RANGES = { sensitivity: { min: 0.3, max: 4 }, delay: { min: 0, max: 3 } };

/** @type {(choices: readonly unknown[]) => (value: unknown) => boolean} */
const among = (choices) => (value) => choices.includes(value);
/** @type {(range: { min: number, max: number }) => (value: unknown) => boolean} */
const within = ({ min, max }) => (value) => typeof value === 'number' && value >= min && value <= max;
const isSwitch = among([true, false]);

/** @type {{ [Name in keyof Calibration]: [Calibration[Name], (value: unknown) => boolean] }} */
const DEFAULTS_AND_CHECKS = {
  motion: [true, isSwitch],
  horizontal: ['turn', among(AXES)],
  vertical: ['pitch', among(AXES)],
  flipHorizontal: [false, isSwitch],
  flipVertical: [false, isSwitch],
  sensitivity: [1, within(RANGES.sensitivity)],
  eyes: ['stream', among(['stream', 'page'])],
  delay: [null, within(RANGES.delay)],
};

const stored = remembered('calibration', 'localStorage');

/**
 * Anything may be in storage. What is missing or unfit gives way to its default.
 * @param {any} values
 */
function vet(values) {
  const entries = Object.entries(DEFAULTS_AND_CHECKS).map(([name, [fallback, fits]]) =>
    [name, fits(values?.[name]) ? values[name] : fallback]);

  return /** @type {Calibration} */ (Object.fromEntries(entries));
}

function load() {
  try {
    return vet(JSON.parse(stored.get() ?? 'null'));
  } catch {
    return vet(null);
  }
}

/** @type {Readonly<Calibration>} */
export const calibration = load();

/** @param {Partial<Calibration>} changes */
export function calibrate(changes) {
  stored.set(JSON.stringify(Object.assign(calibration, vet({ ...calibration, ...changes }))));
}

export function restoreDefaults() {
  calibrate(vet({ motion: calibration.motion }));
}
