// What the deck says and offers in the situations that every game has.

import { CLOSE } from './connection.js';

/** @typedef {import('./protocol.js').AnyRoom} Room */
/** @typedef {import('./protocol.js').AnyYou} You */

/**
 * @template {Room} [GameRoom=Room]
 * @template {You} [GameYou=You]
 * @typedef {object} Situation
 * @property {import('./connection.js').ConnectionState | null} link Null with no code to try.
 * @property {import('./protocol.js').Welcome | null} welcome
 * @property {GameRoom | null} room
 * @property {GameYou | null} you
 */

/**
 * @typedef {object} Screen
 * @property {string} name
 * @property {'join' | 'pad' | 'ticket' | 'reclaim' | 'coin-door' | 'calibration'} control
 * @property {string} title
 * @property {string} detail
 */

const SCAN = 'Scan the code on the stream';

/** @type {Record<number, [string, string]>} */
const REFUSALS = {
  [CLOSE.WRONG_TOKEN]: ['Wrong code', `This link is wrong or out of date. ${SCAN} again.`],
  [CLOSE.NEW_CODE]: ['New room code', `The code has changed. ${SCAN} again.`],
  [CLOSE.REMOVED]: ['Removed', 'The operator took you out of the room.'],
  [CLOSE.FULL]: ['Room full', 'Keep this page open: it lets you in when there is space.'],
  [CLOSE.ELSEWHERE]: ['In another tab', 'Your place has moved to another tab.'],
};

/**
 * @param {string} name
 * @param {Screen['control']} control
 * @param {string} title
 * @param {string} detail
 * @returns {Screen}
 */
export function screen(name, control, title, detail) {
  return { name, control, title, detail };
}

/**
 * @param {Situation} situation
 * @param {string} meanwhile What becomes of a player's place while the connection is lost.
 */
export function offline({ link, you }, meanwhile) {
  if (!link) return screen('no-code', 'coin-door', 'Insert code', `${SCAN} to play.`);

  const refusal = REFUSALS[link.code ?? 0];

  if (refusal)
    return screen('refused', link.code === CLOSE.ELSEWHERE ? 'reclaim' : 'coin-door', ...refusal);
  if (link.state !== 'retrying')
    return screen('connecting', 'coin-door', 'Warming up', 'Looking for the game.');
  return screen('retrying', 'coin-door', 'Connection lost',
    you?.status === 'playing' ? `${meanwhile} while this page tries again.` : 'This page keeps trying.');
}

/**
 * @param {Room} room
 * @param {You} you
 * @param {Screen} invitation What to show if nothing stands in the way.
 */
export function watching(room, you, invitation) {
  if (room.locked)
    return screen('locked', 'coin-door', 'Room locked', 'Nobody can join for now. You can watch.');
  if (you.reason === 'idle')
    return screen('idle', 'join', 'Still there?', 'You stood still, so the next in line took over.');
  return invitation;
}

/**
 * @param {Room} room
 * @param {string} summary Of the game under way.
 */
export function withQueue({ waiting }, summary) {
  return waiting > 0 ? `${summary} ${waiting} in the queue.` : summary;
}

/**
 * @param {You} you
 * @param {string} summary Of the game under way.
 */
export function queued({ place, name }, summary) {
  const title = place === 1 ? 'You are next' : `Number ${place} in line`;

  return screen('queued', 'ticket', title, `You are ${name}. ${summary}`);
}
