// Duck Hunt's round, and how each hunter does in it.

import { setText } from './dom.js';
import { describeGoal, describeResult, ducks } from './hunt-words.js';
import { createTransport } from './operator-transport.js';

/** @typedef {import('./gun-protocol.js').Room} Room */

/** @param {Room} room */
function describePhase(room) {
  if (room.phase === 'idle') return 'Waiting for players';
  if (room.phase === 'over') return describeResult(room);
  return `${room.phase === 'countdown' ? 'Countdown' : 'Playing'} · ${describeGoal(room)}`;
}

/**
 * @param {import('./operator-protocol.js').Send} send
 * @returns {import('./operator-protocol.js').View<Room>}
 */
export function createHuntView(send) {
  const showTransport = createTransport(send);

  setText('#match-title', 'Round');
  setText('#members-title', 'Hunters');
  return (room) => {
    setText('#start', room.paused ? 'Resume' : 'Next round');
    showTransport(room, describePhase(room), room.phase !== 'idle');
  };
}

/**
 * Duck Hunt's part of a member's row: their colour, their score, and whether their face is on air.
 * @type {import('./operator-members.js').Role<Room>}
 */
export function createGunRole(row) {
  return (member, room) => {
    const hunter = room.hunters.find(({ gun }) => gun === member.gun);

    row.style.setProperty('--side', hunter?.color ?? null);
    return hunter ? `${ducks(hunter.score)}${hunter.face ? ' · on camera' : ''}` : null;
  };
}
