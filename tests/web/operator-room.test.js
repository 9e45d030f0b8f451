// The panel's buttons, each judged by what the overlay or a player then sees.

import assert from 'node:assert/strict';

import { screenshot, until, webTest } from './harness.js';
import { joinPlayer, openPanel, press, shows } from './support/panel.js';

const isPlaying = (side) => (you) => you.status === 'playing' && you.side === side;

webTest('Start, Pause and Reset run a match between computers', async (stage) => {
  const { overlay, host, page } = await openPanel(stage);
  const watcher = await stage.connect(host);
  const ballSpeed = async () => Math.abs(await overlay.get('manual_vel_x'));

  await screenshot(page, 'operator-idle');
  await press(page, 'Start');
  await until('the serve', async () => (await overlay.get('mode')) === 'manual' && ballSpeed());
  for (const resume of ['Start', 'Pause']) {
    await press(page, 'Pause');
    await shows(page, '#phase', 'Paused');
    await until('the ball to stop', async () => (await ballSpeed()) === 0);
    await press(page, resume);
    await until('the ball to go on', ballSpeed);
    await shows(page, '#phase', /first to 7/);
  }
  await press(page, 'Reset');
  await watcher.sees('room', (room) => room.phase === 'idle');
  await until('auto mode', async () => (await overlay.get('mode')) === 'auto');
});

webTest('the score shows, and Reset takes it back to 0–0', async (stage) => {
  const { host, page } = await openPanel(stage, { hostOptions: ['--first-to', '99'] });
  const player = await joinPlayer(stage, host);
  const points = (room) => room.sides[0].score + room.sides[1].score;

  player.steer(0);
  await player.sees('room', points);
  await press(page, 'Pause');
  const { sides } = await player.sees('room', (room) => room.paused);

  for (const side of [0, 1]) {
    await shows(page, `.side[data-side="${side}"] .score`, String(sides[side].score));
  }
  await press(page, 'Reset');
  await player.sees('room', (room) => points(room) === 0 && room.phase !== 'idle');
});

webTest('a side gets the chosen computer, and a fixed one keeps people off', async (stage) => {
  const { overlay, host, page } = await openPanel(stage);
  const right = page.getByRole('group', { name: 'The right side' });
  const first = await joinPlayer(stage, host);

  await right.getByRole('combobox').selectOption('hard');
  await until('its name on air', async () => (await overlay.get('name_right')) === 'hard');
  await right.getByRole('switch').click();
  const observer = await stage.connect(host, host.secret);

  await observer.sees('panel', ({ computers }) => computers[1].fixed && !computers[0].fixed);
  const second = await joinPlayer(stage, host);

  assert.deepEqual([first.latest.you.status, second.latest.you.status], ['playing', 'queued']);
  await right.getByRole('switch').click();
  await second.sees('you', isPlaying(1));
});

webTest('members are seated left, seated right and kicked', async (stage) => {
  const { host, page } = await openPanel(stage);
  const first = await joinPlayer(stage, host);
  const second = await joinPlayer(stage, host);
  const third = await joinPlayer(stage, host);
  const { name } = third.latest.you;

  await shows(page, '#members', 'In the queue');
  await shows(page, '#headcount', '3 joined · 3 connected');
  await screenshot(page, 'operator-match');
  await press(page, `Seat ${name} left`);
  await third.sees('you', isPlaying(0));
  await press(page, `Seat ${name} right`);
  await third.sees('you', isPlaying(1));
  await press(page, `Kick ${name}`);
  assert.equal(await until('the kick', () => third.closeCode), 4002);
  await page.locator('#members').getByText(name).waitFor({ state: 'detached' });
  assert.deepEqual([first.closeCode, second.closeCode], [null, null]);
});

webTest('a crowd shows as teams, with no seats to give', async (stage) => {
  const { host, page } = await openPanel(stage, { hostOptions: ['--crowd'] });

  await Promise.all(Array.from({ length: 52 }, () => joinPlayer(stage, host)));
  await shows(page, '#members-note', 'And 2 more.');
  await shows(page, '.side[data-side="0"]', 'Team of 26');
  assert.equal(await page.getByRole('button', { name: /^Kick / }).count(), 50);
  assert.equal(await page.getByRole('button', { name: /^Seat / }).count(), 0);
  await screenshot(page, 'operator-crowd');
});

webTest('the lock keeps a newcomer out until it is lifted', async (stage) => {
  const { host, page } = await openPanel(stage);
  const newcomer = await stage.connect(host);

  await page.getByLabel('Locked').click();
  await newcomer.sees('room', (room) => room.locked);
  newcomer.send({ type: 'join' });
  await newcomer.sees('error', ({ reason }) => reason.includes('locked'));
  await page.getByLabel('Locked').click();
  await newcomer.sees('room', (room) => !room.locked);
  assert.equal((await newcomer.join()).status, 'playing');
});

webTest('typed names can be allowed, and a hostile one stays text', async (stage) => {
  const { host, page } = await openPanel(stage, { device: 'phone' });
  const player = await stage.connect(host);
  const hostile = '<img src=x>';

  await page.getByLabel('Typed names').click();
  await player.sees('room', (room) => room.typed_names);
  assert.equal((await player.join(hostile)).name, hostile);
  await shows(page, '#members', hostile);
  await shows(page, '#sides', hostile);
  assert.equal(await page.locator('img').count(), 0);
  await page.evaluate(() => scrollTo(0, 0));
  await screenshot(page, 'operator-phone', { fullPage: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

webTest('the code changes only once confirmed, and the link can be copied', async (stage) => {
  const { overlay, host, page } = await openPanel(stage);
  const link = () => page.getByLabel('Join link').inputValue();
  const clipboardHolds = async (text) =>
    (await page.evaluate(() => navigator.clipboard.readText())) === text;

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(page, 'New code');
  await screenshot(page, 'operator-new-code');
  await press(page, 'Keep it');
  // The host takes messages in order, so once the match is on it has seen whatever came before.
  await press(page, 'Start');
  await shows(page, '#phase', /first to/);
  await press(page, 'Copy link');
  await until('the old link', () => clipboardHolds(host.playersUrl));

  await press(page, 'New code');
  await press(page, 'Change it');
  await until('a new link', async () => (await link()) !== host.playersUrl);
  await until('it to be on air', async () => (await overlay.get('qr')) === (await link()));
  // As over plain HTTP, where there is no clipboard API.
  await page.evaluate(() => (navigator.clipboard.writeText = undefined));
  await press(page, 'Copy link');
  await until('the new link', async () => clipboardHolds(await link()));
  await shows(page, '#notices', 'Link copied');
});
