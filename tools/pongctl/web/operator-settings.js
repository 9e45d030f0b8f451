// Duck Hunt's settings, on a card like those of the overlay's parameters.

import { find, setText } from './dom.js';
import { createCards } from './operator-style.js';

/** @type {Record<string, string>} */
const CHOICE_TITLES = { free: 'Free play', timed: 'Timed', first: 'First to a score' };

/** @param {import('./gun-protocol.js').Settings} settings */
function warnOfShortRewind({ stream_delay: delay, max_rewind: bound }) {
  return bound > 0 && delay > bound
    ? 'The stream delay is over the max rewind, so shots at flying ducks on the stream will miss.'
    : '';
}

/**
 * @param {import('./operator-protocol.js').Send} send
 * @param {import('./protocol.js').Welcome} welcome
 * @returns {import('./operator-protocol.js').View<import('./gun-protocol.js').Room>}
 */
export function createSettingsView(send, { settings_schema: schema = [] }) {
  const modes = schema.find(({ name }) => name === 'mode')?.choices ?? [];
  const titled = schema.map((setting) =>
    ({ ...setting, choices: setting.choices?.map((choice) => CHOICE_TITLES[choice] ?? choice) }));
  // A menu's value is an index, and the host's is a name.
  const show = createCards('#settings', titled, ({ mode, ...rest }) => {
    send({ type: 'settings', settings: mode === undefined ? rest : { ...rest, mode: modes[Number(mode)] } });
  });
  const warning = Object.assign(document.createElement('p'), { id: 'rewind-warning', role: 'status' });

  find('#parameter-max_rewind', HTMLElement).closest('.parameter')?.after(warning);
  return ({ settings }) => {
    show({ ...settings, mode: modes.indexOf(settings.mode) });
    setText('#rewind-warning', warnOfShortRewind(settings));
  };
}
