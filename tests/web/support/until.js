import { setTimeout as sleep } from 'node:timers/promises';

/** Only a failing test waits this long, so it can suit the slowest machine. */
export const PATIENCE_MS = 60_000;
const POLL_MS = 50;

/** Calls `probe` until it gives something truthy, and returns that. */
export async function until(what, probe, patienceMs = PATIENCE_MS) {
  const deadline = performance.now() + patienceMs;

  for (;;) {
    const result = await probe();

    if (result) return result;
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(POLL_MS);
  }
}
