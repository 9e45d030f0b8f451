// The parts of the players' page that only Duck Hunt has.

import { keyedList, setText, stamp } from './dom.js';
import { describeGoal } from './hunt-words.js';
import { part, write } from './view.js';

/** @typedef {import('./gun-protocol.js').Hunter & { isYou: boolean }} Standing */

const VERDICTS = { hit: 'Hit!', miss: 'Miss', empty: 'Empty', closed: 'Wait' };
const VERDICT_MS = 700;

const showStandings = keyedList(part('standings'), (hunter) => hunter.gun, createStanding);
const showShells = keyedList(part('shells'), (_, index) => index, createShell);

/** @type {ReturnType<typeof setTimeout> | undefined} */
let verdictTimer;

function createStanding() {
  const element = stamp('#standing-template');

  /** @param {Standing} hunter */
  function show({ name, color, score, away, isYou }) {
    setText('.name', name, element);
    setText('b', String(score), element);
    element.style.color = color;
    element.classList.toggle('away', away);
    element.ariaCurrent = String(isYou);
  }

  return { element, show };
}

function createShell() {
  const element = document.createElement('i');

  return { element, show: (/** @type {boolean} */ loaded) => element.classList.toggle('loaded', loaded) };
}

/**
 * @param {import('./gun-protocol.js').Room | null} room
 * @param {import('./gun-protocol.js').You | null} you
 */
export function showHunt(room, you) {
  const magazine = room?.settings.magazine ?? 0;
  const ammo = you?.ammo ?? 0;

  showStandings(room?.hunters.map((hunter) => ({ ...hunter, isYou: hunter.gun === you?.gun })) ?? []);
  showShells(Array.from({ length: magazine }, (_, index) => index < ammo));
  part('shells').ariaLabel = `${ammo} of ${magazine} rounds`;
  part('cabinet').style.setProperty('--mine', you?.color ?? null);
  write('goal', !room ? '' : room.phase === 'idle' ? 'Demo' : describeGoal(room));
  write('bag', String(you?.score ?? 0));
}

/**
 * @param {boolean} byMotion
 * @param {string | null} why Motion is off, if not by choice.
 */
export function showAiming(byMotion, why) {
  const byHand = matchMedia('(pointer: coarse)').matches
    ? 'Tap a duck, or drag here to aim and tap to fire.'
    : 'Aim on the picture. Click, Space or Enter fires.';

  write('how', byMotion ? 'Point the phone. Tap here to fire.' : byHand);
  write('why', why ?? '');
  part('recentre').hidden = !byMotion;
}

/** @param {{ x: number, y: number }} point */
export function showSight({ x, y }) {
  part('sight').style.transform = `translate(${100 * x}%, ${100 * y}%)`;
}

/** @param {keyof VERDICTS} result */
export function showVerdict(result) {
  part('pad').dataset.result = result;
  write('verdict', VERDICTS[result]);
  clearTimeout(verdictTimer);
  verdictTimer = setTimeout(() => {
    delete part('pad').dataset.result;
    write('verdict', '');
  }, VERDICT_MS);
}
