// Steering by the arrow keys, or W and S.

/** @type {Record<string, number>} */
const DIRECTIONS = { ArrowUp: -1, KeyW: -1, ArrowDown: 1, KeyS: 1 };

/**
 * Returns a function that gives the push since it was last asked: -1 is up and 1 is down.
 * @param {() => boolean} isSteering Else the keys keep their usual meaning.
 */
export function watchKeys(isSteering) {
  /** @type {Set<string>} */
  const held = new Set();
  let tapped = 0;

  addEventListener('keydown', (event) => {
    if (!DIRECTIONS[event.code] || event.ctrlKey || event.metaKey || !isSteering()) return;
    event.preventDefault();
    held.add(event.code);
    tapped = DIRECTIONS[event.code];
  });
  addEventListener('keyup', (event) => held.delete(event.code));
  addEventListener('blur', () => held.clear());

  return () => {
    // A tap may begin and end between two frames.
    const push = held.size > 0 ? [...held].reduce((sum, key) => sum + DIRECTIONS[key], 0) : tapped;

    tapped = 0;
    return Math.sign(push);
  };
}
