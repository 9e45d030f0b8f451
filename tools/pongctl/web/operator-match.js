// Pong's match: its score, and who plays each side.

import { find, keyedList, onClick, setText, stamp } from './dom.js';
import { createTransport } from './operator-transport.js';

/** @typedef {import('./protocol.js').Contender} Contender */
/** @typedef {import('./protocol.js').Room} Room */
/** @typedef {import('./operator-protocol.js').Send} Send */
/** @typedef {import('./operator-protocol.js').View<Room>} View */
/** @typedef {import('./operator-protocol.js').Member} Member */

const SIDE_NAMES = ['left', 'right'];

/** @param {Room} room */
function describePhase({ phase, winner, sides, first_to: firstTo }) {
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
  const showTransport = createTransport(send);

  return (room, panel) => {
    showTransport(room, describePhase(room), room.phase === 'idle');
    for (const showSide of sides) showSide(room, panel);
  };
}

/** @param {Member} member */
function sideHeld({ status, side }) {
  return status === 'queued' ? null : (side ?? null);
}

/**
 * Pong's part of a member's row: a button for each side.
 * @type {import('./operator-members.js').Role<Room>}
 */
export function createSeatRole(row, id, send) {
  const seats = SIDE_NAMES.map((_, side) =>
    onClick(`.seat[data-side="${side}"]`, () => send({ type: 'seat', side, member: id }), row),
  );

  return (member) => {
    const held = sideHeld(member);

    row.dataset.side = String(held ?? '');
    seats.forEach((seat, side) => {
      seat.hidden = member.status === 'team';
      seat.disabled = side === held;
      seat.setAttribute('aria-label', `Seat ${member.name} ${SIDE_NAMES[side]}`);
    });
    return held === null ? null : `${member.status === 'team' ? 'Team' : 'Playing'} ${SIDE_NAMES[held]}`;
  };
}
