// What the deck says and offers in each situation of Duck Hunt.

import { describeResult, ducks } from './hunt-words.js';
import { offline, queued, screen, watching, withQueue } from './screens.js';

/** @typedef {import('./gun-protocol.js').Room} Room */
/** @typedef {import('./gun-protocol.js').You} You */

/** @param {Room} room */
function roundSummary(room) {
  const [best] = room.hunters;

  if (room.phase === 'over') return `${describeResult(room)}.`;
  if (!best) return 'Every bird lets a duck fly. Your phone is the gun.';
  return best.score > 0 ? `${best.name} leads with ${ducks(best.score)}.` : 'No duck has fallen yet.';
}

/** @param {Room} room */
function task({ settings }) {
  return {
    free: 'Shoot all the ducks you can.',
    timed: `Most ducks in ${settings.seconds} seconds wins.`,
    first: `First to ${ducks(settings.first_to)} wins.`,
  }[settings.mode];
}

/**
 * @param {Room} room
 * @param {You} you
 */
function result(room, { name, gun }) {
  // The room's score came with its winners, and your own may be a message behind.
  const score = room.hunters.find((hunter) => hunter.gun === gun)?.score ?? 0;
  const bag = `You got ${ducks(score)}.`;
  // Two may have typed the same name.
  const won = room.winners.includes(name ?? '') && room.hunters.every((hunter) => hunter.score <= score);

  if (won) return screen('won', 'pad', room.winners.length > 1 ? 'You tie!' : 'You win!', `${bag} Good shooting.`);
  return screen('lost', 'pad', 'Round over', `${describeResult(room)}. ${bag}`);
}

/**
 * @param {Room} room
 * @param {You} you
 */
function hunting(room, you) {
  const briefing = `You are ${you.name}. ${task(room)}`;

  if (room.phase === 'over') return result(room, you);
  if (room.paused) return screen('paused', 'pad', 'Paused', 'The operator has paused the round.');
  if (room.phase === 'playing') return screen('playing', 'pad', 'Fire away', briefing);
  return screen('countdown', 'pad', 'Get ready', briefing);
}

/**
 * @param {import('./gun-protocol.js').Situation} situation
 * @param {boolean} isCalibrating
 */
export function chooseScreen(situation, isCalibrating) {
  const { link, room, you } = situation;

  if (link?.state !== 'open' || !room || !you) return offline(situation, 'Your score is kept');
  if (isCalibrating) return screen('calibration', 'calibration', 'Calibration', '');
  if (you.status === 'watching')
    return watching(room, you, screen('join', 'join', 'Join the hunt', withQueue(room, roundSummary(room))));
  return you.status === 'queued' ? queued(you, roundSummary(room)) : hunting(room, you);
}
