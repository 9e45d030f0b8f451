// Duck Hunt's page for players, as a test uses and watches it.

import { Aviary } from './aviary.js';
import { PlayerPage } from './player-page.js';
import { until } from './until.js';

/** A pipeline, birds at the test's command, a host of ducks, and a scripted operator. */
export async function startHunt(stage, options = ['--mode', 'free'], overlayOptions = {}) {
  const overlay = await stage.startOverlay({ element: 'duckoverlay', fps: 10, ...overlayOptions });
  const aviary = await stage.start(new Aviary(overlay));
  const host = await stage.startHost(aviary, ['--game', 'ducks', ...options]);
  const operator = await stage.connect(host, host.secret);

  await operator.sees('panel', ({ overlays }) => overlays[0].connected);
  return { overlay, aviary, host, operator };
}

export class GunPage extends PlayerPage {
  async join() {
    await this.press('Play');
    await this.page.locator('#pad').waitFor();
  }

  /** The messages of a type that it has sent. */
  async sent(type) {
    return (await this.seen('sent')).filter((message) => message.type === type);
  }

  /** Repeats the action, since a pull straight after another is dropped. Returns the shot. */
  async firesOn(action) {
    const before = (await this.sent('fire')).length;

    return until(`a shot from ${action}`, async () => {
      await action();
      return (await this.sent('fire'))[before];
    });
  }

  /** Taps until it costs a round: a shot that reaches back into the countdown does not. */
  spendRoundOnPad() {
    return until('a round to be spent', async () => {
      await this.page.locator('#pad').tap();
      return this.page.getByRole('img', { name: /^[0-5] of 6 rounds/ }).isVisible();
    });
  }

  /** Taps or clicks at these shares of the picture. */
  async shoot(x, y, how = 'tap') {
    const screen = this.page.locator('#screen');
    const { width, height } = await screen.boundingBox();

    await screen[how]({ position: { x: x * width, y: y * height }, force: true });
  }
}

/** Waits until the host has the best hunter's crosshair there. */
export function crosshairAt(witness, x, y) {
  const isThere = ({ uniforms: { u_hunters: at } }) => Math.hypot(at[0] - x, at[1] - y) < 0.005;

  return witness.sees('frame', isThere).catch(() => {
    throw new Error(`the crosshair is at ${witness.latest.frame.uniforms.u_hunters.slice(0, 2)}, not ${[x, y]}`);
  });
}
