// Decides what the page shows: the desk, the desk greyed out, or why there is no way in.

import { find, setText } from './dom.js';

const REFUSALS = {
  missing: { title: 'No secret', cause: 'This address lacks the operator’s secret.' },
  wrong: {
    title: 'Wrong secret',
    cause: 'The host does not know this secret. It may have restarted and made a new one.',
  },
  player: { title: 'Players’ code', cause: 'That code lets you play, but not run the room.' },
};

const desk = find('#desk', HTMLFieldSetElement);
const gate = find('#gate', HTMLElement);

/** @param {Pick<import('./connection.js').ConnectionState, 'state' | 'text'>} connection */
export function showConnection({ state, text }) {
  find('#connection', HTMLElement).dataset.state = state;
  setText('#connection', text);
  if (state === 'open') return;
  desk.disabled = true;
  find('#confirm-code', HTMLDialogElement).close();
}

export function showDesk() {
  gate.hidden = true;
  desk.hidden = desk.disabled = false;
}

/** @param {keyof REFUSALS} refusal */
export function showRefusal(refusal) {
  showConnection({ state: 'closed', text: 'No entry' });
  setText('#gate-title', REFUSALS[refusal].title);
  setText('#gate-cause', REFUSALS[refusal].cause);
  gate.hidden = false;
  desk.hidden = true;
}
