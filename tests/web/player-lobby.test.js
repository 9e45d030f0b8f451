// Joining, waiting, winning, dropping out and being turned away, on the players' page.

import assert from 'node:assert/strict';

import { until, webTest } from './harness.js';
import { PlayerPage, startRoom } from './support/player-page.js';
import { SlowLink } from './support/slow-link.js';

webTest('two play a match to its end, and a third waits and gets the next', async (stage) => {
  const { overlay, host, operator } = await startRoom(stage, ['--first-to', '1']);
  const open = () => PlayerPage.open(stage, host.playersUrl);
  const players = [await open(), await open()];
  const third = await open();

  await players[0].join('You play left');
  await players[1].join('You play right');
  operator.send({ type: 'pause', on: true });
  await third.join('You are next');
  // Out of the ball's way, so that the rally is short.
  for (const player of players) await player.drag(-160, 2);
  operator.send({ type: 'pause', on: false });

  const { winner, sides } = await operator.sees('room', (room) => room.phase === 'over');
  const loserSide = winner === 0 ? 'right' : 'left';

  await operator.sees('room', (room) => room.phase !== 'over');
  operator.send({ type: 'pause', on: true });
  await third.says('Paused');
  await players[1 - winner].says('You are next');
  assert.ok((await players[winner].seen('titles')).includes('You win!'));
  assert.ok((await players[1 - winner].seen('titles')).includes('You lose'));
  assert.ok((await third.seen('titles')).includes(`You play ${loserSide}`));

  const names = await third.page.locator('.name').allTextContents();

  assert.equal(names[winner], sides[winner].name);
  assert.notEqual(names[1 - winner], sides[1 - winner].name);
  assert.equal((await overlay.get(`name_${loserSide}`)).toLowerCase(), names[1 - winner]);
});

webTest('a reload mid-rally keeps the paddle, even after the code has changed', async (stage) => {
  const { host, operator } = await startRoom(stage);
  const player = await PlayerPage.open(stage, host.playersUrl);

  await player.join('You play left');

  const { members, join_url: oldUrl } = await operator.sees('panel', (panel) => panel.member_count);

  operator.send({ type: 'new_code' });
  await operator.sees('panel', (panel) => panel.join_url !== oldUrl);
  await operator.sees('room', (room) => room.phase === 'playing');
  await player.page.reload();
  await player.says('You play left');
  await player.drag(-160);
  await player.drag(160);
  await player.agreesWith(operator, (y) => y > 0.6);
  assert.deepEqual(operator.latest.panel.members, members);
  assert.ok(!(await player.seen('titles')).includes('Free play'));
});

webTest('a socket that hangs is replaced, and the paddle comes back', async (stage) => {
  const { host, operator } = await startRoom(stage);
  const link = await SlowLink.open(host.playersUrl, 0);
  const player = await PlayerPage.open(stage, link.url, { expectedErrors: /WebSocket/ });

  await player.join('You play left');
  link.hang();
  await operator.sees('room', (room) => room.sides[0].kind === 'away');
  await operator.sees('room', (room) => room.sides[0].kind === 'person');
  await player.says('You play left');
  assert.ok((await player.seen('titles')).includes('Connection lost'));
});

webTest('a key that has expired gives way to the room code', async (stage) => {
  const { host } = await startRoom(stage);
  const player = await PlayerPage.open(stage, host.playersUrl, {
    prepare: (page) => page.addInitScript(() => sessionStorage.setItem('pong / key', 'expired')),
  });

  await player.says('Free play');
  assert.equal(await player.page.evaluate(() => sessionStorage.length), 0);
});

webTest('a hostile typed name stays text', async (stage) => {
  const hostile = '<img src=x>&lt;';
  const { host, operator } = await startRoom(stage);
  const player = await PlayerPage.open(stage, host.playersUrl);
  const field = player.page.getByLabel('Your name');

  await player.says('Free play');
  assert.ok(await field.isHidden());
  operator.send({ type: 'typed_names', on: true });
  await field.fill(hostile);
  await player.join('You play left');
  assert.equal(await player.page.locator('.name.left').textContent(), hostile);

  const onlooker = await PlayerPage.open(stage, host.playersUrl);

  await onlooker.page.getByText(`Now playing: ${hostile} against`).waitFor();
  for (const { page } of [player, onlooker]) assert.equal(await page.locator('img').count(), 0);
});

webTest('a missing code and a wrong one are explained, and the right one then works', async (stage) => {
  const { host } = await startRoom(stage);
  const bare = host.playersUrl.split('#')[0];
  const player = await PlayerPage.open(stage, bare);

  await player.says('Insert code');
  await player.page.goto(`${bare}#wrong`);
  await player.says('Wrong code');
  assert.ok(await player.page.getByRole('button', { name: 'Play' }).isHidden());
  await player.page.goto(host.playersUrl);
  await player.says('Free play');
});

webTest('full, locked, leaving and being removed each have their screen', async (stage) => {
  const { host, operator } = await startRoom(stage, ['--max-clients', '1']);
  const occupant = await stage.connect(host);
  const player = await PlayerPage.open(stage, host.playersUrl);

  await player.says('Room full');
  operator.send({ type: 'lock', on: true });
  occupant.stop();
  await player.says('Room locked');
  operator.send({ type: 'lock', on: false });
  await player.join('You play left');
  await player.press('Leave');
  await operator.sees('panel', (panel) => panel.member_count === 0);
  await player.join('You play left');

  const { members } = await operator.sees('panel', (panel) => panel.member_count === 1);

  operator.send({ type: 'kick', member: members[0].id });
  await player.says('Removed');
  assert.equal(await player.page.getByRole('status').textContent(), 'Offline');
});

webTest('a player hears and feels the match, can mute it, and keeps the screen on', async (stage) => {
  const { host } = await startRoom(stage);
  const player = await PlayerPage.open(stage, host.playersUrl, {
    // A headless browser has no screen to keep on.
    prepare: (page) => page.addInitScript(() => {
      window.locks = 0;
      navigator.wakeLock.request = async () => {
        window.locks++;
        return { release: () => window.locks-- };
      };
    }),
  });

  await player.join('You play left');
  await until('a blip', () => player.seen('notes'));
  assert.equal(await player.page.evaluate(() => window.locks), 1);
  await player.press('Sound');

  const [notes, buzzes] = [await player.seen('notes'), await player.seen('buzzes')];

  await until('a vibration', async () => (await player.seen('buzzes')) > buzzes);
  assert.equal(await player.seen('notes'), notes);
  await player.press('Leave');
  await player.page.waitForFunction(() => window.locks === 0);
});
