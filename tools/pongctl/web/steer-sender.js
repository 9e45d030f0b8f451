// Tells the host the target: when it changes, but not too often, and as a heartbeat.

// A little under the half second that the host asks for.
const HEARTBEAT_MS = 450;
const DECIMALS = 4;

/** @param {(message: import('./protocol.js').PlayerMessage) => void} send */
export function createSteerSender(send) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let sentAt = -Infinity;
  /** @type {number | null} */
  let wanted = null;

  /**
   * @param {number} y
   * @param {boolean} heartbeat
   */
  function flush(y, heartbeat) {
    send({ type: 'steer', y });
    sentAt = performance.now();
    if (heartbeat) timer = setTimeout(flush, HEARTBEAT_MS, y, heartbeat);
  }

  return {
    /**
     * @param {number} target
     * @param {{ perSecond: number, heartbeat: boolean }} pace
     */
    steer(target, { perSecond, heartbeat }) {
      const y = Number(target.toFixed(DECIMALS));
      const wait = Math.ceil(sentAt + 1000 / perSecond - performance.now());

      if (y === wanted) return;
      wanted = y;
      clearTimeout(timer);
      if (wait > 0) timer = setTimeout(flush, wait, y, heartbeat);
      else flush(y, heartbeat);
    },

    stop() {
      wanted = null;
      clearTimeout(timer);
    },
  };
}
