// Each way of steering, and the prediction of your own paddle.

import assert from 'node:assert/strict';

import { until, webTest } from './harness.js';
import { serveAs } from './support/alias.js';
import { PlayerPage, startRoom } from './support/player-page.js';
import { SlowLink } from './support/slow-link.js';

const ROUND_TRIP_MS = 150;
const isHigh = (y) => y < 0.3;
const isLow = (y) => y > 0.7;

async function sitDown(stage, pageOptions) {
  const { host, operator } = await startRoom(stage);
  const player = await PlayerPage.open(stage, host.playersUrl, pageOptions);

  await player.join('You play left');
  return { player, operator, page: player.page };
}

/** Runs in the page. Notes, for each move of a finger, how many pictures had been drawn. */
function noteMoves() {
  window.seen.moves = [];
  addEventListener('pointermove', () => window.seen.moves.push(window.seen.draws.length), true);
}

webTest('over a slow link your paddle answers within a frame and never jumps back', async (stage) => {
  const { host, operator } = await startRoom(stage);
  const link = await SlowLink.open(host.playersUrl, ROUND_TRIP_MS);
  const player = await PlayerPage.open(stage, link.url);

  await player.join('You play left');
  await player.agreesWith(operator, (y) => y === 0.5);

  for (const [pixels, arrived] of [[100, isLow], [-200, isHigh]]) {
    await player.page.evaluate(noteMoves);
    await player.drag(pixels, 10);
    await player.agreesWith(operator, arrived);
    // Frames that are still on their way would be the ones to pull the paddle back.
    await player.page.waitForTimeout(3 * ROUND_TRIP_MS);

    const [firstMove] = await player.seen('moves');
    const path = (await player.seen('draws')).slice(firstMove - 1).map(([y]) => y);
    const strides = path.slice(1).map((y, i) => (y - path[i]) * Math.sign(pixels));

    assert.ok(strides[0] > 0, 'the very next picture shows the move');
    assert.deepEqual(strides.filter((stride) => stride < 0), []);
    await player.agreesWith(operator, (y) => y === path.at(-1));
  }
});

for (const device of ['phone', 'phone-landscape']) {
  webTest(`a drag steers on a ${device}, away from the court`, async (stage) => {
    const { player, operator, page } = await sitDown(stage, { device });
    const court = await page.locator('#preview').boundingBox();
    const pad = await page.locator('#pad').boundingBox();

    assert.ok(pad.y >= court.y + court.height || pad.x >= court.x + court.width);
    assert.ok(pad.y + pad.height <= page.viewportSize().height);
    await player.drag(90);
    await player.agreesWith(operator, isLow);
  });
}

webTest('the mouse and the keys steer', async (stage) => {
  const { player, operator, page } = await sitDown(stage, { device: 'desktop' });
  const court = await page.locator('#preview').boundingBox();

  await page.mouse.move(court.x + court.width / 2, court.y + court.height / 4);
  await player.agreesWith(operator, (y) => Math.abs(y - 0.25) < 0.01);
  for (const [key, arrived] of [['ArrowDown', isLow], ['ArrowUp', isHigh], ['s', isLow], ['w', isHigh]]) {
    await page.keyboard.down(key);
    await player.agreesWith(operator, arrived);
    await page.keyboard.up(key);
  }
});

webTest("a gamepad's stick and cross steer", async (stage) => {
  const { player, operator, page } = await sitDown(stage);
  const hold = (gamepad) => page.evaluate((held) => (navigator.getGamepads = () => [null, held]), gamepad);

  await hold({ axes: [0, 0.9], buttons: [] });
  await player.agreesWith(operator, isLow);
  await hold({ axes: [0, 0.1], buttons: { 12: { value: 1 } } });
  await player.agreesWith(operator, isHigh);
});

/** Emulates the sensor, and turns tilt on. Returns a function that sets the phone's angles. */
async function holdPhone(player, angles) {
  const devtools = await player.page.context().newCDPSession(player.page);
  const tip = (to) => devtools.send('DeviceOrientation.setDeviceOrientationOverride', { alpha: 0, ...to });

  await tip(angles);
  await player.page.evaluate(() => {
    window.addEventListener('click', () => setTimeout(() => {
      addEventListener('deviceorientation', () => (window.felt = true));
    }));
  });
  await player.press('Tilt');
  await player.page.waitForFunction(() => window.felt);
  return tip;
}

for (const [device, angles] of [
  ['phone', (pitch) => ({ beta: pitch, gamma: 0 })],
  ['phone-landscape', (pitch) => ({ beta: 0, gamma: -pitch })],
]) {
  webTest(`tilt steers on a ${device}`, async (stage) => {
    const { player, operator } = await sitDown(stage, { device });
    const tip = await holdPhone(player, angles(40));

    await tip(angles(52));
    await player.agreesWith(operator, isLow);
    await tip(angles(28));
    await player.agreesWith(operator, isHigh);
  });
}

webTest('with motion denied, the page says so and a drag still steers', async (stage) => {
  const { player, operator, page } = await sitDown(stage);

  await page.evaluate(() => (DeviceOrientationEvent.requestPermission = async () => 'denied'));
  await player.press('Tilt');
  await page.getByText('motion access was denied').waitFor();
  await player.drag(90);
  await player.agreesWith(operator, isLow);
});

webTest('on plain HTTP, the page says why tilt is off and a drag still steers', async (stage) => {
  const { host, operator } = await startRoom(stage);
  const player = await PlayerPage.open(stage, `http://pong.test/#${host.roomCode}`, {
    prepare: (page) => serveAs(page, 'pong.test', host),
  });

  await player.join('You play left');
  await player.press('Tilt');
  await player.page.getByText('Tilt needs HTTPS').waitFor();
  await player.drag(90);
  await player.agreesWith(operator, isLow);
});

/** Moves the mouse far more often than any page may send. Returns the gaps between messages. */
async function scribble(player) {
  await player.page.evaluate(async () => {
    const pad = document.getElementById('pad');
    const { top, height } = pad.getBoundingClientRect();

    window.seen.steers = [];
    while (window.seen.steers.length < 15) {
      const clientY = top + height * (0.3 + 0.4 * Math.random());

      pad.dispatchEvent(new PointerEvent('pointermove', { pointerType: 'mouse', clientY }));
      await new Promise((resolve) => setTimeout(resolve));
    }
  });
  return gapsOf(await player.seen('steers'));
}

function gapsOf(times) {
  return times.slice(1).map((time, i) => time - times[i]);
}

webTest('a player sends at most 30 targets a second, and then only a heartbeat', async (stage) => {
  const { player } = await sitDown(stage);

  assert.ok(Math.min(...(await scribble(player))) > 33);
  await until('heartbeats', async () => (await player.seen('steers')).length > 20);
  assert.ok(Math.min(...gapsOf((await player.seen('steers')).slice(-3))) > 400);
});

webTest("in a crowd, your vote shows beside the team's paddle, 20 times a second", async (stage) => {
  const { host, operator } = await startRoom(stage, ['--crowd']);
  const player = await PlayerPage.open(stage, host.playersUrl);

  await player.join('Team left');
  for (let i = 0; i < 4; i++) {
    const voter = await stage.connect(host);

    await voter.join();
    voter.steer(0.2);
  }
  await player.drag(-160);
  await player.drag(160);
  await player.drag(160);
  await player.agreesWith(operator, isHigh);

  const court = await player.page.locator('#preview').boundingBox();
  const vote = await player.page.locator('#marker').boundingBox();

  assert.ok(isLow((vote.y - court.y) / court.height));
  assert.ok(vote.x < court.x);
  assert.ok(Math.min(...(await scribble(player))) > 49);
});
