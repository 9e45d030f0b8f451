// One round of the soak, which has every kind of fault. Speed and growth are for tests/soak/run.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { hasMediaMtx, NO_MEDIAMTX } from '../web/support/mediamtx.js';
import { describe, findFailures, findStrain } from './report.js';
import { soak } from './soak.js';
import { findTrend } from './usage.js';

const hourly = (megabytes) => megabytes.map((value, hours) => ({ hours, megabytes: value, threads: 4, descriptors: 9 }));

test('growth counts only after warm-up', () => {
  const usage = { warming: hourly([1, 20, 40, 40, 40, 40, 40, 40]), leaking: hourly([0, 2, 4, 6, 8, 10, 12, 14]) };

  assert.deepEqual(findStrain({ frames: {}, usage, play: {} }), ['leaking grew in megabytes']);
  assert.deepEqual(findTrend(usage.leaking, 'megabytes'), { early: 6, late: 14, perHour: 2 });
});

test('a lost frame always fails, and a late one only where speed is judged', () => {
  const frames = { lossy: { lost: 2 }, slow: { dropped: 3, longestGapMs: 900 } };
  const result = { failures: [], frames, usage: {}, play: {} };

  assert.deepEqual(findFailures(result), ['lossy lost 2 frames']);
  assert.deepEqual(findStrain(result), ['slow dropped 3 frames', 'slow went 900 ms without a frame']);
});

test('both games and a broadcast survive a round of faults', { skip: !hasMediaMtx() && NO_MEDIAMTX }, async () => {
  const result = await soak({ minutes: 0, seed: 1 });

  console.error(describe(result), ...result.failures);
  assert.deepEqual(findFailures(result), []);
});
