// A round of Duck Hunt in words, for players and operator alike.

/** @typedef {import('./gun-protocol.js').Room} Room */

/** @param {number} count */
export function ducks(count) {
  return `${count} ${count === 1 ? 'duck' : 'ducks'}`;
}

/** @param {Room} room */
export function describeGoal({ settings, time_left: left }) {
  if (settings.mode === 'free') return 'Free play';
  if (settings.mode === 'first') return `First to ${settings.first_to}`;

  const seconds = left ?? settings.seconds;

  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')} left`;
}

/** @param {Room} room */
export function describeResult({ winners }) {
  if (winners.length === 0) return 'Nobody wins';
  return `${new Intl.ListFormat('en-GB').format(winners)} ${winners.length === 1 ? 'wins' : 'tie'}`;
}
