// The panel of a host of ducks, judged by what a player and the overlay then see.

import assert from 'node:assert/strict';

import { screenshot, until, webTest } from './harness.js';
import { startHunt } from './support/gun-page.js';
import { joinPlayer, press, shows } from './support/panel.js';

webTest('each setting reaches the players, and can be restored to its default', async (stage) => {
  const { overlay, host, operator } = await startHunt(stage, []);
  const page = await stage.openPage(host.operatorUrl);
  const player = await stage.connect(host);
  const numbers = { seconds: 90, first_to: 5, magazine: 9, reload: 7.5, stream_delay: 0.4, max_rewind: 0 };
  const { settings: defaults } = await player.sees('room');
  const agreesOn = (settings) => player.sees('room', (room) =>
    Object.entries(settings).every(([name, value]) => room.settings[name] === value));

  await page.locator('#parameter-mode').selectOption('First to a score');
  await page.locator('#parameter-cameras').click();
  for (const [name, value] of Object.entries(numbers)) await page.locator(`#parameter-${name}`).fill(String(value));
  await agreesOn({ ...numbers, mode: 'first', cameras: true });
  await until('the magazine on air', async () => (await overlay.get('magazine')) === '9');
  for (const name of Object.keys(defaults)) await press(page, `Restore the default ${name.replace('_', ' ')}`);
  await agreesOn(defaults);
  operator.send({ type: 'settings', settings: { seconds: 123 } });
  await shows(page, '#settings', '123');
});

webTest('the panel warns while the stream is later than shots can reach back', async (stage) => {
  const { host } = await startHunt(stage);
  const page = await stage.openPage(host.operatorUrl);
  const warning = page.getByText(/^The stream delay is over the max rewind/);

  for (const [name, value, state] of [
    ['stream_delay', '1.5', 'visible'],
    ['max_rewind', '1.5', 'hidden'],
    ['max_rewind', '0.5', 'visible'],
    ['max_rewind', '0', 'hidden'],
  ]) {
    await page.locator(`#parameter-${name}`).fill(value);
    await warning.waitFor({ state });
  }
});

webTest('the operator sees the hunters, pauses the round, styles it and kicks', async (stage) => {
  const { overlay, aviary, host } = await startHunt(stage, ['--typed-names']);
  const page = await stage.openPage(host.operatorUrl);
  const [ada, bob] = [await joinPlayer(stage, host, 'Ada'), await joinPlayer(stage, host, 'Bob')];

  await shows(page, '#phase', /^Playing · \d:\d\d left$/);
  assert.equal(await page.title(), 'Duck Hunt operator');
  assert.equal(await page.getByRole('button', { name: /^Seat/ }).count(), 0);
  await until('a hit', async () => {
    aviary.show(0.5, 0.5);
    ada.send({ type: 'fire', x: 0.5, y: 0.5, seen: ada.latest.frame.t });
    return until('a point', () => ada.latest.you.score, 400).catch(() => false);
  });
  await shows(page, '#members', /^1 duck/);
  await screenshot(page, 'operator-ducks');
  await press(page, 'Pause');
  await ada.sees('room', (room) => room.paused);
  await page.locator('#parameter-show_score').click();
  await until('the scoreboard to go', async () => (await overlay.get('show_score')) === 'false');
  await press(page, 'Kick Bob');
  await until('Bob to be removed', () => bob.closeCode === 4002);
});

webTest('Next round lets the queue into free play, and Resume ends a pause', async (stage) => {
  const { host } = await startHunt(stage);
  const page = await stage.openPage(host.operatorUrl);
  const players = [];

  await shows(page, '#phase', 'Waiting for players');
  assert.ok(await page.locator('#start').isDisabled());
  while (players.length < 9) players.push(await joinPlayer(stage, host));
  await press(page, 'Pause');
  await press(page, 'Resume');
  await shows(page, '#phase', /^Playing/);
  assert.equal(players[8].latest.you.status, 'queued');
  await press(page, 'Next round');
  await players[0].sees('you', (you) => you.status === 'queued');
  await players[8].sees('you', (you) => you.status === 'playing');
});
