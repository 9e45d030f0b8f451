// Aiming, firing and calibrating on Duck Hunt's page, judged by the host's crosshair.

import assert from 'node:assert/strict';

import { screenshot, until, webTest } from './harness.js';
import { serveAs } from './support/alias.js';
import { crosshairAt, GunPage, startHunt } from './support/gun-page.js';
import { holding, swing } from './support/phone.js';

const SCREENS_PER_DEGREE = 0.011;
const UPRIGHT = { slope: 90 };
const ANDROID = 'Mozilla/5.0 (Linux; Android 14) Mobile';
const IPHONE = 'Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Mobile';

async function takeGun(stage, options) {
  const hunt = await startHunt(stage);
  const player = await GunPage.open(stage, hunt.host.playersUrl, options);

  await player.join();
  return { ...hunt, player, page: player.page };
}

/** Swings 20° right and 10° up from the middle. `gain` is what calibration makes of each. */
async function checkSwing({ player, page, operator }, hold, gain = [1, 1]) {
  await swing(page, hold);
  await player.press('Recentre');
  await crosshairAt(operator, 0.5, 0.5);
  await swing(page, hold, { right: 20, up: 10 });
  await crosshairAt(operator, 0.5 + 20 * SCREENS_PER_DEGREE * gain[0], 0.5 - 10 * SCREENS_PER_DEGREE * gain[1]);
}

webTest('a phone aims the same way upright, tilted, flat and sideways', async (stage) => {
  const gun = await takeGun(stage, { prepare: holding(UPRIGHT) });

  // The page stays in portrait, as under a rotation lock.
  for (const slope of [90, 45, 0, 120]) await checkSwing(gun, { slope });
  for (const roll of [90, -90]) {
    for (const slope of [90, 45]) await checkSwing(gun, { slope, roll });
  }
  await screenshot(gun.page, 'gun-portrait-motion');
  await gun.page.setViewportSize({ width: 844, height: 390 });
  await gun.page.waitForFunction(() => screen.orientation.angle === 90);
  for (const slope of [90, 45, 0]) await checkSwing(gun, { slope, roll: 90 });
  await screenshot(gun.page, 'gun-landscape-motion');
  await gun.player.press('Calibrate');
  await screenshot(gun.page, 'gun-landscape-calibration');
});

webTest('a phone keeps its grip when aimed below the level, and ignores drift', async (stage) => {
  const { page, operator } = await takeGun(stage, { prepare: holding({ slope: 5 }) });
  const y = 0.5 + 40 * SCREENS_PER_DEGREE;

  await page.getByText('Point the phone').waitFor();
  await swing(page, { slope: 5 }, { up: -40 });
  await crosshairAt(operator, 0.5, y);
  await swing(page, { slope: -35 }, { right: 14, seconds: 10 });
  await swing(page, { slope: -35 }, { right: -10, seconds: 5 });
  await crosshairAt(operator, 0.5 - 10 * SCREENS_PER_DEGREE, y);
  // One reading that claims 40° counts as 25°.
  await swing(page, { slope: -35 }, { right: 40, seconds: 1 / 60 });
  await crosshairAt(operator, 0.5 + 15 * SCREENS_PER_DEGREE, y);
});

webTest('an iPhone is asked on the tap that joins, and aims the same way', async (stage) => {
  const hold = { slope: 60, gravitySign: -1 };
  const { host, operator } = await startHunt(stage);
  const player = await GunPage.open(stage, host.playersUrl, {
    userAgent: IPHONE,
    async prepare(page) {
      await holding(hold)(page);
      await page.addInitScript(() => {
        DeviceMotionEvent.requestPermission = async () => {
          if (!window.event?.isTrusted) throw new DOMException('needs a tap', 'NotAllowedError');
          return 'granted';
        };
      });
    },
  });

  await player.page.getByText('Tap Motion').waitFor({ state: 'attached' });
  await player.join();
  await checkSwing({ player, page: player.page, operator }, hold);
});

webTest('calibration changes the aim and survives a reload, unless it is damaged', async (stage) => {
  const gun = await takeGun(stage, { prepare: holding(UPRIGHT) });
  const { player, page } = gun;

  await player.press('Calibrate');
  await page.getByLabel('Flip left and right').check();
  await page.getByLabel('Sensitivity').fill('2');
  await page.getByLabel('Up and down', { exact: true }).selectOption('Y axis');
  await page.getByLabel('Stream delay').fill('1.2');
  await page.getByText('makes up for 1000 ms at most').waitFor();
  await screenshot(page, 'gun-calibration');
  await page.reload();
  // Upright, y is the axis of the swing to the right, which so moves the aim down.
  await checkSwing(gun, UPRIGHT, [-2, -4]);
  await player.press('Calibrate');
  await page.getByText('1200 ms').waitFor();

  const foreign = { sensitivity: 99, horizontal: 'constructor', flipHorizontal: 'yes', delay: '1', flipVertical: true };

  for (const [text, gain] of [['{"sensit', [1, 1]], [JSON.stringify(foreign), [1, -1]]]) {
    await page.evaluate((value) => localStorage.setItem(localStorage.key(0), value), text);
    await page.reload();
    await checkSwing(gun, UPRIGHT, gain);
  }
});

/** Runs in the page. Lets a test stop the page's clock at any time on the host's, and make frames `lag`. */
function installClock() {
  const parse = JSON.parse;

  JSON.parse = (text) => {
    const message = parse(text);

    return message?.type === 'frame' && window.hostTime ? { ...message, t: window.hostTime - (window.lag ?? 0) } : message;
  };
  performance.now = new Proxy(performance.now, {
    apply: (real, owner) => (window.hostTime ? 1000 * window.hostTime : real.call(owner)),
  });
}

webTest('tapping along with the beat measures the delay, and shots then reach back by it', async (stage) => {
  const { player, page, operator } = await takeGun(stage, { prepare: (fresh) => fresh.addInitScript(installClock) });
  const setClock = (time) => page.evaluate(async (seconds) => {
    const { draws } = window.seen;
    const before = draws.length;

    window.hostTime = seconds;
    while (draws.length < before + 4) await new Promise(requestAnimationFrame);
  }, time);

  await setClock(2990);
  assert.equal((await player.firesOn(() => page.keyboard.press('Enter'))).seen, 2990 - 0.15);
  await player.press('Calibrate');
  await player.press('Measure it');
  await screenshot(page, 'gun-beat');

  const { t, uniforms } = await operator.sees('frame', (frame) => frame.t % 3 < 1 &&
    Math.abs(frame.uniforms.u_hunters[2] - (frame.t % 3)) < 0.01);

  console.log(`# the host flashed at ${(t - uniforms.u_hunters[2]).toFixed(2)} s`);
  // One tap is early, and one wild.
  for (const time of [3000.42, 3002.95, 3006.4, 3010.9, 3012.38]) {
    await setClock(time);
    await page.locator('#beat').tap();
  }
  await page.getByText('400 ms').waitFor();
  assert.deepEqual((await player.sent('beat')).map(({ on }) => on), [true, false]);
  await player.press('Done');
  await setClock(3020);
  assert.deepEqual(await player.firesOn(() => page.keyboard.press('Enter')), { type: 'fire', seen: 3020 - 0.4 });
  await page.evaluate(() => (window.lag = 0.25));
  await setClock(3021);
  assert.equal((await player.firesOn(() => page.keyboard.press('Enter'))).seen, 3021 - 0.4, 'frames were held up');
  await setClock(3025);
  assert.equal((await player.firesOn(() => page.keyboard.press('Enter'))).seen, 3024.75 - 0.4, 'they stay late');
  await page.evaluate(() => (window.lag = 0));
  await setClock(3030);
  assert.equal((await player.firesOn(() => player.shoot(0.5, 0.5))).seen, 3030, "the preview's own time");
});

webTest('a tap, the keys and the volume rocker all fire', async (stage) => {
  const { player, page } = await takeGun(stage, { userAgent: ANDROID, prepare: holding(UPRIGHT) });
  const silence = page.locator('#silence');

  await player.spendRoundOnPad();
  await player.press('Sound');
  for (const key of ['Enter', 'Space', 'AudioVolumeUp', 'AudioVolumeDown'])
    await player.firesOn(() => page.keyboard.press(key));
  await until('the silence to play', () => silence.evaluate((audio) => !audio.paused && audio.played.length));
  for (const volume of [0.6, 0.4])
    await player.firesOn(() => silence.evaluate((audio, level) => (audio.volume = level), volume));
  await player.press('Leave');
  await until('the silence to stop', () => silence.evaluate((audio) => audio.paused));
});

webTest('on plain HTTP, the page says why motion is off and a finger aims', async (stage) => {
  const { host, operator } = await startHunt(stage);
  const player = await GunPage.open(stage, `http://ducks.test/#${host.roomCode}`, {
    prepare: (page) => serveAs(page, 'ducks.test', host),
  });

  await player.join();
  await player.page.getByText('Motion needs HTTPS').waitFor();
  await player.drag(45);
  await crosshairAt(operator, 0.5, 0.75);
  await player.spendRoundOnPad();
  await player.shoot(0.2, 0.3);
  await crosshairAt(operator, 0.2, 0.3);
  await screenshot(player.page, 'gun-portrait-touch');
});

webTest('frantic aiming and firing stay under the limit on messages', async (stage) => {
  const { page } = await takeGun(stage, { device: 'desktop' });
  const perSecond = await page.locator('#screen').evaluate(async (picture) => {
    const start = performance.now();
    const { sent } = window.seen;

    for (sent.length = 0; sent.length < 50;) {
      const place = { clientX: 100 + 300 * Math.random(), clientY: 300 };

      picture.dispatchEvent(new PointerEvent('pointerdown', place));
      await new Promise((resolve) => setTimeout(resolve));
    }
    return (1000 * sent.length) / (performance.now() - start);
  });

  assert.ok(perSecond < 45, `${perSecond} a second leave no room for a face`);
});
