// The host's clock, from the times on its frames. All times are in seconds.

// Long enough to outlast a stall of the network, and short enough to follow a host that has lagged.
const MEMORY = 2;

/** A frame can be held up but never early, so the promptest of the recent ones sets the clock. */
export class HostClock {
  /** @type {{ arrival: number, offset: number }[]} */
  #readings = [];

  /**
   * @param {number} time The host's, on a frame.
   * @param {number} arrival The page's.
   */
  note(time, arrival) {
    this.#readings = this.#readings.filter((reading) => arrival - reading.arrival < MEMORY);
    this.#readings.push({ arrival, offset: time - arrival });
  }

  /** @param {number} now The page's time. */
  at(now) {
    return now + Math.max(...this.#readings.map(({ offset }) => offset));
  }
}
