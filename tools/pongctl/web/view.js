// Puts the situation into a players' page. Text goes in as text, never as markup.

import { setText } from './dom.js';

/** @typedef {import('./screens.js').Situation} Situation */
/** @typedef {import('./screens.js').Screen} Screen */

const LAMP_WORDS = {
  connecting: 'Connecting',
  open: 'Connected',
  retrying: 'Reconnecting',
  closed: 'Offline',
};
const ASIDE_MS = 10000;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let asideTimer;

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  setText(`#${id}`, text);
}

/** @param {Screen} screen */
function showScreen({ name, control, title, detail }) {
  const controls = [...document.querySelectorAll('.controls > :not(.stream)')].map(({ id }) => id);
  const focusHides = controls.some((id) => id !== control && part(id).matches(':focus-within'));

  Object.assign(part('cabinet').dataset, { screen: name, control });
  write('title', title);
  write('detail', detail);
  for (const id of controls) part(id).hidden = id !== control;
  if (focusHides) part(control).focus({ preventScroll: true });
}

/**
 * @param {Situation} situation
 * @param {Screen} screen
 */
export function show({ link, room, you }, screen) {
  const state = link?.state ?? 'closed';
  const online = state === 'open';

  part('lamp').dataset.state = state;
  write('lamp', LAMP_WORDS[state]);
  showScreen(screen);
  write('place', String(you?.place ?? ''));
  part('no-signal').hidden = online;
  part('switches').hidden = !online;
  part('name').hidden = !room?.typed_names;
  part('leave').hidden = !online || !you?.key;
}

/** @param {number} aspect */
export function showAspect(aspect) {
  part('cabinet').style.setProperty('--aspect', String(aspect));
}

/** @param {string} text A passing remark, or nothing. */
export function showAside(text) {
  write('aside', text);
  clearTimeout(asideTimer);
  asideTimer = setTimeout(() => write('aside', ''), ASIDE_MS);
}

/**
 * @param {string} id
 * @param {boolean} on
 */
export function showSwitch(id, on) {
  part(id).setAttribute('aria-pressed', String(on));
}

/** @param {boolean} live */
export function showStreamState(live) {
  part('stream').dataset.live = String(live);
  write('stream-state', live ? 'On air' : 'Tuning in…');
}

/** @param {unknown} error Why the preview cannot be drawn. */
export function showNoPreview(error) {
  console.warn(error);
  part('no-webgl').hidden = false;
}
