// What the deck says and offers in each situation of Pong.

import { offline, queued, screen, watching, withQueue } from './screens.js';

/** @typedef {import('./protocol.js').Room} Room */
/** @typedef {import('./protocol.js').You} You */

const SIDES = ['left', 'right'];

/** @param {Room} room */
function matchSummary({ phase, sides, winner }) {
  if (phase === 'idle') return 'Nobody is playing. The paddle is yours.';
  if (winner !== null) return `The match goes to ${sides[winner].name}.`;
  return `Now playing: ${sides[0].name} against ${sides[1].name}.`;
}

/**
 * @param {Room} room
 * @param {boolean} crowd
 */
function invitation(room, crowd) {
  if (crowd) return screen('join', 'join', 'Join a team', "Each paddle follows its team's middle vote.");
  return screen('join', 'join', 'Free play', withQueue(room, matchSummary(room)));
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

/** @param {import('./screens.js').Situation<Room, You>} situation */
export function chooseScreen(situation) {
  const { link, welcome, room, you } = situation;

  if (link?.state !== 'open' || !room || !you) return offline(situation, 'The computer covers for you');
  if (you.status === 'watching') return watching(room, you, invitation(room, welcome?.crowd ?? false));
  return you.status === 'queued' ? queued(you, matchSummary(room)) : seated(room, you);
}
