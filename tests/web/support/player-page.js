// The players' page, as a test uses and watches it.

import { until } from './until.js';

/** Runs in the page. Notes what it draws, says, plays and sends, without changing any of it. */
function installProbes() {
  const seen = (window.seen = { draws: [], titles: [], notes: 0, buzzes: 0, steers: [], sent: [] });
  const gl = WebGLRenderingContext.prototype;
  const names = new Map();
  const floats = {};
  const after = (owner, method, note) => {
    const real = owner[method];

    owner[method] = function (...args) {
      const result = real.apply(this, args);

      note(args, result);
      return result;
    };
  };

  after(gl, 'getUniformLocation', ([, name], location) => names.set(location, name));
  after(gl, 'uniform1f', ([location, value]) => (floats[names.get(location)] = value));
  after(gl, 'drawArrays', () => seen.draws.push([floats.manual_paddle_l_y, floats.manual_paddle_r_y]));
  after(OscillatorNode.prototype, 'start', () => seen.notes++);
  after(Navigator.prototype, 'vibrate', () => seen.buzzes++);
  after(WebSocket.prototype, 'send', ([text]) => {
    const message = JSON.parse(text);

    seen.sent.push(message);
    if (message.type === 'steer') seen.steers.push(performance.now());
  });
  new MutationObserver(() => {
    const title = document.getElementById('title')?.textContent;

    if (title && title !== seen.titles.at(-1)) seen.titles.push(title);
  }).observe(document, { childList: true, subtree: true });
}

export class PlayerPage {
  constructor(page) {
    this.page = page;
  }

  /** On a phone, unless the options, which are those of Browser.open, say otherwise. */
  static async open(stage, url, { prepare, ...options } = {}) {
    const page = await stage.openPage(url, {
      device: 'phone',
      ...options,
      async prepare(fresh) {
        await fresh.addInitScript(installProbes);
        await prepare?.(fresh);
      },
    });

    return new this(page);
  }

  /** One of the things that installProbes() notes. */
  seen(what) {
    return this.page.evaluate((key) => window.seen[key], what);
  }

  /** Waits for the deck's heading to be this text, or to match this pattern. */
  says(name) {
    return this.page.getByRole('heading', { name, exact: true }).waitFor();
  }

  press(name) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  async join(heading) {
    await this.press('Play');
    await this.says(heading);
  }

  /** Where the preview last drew a paddle. */
  paddle(side = 0) {
    return this.page.evaluate((index) => window.seen.draws.at(-1)?.[index], side);
  }

  /** Drags a finger from the middle of the pad, so many pixels down. */
  async drag(pixels, steps = 5) {
    const { x, y, width, height } = await this.page.locator('#pad').boundingBox();
    const devtools = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) =>
      devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
    const at = (share) => ({ x: x + width / 2, y: y + height / 2 + share * pixels });

    await touch('touchStart', at(0));
    for (let step = 1; step <= steps; step++) await touch('touchMove', at(step / steps));
    await touch('touchEnd');
  }

  /** Waits until the left paddle is where `check` wants it, both here and as `witness` is told. */
  agreesWith(witness, check) {
    return until(`page and host to agree on a paddle at ${check}`, async () => {
      const drawn = await this.paddle();

      return check(drawn) && Math.abs(drawn - witness.latest.frame?.uniforms.manual_paddle_l_y) < 1e-3;
    });
  }
}

/** A pipeline, a host whose matches last unless told otherwise, and a scripted operator. */
export async function startRoom(stage, options = [], overlayOptions = {}) {
  const overlay = await stage.startOverlay(overlayOptions);
  const host = await stage.startHost(overlay, ['--first-to', '99', ...options]);
  const operator = await stage.connect(host, host.secret);

  return { overlay, host, operator };
}
