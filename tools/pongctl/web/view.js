// Puts the situation into the players' page. Text goes in as text, never as markup.

/** @typedef {import('./screens.js').Situation} Situation */
/** @typedef {import('./screens.js').Screen} Screen */

/** @type {Screen['control'][]} */
const CONTROLS = ['join', 'pad', 'ticket', 'reclaim', 'coin-door'];
const LAMP_WORDS = {
  connecting: 'Connecting',
  open: 'Connected',
  retrying: 'Reconnecting',
  closed: 'Offline',
};
const ASIDE_MS = 10000;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let asideTimer;
let shownPosition = NaN;

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Writing the same words again would have a screen reader repeat them.
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** @param {Screen} screen */
function showScreen({ name, control, title, detail }) {
  const focusHides = CONTROLS.some((id) => id !== control && part(id).matches(':focus-within'));

  Object.assign(part('cabinet').dataset, { screen: name, control });
  write('title', title);
  write('detail', detail);
  for (const id of CONTROLS) part(id).hidden = id !== control;
  if (focusHides) part(control).focus({ preventScroll: true });
}

/** @param {import('./protocol.js').Room | null} room */
function showScoreboard(room) {
  const sides = room && room.phase !== 'idle' ? room.sides : null;

  for (const side of [0, 1]) write(`name-${side}`, sides?.[side].name ?? '');
  write('score', sides ? `${sides[0].score} – ${sides[1].score}` : room ? 'Demo' : '');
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
  showScoreboard(online ? room : null);
  write('place', String(you?.place ?? ''));
  part('cabinet').dataset.side = screen.control === 'pad' ? String(you?.side) : '';
  part('no-signal').hidden = online;
  part('switches').hidden = !online;
  part('name').hidden = !room?.typed_names;
  part('leave').hidden = !online || !you?.key;
}

/** @param {number} aspect */
export function showAspect(aspect) {
  part('cabinet').style.setProperty('--aspect', String(aspect));
}

/** @param {number} y From 0 at the top to 1. */
export function showPosition(y) {
  if (y === shownPosition) return;
  shownPosition = y;
  for (const id of ['marker', 'handle']) part(id).style.transform = `translateY(${100 * y}%)`;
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
