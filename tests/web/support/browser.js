import { existsSync } from 'node:fs';
import path from 'node:path';

import { chromium } from 'playwright-core';

import { PATIENCE_MS } from './until.js';

const TOUCH = { isMobile: true, hasTouch: true };
const DEVICES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, ...TOUCH },
  'phone-landscape': { viewport: { width: 844, height: 390 }, ...TOUCH },
};
const SOFTWARE_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
const FAKE_CAMERA = ['--use-fake-device-for-media-stream'];

export const chromiumPath =
  process.env.PONG_CHROMIUM ||
  process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, 'chromium'))
    .find(existsSync);

/** Headless Chromium. Playwright kills it if the tests die. */
export class Browser {
  /** Console errors, uncaught errors and requests to other origins, from every page. */
  faults = [];
  #browser;

  async start() {
    this.#browser = await chromium.launch({
      executablePath: chromiumPath,
      args: [...SOFTWARE_WEBGL, ...FAKE_CAMERA],
    });
  }

  async stop() {
    await this.#browser?.close();
  }

  /**
   * @param {string} url
   * @param {object} [options]
   * @param {keyof DEVICES} [options.device]
   * @param {string} [options.userAgent]
   * @param {RegExp} [options.expectedErrors] Console errors that the test brings about.
   * @param {string[]} [options.otherOrigins] Servers of the test's own that the page may call.
   * @param {(page: import('playwright-core').Page) => unknown} [options.prepare] Runs first.
   */
  async open(url, { device = 'desktop', userAgent, expectedErrors, otherOrigins = [], prepare } = {}) {
    const context = await this.#browser.newContext({ ...DEVICES[device], userAgent });
    const page = await context.newPage();

    page.setDefaultTimeout(PATIENCE_MS);
    this.#watchErrors(page, expectedErrors);
    this.#watchRequests(page, [new URL(url).origin, ...otherOrigins]);
    await prepare?.(page);
    await page.goto(url);
    return page;
  }

  #watchErrors(page, expectedErrors) {
    page.on('pageerror', (error) => this.faults.push(`uncaught: ${error.stack}`));
    page.on('console', (message) => {
      if (message.type() !== 'error' || expectedErrors?.test(message.text())) return;
      this.faults.push(`console: ${message.text()} (${message.location().url})`);
    });
  }

  #watchRequests(page, origins) {
    const check = (request) => {
      const { origin } = new URL(request.url().replace(/^ws/, 'http'));

      if (!origins.includes(origin)) this.faults.push(`another origin: ${request.url()}`);
    };

    page.on('request', check);
    page.on('websocket', check);
  }
}

/** Saves NAME.png in the folder that PONG_SCREENSHOTS names, if it is set. */
export async function screenshot(page, name, options) {
  const folder = process.env.PONG_SCREENSHOTS;

  if (folder) await page.screenshot({ path: path.join(folder, `${name}.png`), ...options });
}
