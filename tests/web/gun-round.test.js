// Rounds, the queue, the picture and the camera on Duck Hunt's page.

import assert from 'node:assert/strict';

import { screenshot, until, webTest } from './harness.js';
import { GunPage, startHunt } from './support/gun-page.js';
import { joinPlayer } from './support/panel.js';
import { grabPreview } from './support/picture.js';

/** Shows birds and shoots where their ducks wait, until the player has this score. */
function bag({ aviary, operator }, player, how, score) {
  const hasIt = async () => (await player.page.locator('#bag').textContent()) === String(score);

  return until(`a score of ${score}`, async () => {
    aviary.show(0.4, 0.4);
    await operator.sees('frame', ({ uniforms }) => uniforms.u_clocks[4] > 0);
    // Long enough for the page to have drawn it.
    await player.page.waitForTimeout(200);
    await player.shoot(0.4, 0.4, how);
    return until('the hit', hasIt, 2000).catch(() => false);
  });
}

webTest('two finish a round, one by touch and one by mouse', async (stage) => {
  const hunt = await startHunt(stage, ['--first-to', '2', '--typed-names', '--reload', '1']);
  const phone = await GunPage.open(stage, hunt.host.playersUrl);
  const desktop = await GunPage.open(stage, hunt.host.playersUrl, { device: 'desktop' });
  const hostile = '<img src=x>';

  await phone.says('Join the hunt');
  await screenshot(phone.page, 'gun-join');
  for (const [player, name] of [[phone, 'Ada'], [desktop, hostile]]) {
    await player.page.getByLabel('Your name').fill(name);
    await player.join();
  }
  await phone.says('Fire away');
  await bag(hunt, desktop, 'click', 1);
  await screenshot(desktop.page, 'gun-desktop');
  await desktop.page.reload();
  await bag(hunt, phone, 'tap', 1);
  await bag(hunt, phone, 'tap', 2);
  await desktop.page.getByText('Ada wins. You got 1 duck.').waitFor();
  assert.deepEqual(await phone.page.locator('#standings li').allTextContents(), ['Ada 2', `${hostile} 1`]);
  await screenshot(phone.page, 'gun-won');
  assert.deepEqual((await phone.seen('titles')).slice(-3), ['Get ready', 'Fire away', 'You win!']);
  assert.equal(await phone.page.locator('img').count(), 0);
});

webTest('a page that was hidden until it lost its gun gets it back, with its score', async (stage) => {
  const hunt = await startHunt(stage);
  const player = await GunPage.open(stage, hunt.host.playersUrl);
  const hide = (hidden) => player.page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
  const others = [];

  await player.join();
  await player.says('Fire away');
  await bag(hunt, player, 'tap', 1);
  await hide(true);
  await hunt.operator.sees('room', ({ hunters }) => hunters[0].away);
  while (others.length < 8) others.push(await joinPlayer(stage, hunt.host));
  await until('the gun to change hands', () => others[7].latest.you.status === 'playing', 40000);
  others[7].send({ type: 'leave' });
  await others[7].sees('you', (you) => you.status === 'watching');
  await player.says('You are next');
  await hide(false);
  await player.says('Fire away');
  assert.equal(await player.page.locator('#bag').textContent(), '1');
});

webTest('a ninth hunter waits, and gets the first gun that is free', async (stage) => {
  const { host } = await startHunt(stage);
  const player = await GunPage.open(stage, host.playersUrl);
  const others = [];

  // These never aim, so they hold their guns against a queue for only 15 s.
  await player.says('Join the hunt');
  while (others.length < 8) others.push(await joinPlayer(stage, host));
  await player.press('Play');
  await player.says('You are next');
  await screenshot(player.page, 'gun-queue');

  const preview = await grabPreview(player.page);
  const sky = preview.pixel(preview.width >> 1, 8);

  assert.ok(preview.pixel(8, 8).every((value, i) => Math.abs(value - sky[i]) < 5), 'the scoreboard covers the sky');
  others[3].send({ type: 'leave' });
  await player.says('Fire away');
});

webTest('the preview has a duck where the element has it, pixel for pixel', async (stage) => {
  const { overlay, aviary, host, operator } = await startHunt(stage, undefined, { source: ['pattern=green'] });
  const { page } = await GunPage.open(stage, host.playersUrl, { device: 'desktop' });

  await page.locator('#screen').evaluate((screen) => (screen.style.width = '640px'));
  await joinPlayer(stage, host);
  await operator.sees('room', (room) => room.phase === 'playing');
  await until('a duck that stands still', async () => {
    operator.send({ type: 'pause', on: false });
    aviary.show(0.6, 0.25);
    await operator.sees('frame', ({ uniforms }) => uniforms.u_clocks[4] > 0);
    operator.send({ type: 'pause', on: true });
    await operator.sees('room', (room) => room.paused);
    return operator.latest.frame.uniforms.u_clocks[4] > 0;
  });
  await until('the same duck in both', async () => {
    const [preview, element] = [await grabPreview(page), await overlay.grab()];
    const [x, y, side] = operator.latest.frame.uniforms.u_ducks;
    const span = (middle) => Array.from({ length: side * 360 }, (_, i) => Math.floor(middle - side * 180) + i);
    const duck = span(x * 640).flatMap((column) => span(y * 360).map((row) => [column, row]))
      .filter((place) => String(element.pixel(...place)) !== String(element.pixel(639, 359)));
    const wrong = duck.filter((place) => String(element.pixel(...place)) !== String(preview.pixel(...place)));

    console.log(`# ${wrong.length} of the duck's ${duck.length} pixels differ`);
    return preview.width === 640 && duck.length > 300 && wrong.length === 0;
  });
});

/** Runs in the page. */
function noteTracks() {
  const real = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);

  window.tracks = [];
  navigator.mediaDevices.getUserMedia = async (constraints) => {
    const stream = await real(constraints);

    window.tracks.push(...stream.getTracks());
    return stream;
  };
}

webTest('a camera is offered only while allowed, is off at first, and really stops', async (stage) => {
  const { aviary, host, operator } = await startHunt(stage);
  const player = await GunPage.open(stage, host.playersUrl, { prepare: (fresh) => fresh.addInitScript(noteTracks) });
  const { page } = player;
  const button = page.getByRole('button', { name: 'Camera' });
  const allow = (cameras) => operator.send({ type: 'settings', settings: { cameras } });
  const tracks = () => page.evaluate(() => window.tracks.map((track) => track.readyState));

  await player.join();
  assert.ok(await button.isHidden());
  allow(true);
  await page.context().grantPermissions([]);
  await button.click();
  await page.getByText('Camera access was denied').waitFor();
  await page.context().grantPermissions(['camera']);
  assert.deepEqual(await tracks(), []);

  for (const switchOff of [() => button.click(), () => allow(false)]) {
    await button.click();

    const face = Buffer.from(await until('a face', () => aviary.pictures[0]?.rgb), 'base64');

    assert.equal(face.length, 48 * 48 * 3);
    // Chromium's fake camera shows a green field.
    assert.ok(face[1] > face[0] + 50 && face[1] > face[2] + 50, `the corner is ${[...face.subarray(0, 3)]}`);
    await screenshot(page, 'gun-camera');
    await switchOff();
    await until('the camera to stop', async () => !(await tracks()).includes('live'));
    await until('the face to go', () => aviary.pictures[0].rgb === null);
  }
  await button.waitFor({ state: 'hidden' });
  allow(true);
  assert.equal(await button.getAttribute('aria-pressed'), 'false');
  assert.deepEqual(await tracks(), ['ended', 'ended']);
});
