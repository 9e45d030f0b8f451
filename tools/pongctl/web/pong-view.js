// The parts of the players' page that only Pong has.

import { part, write } from './view.js';

/** @typedef {import('./protocol.js').Room} Room */

let shownPosition = NaN;

/** @param {Room | null} room */
function showScoreboard(room) {
  const sides = room && room.phase !== 'idle' ? room.sides : null;

  for (const side of [0, 1]) write(`name-${side}`, sides?.[side].name ?? '');
  write('score', sides ? `${sides[0].score} – ${sides[1].score}` : room ? 'Demo' : '');
}

/**
 * @param {import('./screens.js').Situation<Room, import('./protocol.js').You>} situation
 * @param {import('./screens.js').Screen} screen
 */
export function showMatch({ link, room, you }, screen) {
  showScoreboard(link?.state === 'open' ? room : null);
  part('cabinet').dataset.side = screen.control === 'pad' ? String(you?.side) : '';
}

/** @param {number} y From 0 at the top to 1. */
export function showPosition(y) {
  if (y === shownPosition) return;
  shownPosition = y;
  for (const id of ['marker', 'handle']) part(id).style.transform = `translateY(${100 * y}%)`;
}
