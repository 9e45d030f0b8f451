// Start, Pause and Reset, and the phase that they lead to.

import { onClick, setText } from './dom.js';

/**
 * @param {import('./operator-protocol.js').Send} send
 * @returns {(room: import('./protocol.js').AnyRoom, progress: string) => void} `progress` is the
 *   game's own word on how it goes.
 */
export function createTransport(send) {
  let paused = false;
  const start = onClick('#start', () => send({ type: 'start' }));
  const pause = onClick('#pause', () => send({ type: 'pause', on: !paused }));

  onClick('#reset', () => send({ type: 'reset' }));

  return (room, progress) => {
    const isIdle = room.phase === 'idle';

    paused = room.paused;
    start.disabled = !isIdle && !paused;
    pause.disabled = isIdle && !paused;
    pause.setAttribute('aria-pressed', String(paused));
    setText('#phase', paused ? 'Paused' : isIdle ? 'Auto mode' : progress);
  };
}
