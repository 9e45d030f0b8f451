// One round of the soak, which has every kind of fault. Speed and growth are for tests/soak/run.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { hasMediaMtx, NO_MEDIAMTX } from '../web/support/mediamtx.js';
import { describe, findFailures } from './report.js';
import { soak } from './soak.js';

test('both games and a broadcast survive a round of faults', { skip: !hasMediaMtx() && NO_MEDIAMTX }, async () => {
  const result = await soak({ minutes: 0, seed: 1 });

  console.error(describe(result), ...result.failures);
  assert.deepEqual(findFailures(result), []);
});
