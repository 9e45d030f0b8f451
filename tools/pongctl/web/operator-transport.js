// Start, Pause and Reset, and the phase that they lead to.

import { onClick, setText } from './dom.js';

/**
 * @param {import('./operator-protocol.js').Send} send
 * @returns {(room: import('./protocol.js').AnyRoom, progress: string, canStart: boolean) => void}
 *   `progress` is the game's own word on how it goes, and `canStart` whether Start would begin
 *   anything. It always ends a pause.
 */
export function createTransport(send) {
  let paused = false;
  const start = onClick('#start', () => send({ type: 'start' }));
  const pause = onClick('#pause', () => send({ type: 'pause', on: !paused }));

  onClick('#reset', () => send({ type: 'reset' }));

  return (room, progress, canStart) => {
    paused = room.paused;
    start.disabled = !canStart && !paused;
    pause.disabled = room.phase === 'idle' && !paused;
    pause.setAttribute('aria-pressed', String(paused));
    setText('#phase', paused ? 'Paused' : progress);
  };
}
