// Keeps the screen on for someone who waits or steers without touching it. Needs HTTPS.

/** Returns a function that says whether the screen should stay on. */
export function createWakeLock() {
  let wanted = false;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;

  function update() {
    if (wanted && !document.hidden) {
      lock ??= navigator.wakeLock?.request('screen').catch(() => null);
    } else {
      lock?.then((sentinel) => sentinel?.release());
      lock = null;
    }
  }

  // The browser takes the lock from a hidden page, and does not give it back.
  document.addEventListener('visibilitychange', update);

  /** @param {boolean} awake */
  return (awake) => {
    wanted = awake;
    update();
  };
}
