// Keeps a dragged control within the host's limit on messages.

/**
 * Returns a function that passes changes on at once if it may, and otherwise merges them into the
 * next batch. So the last value of each always goes.
 * @template Value
 * @param {number} gapMs The least time between two batches.
 * @param {(changes: Record<string, Value>) => void} send
 * @returns {(name: string, value: Value) => void}
 */
export function throttleChanges(gapMs, send) {
  /** @type {Map<string, Value>} */
  const waiting = new Map();
  let isResting = false;

  function flush() {
    isResting = waiting.size > 0;
    if (!isResting) return;
    send(Object.fromEntries(waiting));
    waiting.clear();
    setTimeout(flush, gapMs);
  }

  return (name, value) => {
    waiting.set(name, value);
    if (!isResting) flush();
  };
}
