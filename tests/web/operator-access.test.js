// Who gets into the panel, and what it says when something is away.

import assert from 'node:assert/strict';

import { screenshot, until, webTest } from './harness.js';
import { openPanel, shows } from './support/panel.js';

webTest('the secret leaves the address bar, is never shown, and lasts a reload', async (stage) => {
  const { host, page } = await openPanel(stage);
  const values = await page.locator('input').evaluateAll((all) => all.map((one) => one.value));

  assert.equal(page.url(), host.operatorUrl.replace(/#.*/, ''));
  assert.ok(![await page.content(), ...values].some((text) => text.includes(host.secret)));
  await page.reload();
  await shows(page, '#phase', 'Auto mode');
});

webTest('only the secret opens the panel', async (stage) => {
  const host = await stage.startHost(await stage.startOverlay());
  const address = host.operatorUrl.replace(/#.*/, '');
  const page = await stage.openPage(address, { device: 'phone' });
  const refusals = [
    ['', 'No secret'],
    [host.roomCode, 'Players’ code'],
    ['mistyped', 'Wrong secret'],
  ];

  for (const [token, title] of refusals) {
    if (token) await page.goto(`${address}#${token}`);
    await shows(page, '#gate', title);
    assert.equal(await page.getByRole('button').count(), 0);
    await screenshot(page, `operator-${title.split(/\W/)[0].toLowerCase()}-token`);
  }
  await page.goto(host.operatorUrl);
  await shows(page, '#phase', 'Auto mode');
  assert.equal(await page.locator('#gate').isVisible(), false);
  assert.equal(page.url(), address);
});

webTest('an overlay that goes away and comes back shows', async (stage) => {
  const { overlay, page } = await openPanel(stage);
  const sizeAndRate = /^640 × 360 · [1-9]\d* fps$/;

  await shows(page, '#overlays', overlay.url);
  await shows(page, '#overlays', sizeAndRate);
  await overlay.stop();
  await shows(page, '#overlays', 'Not connected');
  assert.doesNotMatch(await page.locator('#overlays').innerText(), /fps/);
  await screenshot(page, 'operator-overlay-away');
  await overlay.start();
  await shows(page, '#overlays', 'Connected');
  await shows(page, '#overlays', sizeAndRate);
});

webTest('a token in an overlay’s URL is not shown', async (stage) => {
  const overlay = await stage.startOverlay();
  const host = await stage.startHost({ url: `${overlay.url}/?token=hush` });
  const page = await stage.openPage(host.operatorUrl, { device: 'phone-landscape' });

  await shows(page, '#overlays', new RegExp(overlay.url));
  assert.doesNotMatch(await page.content(), /hush/);
  await screenshot(page, 'operator-phone-landscape');
});

webTest('a lost host turns the controls off, and its successor refuses', async (stage) => {
  const { overlay, host, page } = await openPanel(stage, { expectedErrors: /WebSocket/ });

  await host.stop();
  await shows(page, '#connection', 'Reconnecting…');
  await until('Start to be off', () => page.locator('#start').isDisabled());
  await screenshot(page, 'operator-host-away');
  await stage.startHost(overlay, ['--port', new URL(host.operatorUrl).port]);
  await shows(page, '#gate', 'Wrong secret');
});

webTest('a dropped connection comes back by itself', async (stage) => {
  const sockets = [];
  const { overlay, page } = await openPanel(stage, {
    prepare: (fresh) => fresh.routeWebSocket(/socket/, (socket) => {
      socket.connectToServer();
      sockets.push(socket);
    }),
  });

  await sockets[0].close();
  await until('another connection', () => sockets.length > 1);
  await page.getByLabel('trail length', { exact: true }).fill('3');
  await until('the change', async () => (await overlay.get('trail_length')) === '3');
});
