// What tests/soak/run runs: main.js MINUTES SEED

import { hasMediaMtx, NO_MEDIAMTX } from '../web/support/mediamtx.js';
import { describe, findFailures, findStrain } from './report.js';
import { soak } from './soak.js';

const [minutes, seed] = process.argv.slice(2).map(Number);

if (!hasMediaMtx()) {
  console.error(`the soak ${NO_MEDIAMTX}`);
  process.exit(1);
}

const result = await soak({ minutes, seed, onRound: (round) => console.error(`round ${round} done`) });
const failures = [...findFailures(result), ...findStrain(result)];

console.log(describe(result));
console.log(failures.map((failure) => `FAILED: ${failure}`).join('\n') || 'PASSED');
process.exit(failures.length > 0 ? 1 : 0);
