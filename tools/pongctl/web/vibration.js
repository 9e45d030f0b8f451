// What a player feels.

/** @type {Partial<Record<import('./sound.js').Cue, number[]>>} */
const PATTERNS = {
  hit: [20],
  point: [60],
  shot: [25],
  bagged: [30, 40, 70],
  start: [60],
  turn: [120, 80, 120],
  won: [60, 40, 60, 40, 200],
  lost: [300],
};

/** @param {import('./sound.js').Cue} cue */
export function vibrate(cue) {
  const pattern = PATTERNS[cue];

  // Before the first tap, as after a reload, the browser would refuse with an error.
  if (pattern && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}
