// Duck Hunt's settings, on a card like those of the overlay's parameters.

import { createCards } from './operator-style.js';

const MODES = ['free', 'timed', 'first'];

/** @type {Omit<import('./operator-protocol.js').Parameter, 'group'>[]} */
const SETTINGS = [
  { name: 'mode', type: 'enum', default: 1, choices: ['Free play', 'Timed', 'First to a score'],
    blurb: 'How a round ends' },
  { name: 'seconds', type: 'integer', default: 60, min: 10, max: 600, blurb: 'Length of a timed round' },
  { name: 'first_to', type: 'integer', default: 10, min: 1, max: 99, blurb: 'The score that wins' },
  { name: 'magazine', type: 'integer', default: 6, min: 1, max: 12, blurb: 'Rounds in a full gun' },
  { name: 'reload', type: 'number', default: 3, min: 1, max: 30, blurb: 'Seconds until a round comes back' },
  { name: 'stream_delay', type: 'number', default: 0.15, min: 0, max: 3,
    blurb: 'Seconds by which the stream is late, for those who have not measured it' },
  { name: 'max_rewind', type: 'number', default: 1, min: 0, max: 3,
    blurb: 'Seconds that a shot may reach back; 0 turns rewinding off' },
  { name: 'cameras', type: 'boolean', default: false, blurb: 'Players may put their faces on the stream' },
];

/**
 * @param {import('./operator-protocol.js').Send} send
 * @returns {import('./operator-protocol.js').View<import('./gun-protocol.js').Room>}
 */
export function createSettingsView(send) {
  const schema = SETTINGS.map((setting) => ({ ...setting, group: 'Settings' }));
  // A menu's value is an index, and the host's is a name.
  const show = createCards('#settings', schema, ({ mode, ...rest }) => {
    send({ type: 'settings', settings: mode === undefined ? rest : { ...rest, mode: MODES[Number(mode)] } });
  });

  return ({ settings }) => show({ ...settings, mode: MODES.indexOf(settings.mode) });
}
