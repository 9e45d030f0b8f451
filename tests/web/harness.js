// What a browser test imports. The pipeline, the host and the browser are all real.
//
//   webTest('a player gets a paddle', async (stage) => {
//     const overlay = await stage.startOverlay();
//     const host = await stage.startHost(overlay, ['--first-to', '1']);
//     const page = await stage.openPage(host.playersUrl, { device: 'phone' });
//     const rival = await stage.connect(host);
//     await rival.join();
//     await until('manual mode', async () => (await overlay.get('mode')) === 'manual');
//   });
//
// By hand: PONG_BUILD_DIR=build node tests/web/NAME.test.js

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Browser, chromiumPath } from './support/browser.js';
import { Client } from './support/client.js';
import { Host } from './support/host.js';
import { Overlay } from './support/overlay.js';

export { screenshot } from './support/browser.js';
export { until } from './support/until.js';

const TEST_TIMEOUT_MS = 300_000;

/** Starts things for one test, and stops them all after it. */
export class Stage {
  #started = [];
  #browser;

  /** See Overlay for the options. */
  startOverlay(options) {
    return this.start(new Overlay(options));
  }

  /** `overlays` is one Overlay or several; `options` go to `pongctl host`. */
  startHost(overlays, options = []) {
    return this.start(new Host([overlays].flat(), options));
  }

  /** A scripted player or, with `host.secret` as the token, a scripted operator. */
  connect(host, token = host.roomCode) {
    return this.start(new Client(host.socketUrl(token)));
  }

  /** A Playwright page with storage of its own. See Browser.open for the options. */
  async openPage(url, options) {
    this.#browser ??= this.start(new Browser());
    return (await this.#browser).open(url, options);
  }

  /** Anything with start() and stop(), and perhaps a list of `faults`. */
  async start(thing) {
    this.#started.push(thing);
    await thing.start();
    return thing;
  }

  /** Stops everything, and returns what had gone wrong on the side until then. */
  async clear() {
    const faults = this.#started.flatMap((thing) => thing.faults ?? []);

    for (const thing of this.#started.reverse()) await thing.stop();
    return faults;
  }
}

/** Declares a test. Keep them at the top level: tests/run does not count nested ones. */
export function webTest(name, body) {
  const skip = chromiumPath ? false : 'no chromium on PATH or in PONG_CHROMIUM';

  test(name, { skip, timeout: TEST_TIMEOUT_MS }, async (context) => {
    const stage = new Stage();

    // A hook, since it also runs when the body hangs.
    context.after(async () => {
      const faults = await stage.clear();

      for (const fault of faults) console.error(`${name}: ${fault}`);
      assert.deepEqual(faults, []);
    });
    try {
      await body(stage);
    } catch (error) {
      // tests/run shows a failed program's standard error, and not its TAP.
      console.error(`${name}:`, error);
      throw error;
    }
  });
}
