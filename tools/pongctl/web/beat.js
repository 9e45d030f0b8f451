// Measures how late a player's stream is, from their taps along with a flash that the host puts on it.

// The host flashes whenever its clock crosses a multiple of this, and gives up after 30 s.
const BEAT_SECONDS = 3;
const PATIENCE_MS = 30000;
// Someone who has caught the rhythm may tap a little before the flash.
const EARLIEST_SECONDS = 0.25;

export const TAPS = 5;

/** @param {number[]} times Of the taps, on the host's clock. */
function delayOf(times) {
  const lags = times.map((time) => ((time + EARLIEST_SECONDS) % BEAT_SECONDS) - EARLIEST_SECONDS);
  const median = lags.sort((a, b) => a - b)[lags.length >> 1];

  return Math.max(Number(median.toFixed(2)), 0);
}

/**
 * @param {(on: boolean) => void} flash
 * @param {(delay: number | null) => void} onEnd Null if it ended short of its taps.
 */
export function createBeat(flash, onEnd) {
  /** @type {number[] | null} */
  let times = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let deadline;

  function stop() {
    if (!times) return;

    const delay = times.length === TAPS ? delayOf(times) : null;

    times = null;
    clearTimeout(deadline);
    flash(false);
    onEnd(delay);
  }

  return {
    /** Null unless it is measuring. */
    get taps() {
      return times?.length ?? null;
    },

    start() {
      times = [];
      clearTimeout(deadline);
      deadline = setTimeout(stop, PATIENCE_MS);
      flash(true);
    },

    /** @param {number} time On the host's clock. */
    tap(time) {
      if (times?.push(time) === TAPS) stop();
    },

    stop,
  };
}
