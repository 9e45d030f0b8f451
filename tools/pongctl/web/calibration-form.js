// The calibration screen.

import { createBeat, TAPS } from './beat.js';
import { calibrate, calibration, RANGES, restoreDefaults } from './calibration.js';
import { find, onClick } from './dom.js';
import { AXES } from './gyro.js';
import { part, showAside, write } from './view.js';

const AXIS_NAMES = { turn: 'Turning', pitch: 'Tipping', x: 'X axis', y: 'Y axis', z: 'Z axis' };

/** @param {HTMLInputElement} field Or a menu. */
function valueOf(field) {
  if (field.type === 'checkbox') return field.checked;
  return field.type === 'range' ? field.valueAsNumber : field.value;
}

/**
 * @param {(message: import('./gun-protocol.js').GunMessage) => void} send
 * @param {() => number} hostTime
 */
export function createCalibrationForm(send, hostTime) {
  const form = find('#calibration', HTMLFormElement);
  const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const beat = createBeat((on) => send({ type: 'beat', on }), (delay) => {
    if (delay === null) showAside('The delay was not measured.');
    else calibrate({ delay });
    fill();
  });
  const measure = onClick('#measure', () => {
    beat.start();
    fill();
    part('beat').focus();
  });
  /** @type {import('./gun-protocol.js').Settings | undefined} */
  let settings;

  function fill() {
    const delay = calibration.delay ?? settings?.stream_delay ?? 0;
    const limit = settings?.max_rewind ?? Infinity;

    for (const [name, value] of Object.entries({ ...calibration, delay })) {
      if (!field(name) || valueOf(field(name)) === value) continue;
      Object.assign(field(name), typeof value === 'boolean' ? { checked: value } : { value });
    }
    write('sensitivity-value', `${calibration.sensitivity.toFixed(1)}×`);
    write('delay-value', `${calibration.delay === null ? 'Room: ' : ''}${Math.round(1000 * delay)} ms`);
    write('delay-note', delay > limit ? `This room makes up for ${Math.round(1000 * limit)} ms at most.` : '');
    write('beat-count', `${beat.taps ?? 0} of ${TAPS}`);
    part('beat').hidden = beat.taps === null;
    part('tuning').hidden = beat.taps !== null;
  }

  function tap() {
    beat.tap(hostTime());
    fill();
  }

  for (const name of ['horizontal', 'vertical'])
    field(name).append(...AXES.map((axis) => new Option(AXIS_NAMES[axis], axis)));
  for (const [name, range] of Object.entries(RANGES)) Object.assign(field(name), range);
  form.addEventListener('input', ({ target }) => {
    const changed = /** @type {HTMLInputElement} */ (target);

    calibrate({ [changed.name]: valueOf(changed) });
    fill();
  });
  onClick('#defaults', () => {
    restoreDefaults();
    fill();
  });
  part('beat').addEventListener('pointerdown', tap);

  return {
    get isMeasuring() {
      return beat.taps !== null;
    },

    tap,

    /**
     * @param {import('./gun-protocol.js').Settings | undefined} roomSettings
     * @param {boolean} canMeasure Only someone with a gun has a crosshair to flash.
     */
    show(roomSettings, canMeasure) {
      settings = roomSettings;
      measure.disabled = !canMeasure;
      write('measure', canMeasure ? 'Measure it' : 'Play to measure it');
      if (!canMeasure) beat.stop();
      fill();
    },
  };
}
