// What the deck says and offers in each situation.

import { CLOSE } from './connection.js';

/** @typedef {import('./protocol.js').Room} Room */
/** @typedef {import('./protocol.js').You} You */

/**
 * @typedef {object} Situation
 * @property {import('./connection.js').ConnectionState | null} link Null with no code to try.
 * @property {import('./protocol.js').Welcome | null} welcome
 * @property {Room | null} room
 * @property {You | null} you
 */

/**
 * @typedef {object} Screen
 * @property {string} name
 * @property {'join' | 'pad' | 'ticket' | 'reclaim' | 'coin-door'} control
 * @property {string} title
 * @property {string} detail
 */

const SIDES = ['left', 'right'];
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
function screen(name, control, title, detail) {
  return { name, control, title, detail };
}

/** @param {Situation} situation */
function offline({ link, you }) {
  if (!link) return screen('no-code', 'coin-door', 'Insert code', `${SCAN} to play.`);

  const refusal = REFUSALS[link.code ?? 0];

  if (refusal)
    return screen('refused', link.code === CLOSE.ELSEWHERE ? 'reclaim' : 'coin-door', ...refusal);
  if (link.state !== 'retrying')
    return screen('connecting', 'coin-door', 'Warming up', 'Looking for the game.');
  return screen('retrying', 'coin-door', 'Connection lost', you?.status === 'playing'
    ? 'The computer covers for you while this page tries again.'
    : 'This page keeps trying.');
}

/** @param {Room} room */
function matchSummary({ phase, sides, winner }) {
  if (phase === 'idle') return 'Nobody is playing. The paddle is yours.';
  if (winner !== null) return `The match goes to ${sides[winner].name}.`;
  return `Now playing: ${sides[0].name} against ${sides[1].name}.`;
}

/**
 * @param {Room} room
 * @param {You} you
 * @param {boolean} crowd
 */
function watching(room, you, crowd) {
  const queue = room.waiting > 0 ? ` ${room.waiting} in the queue.` : '';

  if (room.locked)
    return screen('locked', 'coin-door', 'Room locked', 'Nobody can join for now. You can watch.');
  if (you.reason === 'idle')
    return screen('idle', 'join', 'Still there?', 'You stood still, so the next in line took over.');
  if (crowd) return screen('join', 'join', 'Join a team', "Each paddle follows its team's middle vote.");
  return screen('join', 'join', 'Free play', matchSummary(room) + queue);
}

/**
 * @param {Room} room
 * @param {You} you
 */
function queued(room, { place, name }) {
  const title = place === 1 ? 'You are next' : `Number ${place} in line`;

  return screen('queued', 'ticket', title, `You are ${name}. ${matchSummary(room)}`);
}

/**
 * @param {Room} room
 * @param {number} side
 * @param {boolean} inTeam
 */
function result({ sides, winner, waiting }, side, inTeam) {
  const score = `${sides[side].score}–${sides[1 - side].score}.`;

  if (inTeam) {
    const [name, title] = winner === side ? ['won', 'Your team wins!'] : ['lost', 'Your team lost'];

    return screen(name, 'pad', title, `${score} Another match is coming.`);
  }
  if (winner === side) return screen('won', 'pad', 'You win!', `${score} Well played.`);
  return screen('lost', 'pad', 'You lose',
    `${score} ${waiting > 0 ? 'The next in line takes over.' : 'Stay for a rematch.'}`);
}

/**
 * @param {Room} room
 * @param {You} you
 */
function seated(room, you) {
  const side = you.side ?? 0;
  const { kind, size } = room.sides[side];
  const goal = `First to ${room.first_to}.`;

  if (room.winner !== null) return result(room, side, you.status === 'team');
  if (room.paused) return screen('paused', 'pad', 'Paused', 'The operator has paused the match.');
  if (you.status === 'team') {
    return screen('team', 'pad', `Team ${SIDES[side]}`,
      `The arrow is your vote. Your team has ${size}.`);
  }
  if (kind === 'away') return screen('away', 'pad', 'Covered', 'The computer has your paddle for now.');
  return screen('playing', 'pad', `You play ${SIDES[side]}`, `${goal} ${steeringHint()}`);
}

function steeringHint() {
  return matchMedia('(pointer: coarse)').matches
    ? 'Drag up and down, anywhere.'
    : 'Steer with the mouse, the arrow keys or a gamepad.';
}

/** @param {Situation} situation */
export function chooseScreen(situation) {
  const { link, welcome, room, you } = situation;

  if (link?.state !== 'open' || !room || !you) return offline(situation);
  if (you.status === 'watching') return watching(room, you, welcome?.crowd ?? false);
  return you.status === 'queued' ? queued(room, you) : seated(room, you);
}
