// Rounds of faults. Each round has every kind, and ends with a sample of what the processes hold.

import { setTimeout as sleep } from 'node:timers/promises';

import { Stage } from '../web/harness.js';
import { takeEveryPlace } from './bad-clients.js';
import { Broadcast } from './broadcast.js';
import { Dice } from './dice.js';
import { DUCKS, PONG } from './games.js';
import { sampleUsage } from './usage.js';
import { Venue } from './venue.js';

/** For the sockets of a round to close. */
const REST_MS = 1000;

/** Runs one fault to its expected end, and notes how long that took. */
async function inflict(result, site, kind, fault) {
  const start = performance.now();

  try {
    await fault();
    (result.faults[kind] ??= []).push((performance.now() - start) / 1000);
  } catch (error) {
    result.failures.push(`round ${result.rounds + 1}, ${site.name}, ${kind}: ${error.message}`);
  }
}

async function harass(result, site, dice) {
  const atOnce = [
    ...Object.entries(site.outages),
    ...site.doors.flatMap(({ name, door, badClients }) =>
      Object.entries(badClients).map(([deed, act]) => [`${name}: a client ${deed}`, () => act(door)])),
  ];
  const inTurn = [
    ...Object.entries(site.upheavals),
    ...site.doors.map(({ name, door }) => [`${name}: clients take every place`, () => takeEveryPlace(door)]),
  ];

  await Promise.all(atOnce.map(([kind, fault]) => dice.wait(0, 2).then(() => inflict(result, site, kind, fault))));
  for (const [kind, fault] of dice.shuffle(inTurn)) await inflict(result, site, kind, fault);
}

function takeSamples(result, sites) {
  for (const site of sites) {
    for (const [name, pid] of Object.entries(site.processes)) {
      (result.usage[`${site.name} ${name}`] ??= []).push(sampleUsage(pid));
    }
  }
}

/** Runs rounds for that long, and at least one. It stops at the first round with a failure. */
export async function soak({ minutes, seed, onRound }) {
  const result = { seed, minutes: 0, rounds: 0, failures: [], faults: {}, usage: {}, frames: {}, play: {} };
  const stage = new Stage();
  const dice = new Dice(seed);
  const venues = [PONG, DUCKS].map((game) => new Venue(game, stage, dice.fork(game.name)));
  const sites = [...venues, new Broadcast(stage, dice.fork('broadcast'))];

  try {
    for (const site of sites) await stage.start(site);

    const start = performance.now();

    do {
      await Promise.all(sites.map((site) => harass(result, site, dice.fork(`${site.name} ${result.rounds}`))));
      await sleep(REST_MS);
      takeSamples(result, sites);
      result.minutes = (performance.now() - start) / 60_000;
      result.rounds++;
      onRound?.(result.rounds);
    } while (result.minutes < minutes && result.failures.length === 0);

    for (const site of sites) result.frames[site.name] = await site.countFrames();
    for (const venue of venues) result.play[venue.name] = venue.play;
  } catch (error) {
    result.failures.push(error.stack);
  }
  result.failures.push(...(await stage.clear()));
  return result;
}
