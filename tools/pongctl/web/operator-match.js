// The match: its buttons, its score, and who plays each side.

import { find, keyedList, onClick, setText, stamp } from './operator-dom.js';

/** @typedef {import('./protocol.js').Contender} Contender */
/** @typedef {import('./protocol.js').Room} Room */
/** @typedef {import('./operator-protocol.js').Send} Send */
/** @typedef {import('./operator-protocol.js').View} View */

export const SIDE_NAMES = ['left', 'right'];

/** @param {Room} room */
function describePhase({ phase, paused, winner, sides, first_to: firstTo }) {
  if (paused) return 'Paused';
  if (phase === 'idle') return 'Auto mode';
  if (winner !== null) return `${sides[winner].name} wins`;
  return `${phase === 'countdown' ? 'Countdown' : 'Playing'} · first to ${firstTo}`;
}

/** @param {Contender} contender */
function describeKind({ kind, size }) {
  return {
    person: 'Person',
    away: 'Away: the computer covers',
    team: `Team of ${size}`,
    computer: 'Computer',
  }[kind];
}

/** @param {string} choice */
function createOption(choice) {
  return { element: new Option(choice), show() {} };
}

/**
 * @param {number} side
 * @param {Send} send
 * @returns {View}
 */
function createSide(side, send) {
  const card = stamp('#side-template');
  const player = find('select', HTMLSelectElement, card);
  const fixed = find('input', HTMLInputElement, card);
  const showChoices = keyedList(player, (choice) => choice, createOption);

  card.dataset.side = String(side);
  card.setAttribute('aria-label', `The ${SIDE_NAMES[side]} side`);
  card.addEventListener('change', () => {
    send({ type: 'computer', side, player: player.value, fixed: fixed.checked });
  });
  find('#sides', HTMLElement).append(card);

  return (room, panel) => {
    const contender = room.sides[side];
    const computer = panel.computers[side];

    setText('.name', contender.name, card);
    setText('.kind', describeKind(contender), card);
    setText('.score', String(contender.score), card);
    // The host's command line can name a player that is not among the choices.
    showChoices([...new Set([...panel.choices, computer.player])]);
    if (player.value !== computer.player) player.value = computer.player;
    fixed.checked = computer.fixed;
  };
}

/**
 * @param {Send} send
 * @returns {View}
 */
export function createMatchView(send) {
  const sides = SIDE_NAMES.map((_, side) => createSide(side, send));
  let paused = false;
  const start = onClick('#start', () => send({ type: 'start' }));
  const pause = onClick('#pause', () => send({ type: 'pause', on: !paused }));

  onClick('#reset', () => send({ type: 'reset' }));

  return (room, panel) => {
    paused = room.paused;
    start.disabled = room.phase !== 'idle' && !paused;
    pause.disabled = room.phase === 'idle' && !paused;
    pause.setAttribute('aria-pressed', String(paused));
    setText('#phase', describePhase(room));
    for (const showSide of sides) showSide(room, panel);
  };
}
