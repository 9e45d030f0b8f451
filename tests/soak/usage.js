// What a process holds, and whether that grows.

import { readdirSync, readFileSync } from 'node:fs';

/** Of a run's samples. Caches and pools fill in the first quarter, and the second is the baseline. */
const QUARTERS = 4;

export function sampleUsage(pid) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const field = (name) => Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(status)[1]);

  return {
    hours: performance.now() / 3_600_000,
    // Pages of libraries come and go as the kernel pleases.
    megabytes: (field('RssAnon') + field('RssShmem') + field('VmSwap')) / 1024,
    threads: field('Threads'),
    descriptors: readdirSync(`/proc/${pid}/fd`).length,
  };
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

function fitSlope(xs, ys) {
  const [x0, y0] = [mean(xs), mean(ys)];

  return mean(xs.map((x, i) => (x - x0) * (ys[i] - y0))) / mean(xs.map((x) => (x - x0) ** 2));
}

/** One quantity after warm-up and at the end, and its slope between. Null with too few samples. */
export function findTrend(samples, quantity) {
  const quarter = Math.floor(samples.length / QUARTERS);
  const warm = samples.slice(quarter);
  const values = warm.map((sample) => sample[quantity]);

  if (quarter === 0) return null;
  return {
    early: median(values.slice(0, quarter)),
    late: median(values.slice(-quarter)),
    perHour: fitSlope(warm.map((sample) => sample.hours), values),
  };
}
