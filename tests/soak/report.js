// A soak's result, judged and put into words.

import { findTrend } from './usage.js';

const LONGEST_GAP_MS = 500;
/** From after warm-up to the end. malloc's own swings are within the megabytes. */
const MOST_GROWTH = { megabytes: 3, threads: 0, descriptors: 0 };

/** What is wrong on a machine of any speed. */
export function findFailures({ failures, frames }) {
  const losses = Object.entries(frames).filter(([, { lost }]) => lost > 0);

  return [...failures, ...losses.map(([name, { lost }]) => `${name} lost ${lost} frames`)];
}

/** What is wrong on a machine that keeps up. */
export function findStrain({ frames, usage, play }) {
  const strain = [];

  for (const [name, { dropped, longestGapMs }] of Object.entries(frames)) {
    if (dropped > 0) strain.push(`${name} dropped ${dropped} frames`);
    if (longestGapMs > LONGEST_GAP_MS) strain.push(`${name} went ${longestGapMs} ms without a frame`);
  }
  for (const [name, samples] of Object.entries(usage)) {
    for (const [quantity, most] of Object.entries(MOST_GROWTH)) {
      const trend = findTrend(samples, quantity);

      if (trend && trend.late - trend.early > most) strain.push(`${name} grew in ${quantity}`);
    }
  }
  for (const [name, { points }] of Object.entries(play)) {
    if (points === 0) strain.push(`nobody scored in ${name}`);
  }
  return strain;
}

function table(heads, records, toCells) {
  const rows = [heads, ...Object.keys(records).sort().map((name) => [name, ...toCells(records[name]).map(String)])];
  const widths = heads.map((_, i) => Math.max(...rows.map((row) => row[i].length)));

  return rows.map((row) => row.map((cell, i) => cell[i > 0 ? 'padStart' : 'padEnd'](widths[i])).join('  ')).join('\n');
}

function describeTrend(samples, quantity) {
  const trend = findTrend(samples, quantity);
  const round = (value) => Number(value.toFixed(1));

  if (!trend) return round(samples.at(-1)[quantity]);
  return `${round(trend.early)} to ${round(trend.late)}, ${round(trend.perHour)}/h`;
}

export function describe({ seed, minutes, rounds, faults, frames, usage, play }) {
  const quantities = Object.keys(MOST_GROWTH);

  return [
    `Minutes: ${minutes.toFixed(1)}. Rounds: ${rounds}. Seed: ${seed}.`,
    table(['Fault', 'Survived', 'Longest, s'], faults, (seconds) => [seconds.length, Math.max(...seconds).toFixed(2)]),
    table(['Frames', 'In', 'Out', 'Longest gap, ms'], frames, (counts) => [counts.in, counts.out, counts.longestGapMs]),
    table(['Warm to end, slope', ...quantities], usage, (samples) =>
      quantities.map((quantity) => describeTrend(samples, quantity))),
    table(['Game', 'Matches', 'Points', 'Restarts with a score kept'], play, Object.values),
  ].join('\n\n');
}
