// Tells the host the target: when it changes, but not too often, and as a heartbeat.

// A little under the half second that the host asks for.
const HEARTBEAT_MS = 450;
const DECIMALS = 4;

/**
 * @param {(message: import('./protocol.js').PlayerMessage) => void} send
 */
export function createSteerSender(send) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let sentAt = -Infinity;
  /** @type {number | null} */
  let wanted = null;

  function flush() {
    const y = wanted;

    if (y === null) return;
    send({ type: 'steer', y });
    sentAt = performance.now();
    timer = setTimeout(flush, HEARTBEAT_MS);
  }

  return {
    /**
     * @param {number} target
     * @param {number} perSecond The most messages that may go out.
     */
    steer(target, perSecond) {
      const y = Number(target.toFixed(DECIMALS));
      const wait = Math.ceil(sentAt + 1000 / perSecond - performance.now());

      if (y === wanted) return;
      wanted = y;
      clearTimeout(timer);
      if (wait > 0) timer = setTimeout(flush, wait);
      else flush();
    },

    stop() {
      wanted = null;
      clearTimeout(timer);
    },
  };
}
