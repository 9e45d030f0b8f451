// Tells the host the target: when it changes, but not too often, and as a heartbeat.

// A little under the half second that the host asks for.
const HEARTBEAT_MS = 450;
const DECIMALS = 4;

/** @typedef {Record<string, number>} Target Its coordinates, by name. */

/** @param {Target} target */
function round(target) {
  return Object.fromEntries(
    Object.entries(target).map(([axis, value]) => [axis, Number(value.toFixed(DECIMALS))]));
}

/** @param {(target: Target) => void} send */
export function createPacedSender(send) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let sentAt = -Infinity;
  /** @type {string | null} */
  let wanted = null;

  /**
   * @param {Target} target
   * @param {boolean} heartbeat
   */
  function flush(target, heartbeat) {
    send(target);
    sentAt = performance.now();
    if (heartbeat) timer = setTimeout(flush, HEARTBEAT_MS, target, heartbeat);
  }

  return {
    /**
     * @param {Target} exact
     * @param {{ perSecond: number, heartbeat: boolean }} pace
     */
    offer(exact, { perSecond, heartbeat }) {
      const target = round(exact);
      const wait = Math.ceil(sentAt + 1000 / perSecond - performance.now());

      if (JSON.stringify(target) === wanted) return;
      wanted = JSON.stringify(target);
      clearTimeout(timer);
      if (wait > 0) timer = setTimeout(flush, wait, target, heartbeat);
      else flush(target, heartbeat);
    },

    stop() {
      wanted = null;
      clearTimeout(timer);
    },
  };
}
