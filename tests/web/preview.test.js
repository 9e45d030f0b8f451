// The preview against the element, and what it does when WebGL fails.

import assert from 'node:assert/strict';

import { until, webTest } from './harness.js';
import { grabPreview } from './support/picture.js';
import { PlayerPage, startRoom } from './support/player-page.js';

const [WIDTH, HEIGHT] = [640, 360];
const VIDEO = [200, 60, 120];
const SOLID_VIDEO = { source: ['pattern=solid-color', 'foreground-color=0xffc83c78'] };
const PADDLE = [255, 224, 96];
const STYLE = {
  court_color: '#102850',
  paddle_color: '#ffe060',
  ball_radius: 0.08,
  ball_border_thickness: 0.015,
  paddle_height: 0.31,
  bg_alpha: 0.25,
};
// As between the element's own GL and GLES.
const LEVELS = 2;
// Rasterisers round corners differently, SwiftShader to a 16th of a pixel, and that shows on edges.
const STRAY_PIXELS = 0.002 * WIDTH * HEIGHT;
const NEIGHBOURS = [-WIDTH, 0, WIDTH].flatMap((row) => [row - 1, row, row + 1]);
// Keeps the page from taking the socket for dead.
const FILLER = { type: 'error', reason: 'frames are held back' };

/** Runs in the page. Gives every texture the pipeline's colour, so that no pixel need be left out. */
function useSolidVideo(color) {
  WebGLRenderingContext.prototype.texImage2D = new Proxy(WebGLRenderingContext.prototype.texImage2D, {
    apply: (real, gl) => real.call(gl, gl.TEXTURE_2D, 0, gl.RGB, 1, 1, 0, gl.RGB, gl.UNSIGNED_BYTE,
      new Uint8Array(color)),
  });
}

async function openPreview(stage, host, prepare) {
  const { page } = await PlayerPage.open(stage, host.playersUrl, {
    device: 'desktop',
    async prepare(fresh) {
      await fresh.addInitScript(useSolidVideo, VIDEO);
      await prepare?.(fresh);
    },
  });

  await page.locator('.screen').evaluate((screen, width) => (screen.style.width = `${width}px`), WIDTH);
  return page;
}

/** How many pixels have a channel outside the range that `other` has at these offsets from them. */
function countStrays(one, other, offsets) {
  const strays = (i) => {
    if (Math.abs(one.data[i] - other.data[i]) <= LEVELS) return false;

    const around = offsets.map((offset) => other.data[i + 4 * offset] ?? other.data[i]);

    return one.data[i] < Math.min(...around) - LEVELS || one.data[i] > Math.max(...around) + LEVELS;
  };
  let count = 0;

  for (let i = 0; i < one.data.length; i += 4) count += strays(i) || strays(i + 1) || strays(i + 2);
  return count;
}

/** Waits until both have caught up with the state, and returns the preview's picture. */
function samePicture(page, overlay) {
  return until('the same picture', async () => {
    const [preview, element] = [await grabPreview(page), await overlay.grab()];

    if (preview.width !== WIDTH || preview.height !== HEIGHT) return false;

    const strays = countStrays(preview, element, [0]);
    const offEdges = countStrays(preview, element, NEIGHBOURS);

    console.log(`# ${strays} of ${WIDTH * HEIGHT} pixels differ, ${offEdges} of them off an edge`);
    return strays <= STRAY_PIXELS && offEdges === 0 && preview;
  });
}

async function pauseStyledMatch(stage) {
  const room = await startRoom(stage, ['--typed-names'], SOLID_VIDEO);
  const { host, operator, overlay } = room;

  operator.send({ type: 'style', params: STYLE });
  for (const [name, y] of [['Ada Lovelace', 0.2], ['Grace #2', 0.8]]) {
    const player = await stage.connect(host);

    await player.join(name);
    player.steer(y);
  }
  await operator.sees('room', ({ phase, sides }) => phase === 'playing' && sides[0].score + sides[1].score);
  operator.send({ type: 'pause', on: true });
  await until('the banner', () => overlay.get('banner'));
  return room;
}

webTest('a paused match looks as the element draws it', async (stage) => {
  const { host, overlay } = await pauseStyledMatch(stage);
  const picture = await samePicture(await openPreview(stage, host), overlay);

  assert.equal(await overlay.get('name_left'), 'Ada Lovelace');
  assert.ok(picture.count(PADDLE) > 2000, 'paddles, ring and banner');
  assert.ok(picture.count(VIDEO) > 500, 'the ball');
  assert.ok(picture.count([0, 0, 0]) > 200, 'the QR code');
});

webTest('the break screen looks as the element draws it', async (stage) => {
  const { host, operator, overlay } = await startRoom(stage, [], SOLID_VIDEO);
  const params = { ball_speed: 0, ai_skill: 1, start_x: 0.1, input_in_paddles: true, particles: false };

  operator.send({ type: 'style', params });

  const picture = await samePicture(await openPreview(stage, host), overlay);

  assert.ok(picture.count([255, 255, 255]) > 10000, "the QR code's plate");
});

/** Returns a function that shows the page this frame and no other from then on. */
async function tapFrames(page) {
  let forced;

  await page.routeWebSocket(/socket/, (near) => {
    near.connectToServer().onMessage((text) => {
      const { type } = JSON.parse(text);

      near.send(forced && type === 'frame' ? JSON.stringify(forced.shift() ?? FILLER) : text);
    });
  });
  return (frame) => (forced = [frame]);
}

webTest('between frames the ball flies, folds and stops as in the element', async (stage) => {
  const { host, operator, overlay } = await pauseStyledMatch(stage);
  const { frame } = operator.latest;
  let showFrame;
  const page = await openPreview(stage, host, async (fresh) => (showFrame = await tapFrames(fresh)));
  const twin = await stage.startOverlay(SOLID_VIDEO);
  const shared = ['mode', 'name_left', 'name_right', 'banner', 'qr', 'score_left', 'score_right'];

  await samePicture(page, overlay);
  for (const name of shared) await twin.set({ [name]: await overlay.get(name) });
  await twin.set({ ...STYLE, manual_paddle_l_y: 0.2, manual_paddle_r_y: 0.8 });

  for (const [x, y, vx, vy] of [[0.3, 0.4, 0.6, 0.3], [0.7, 0.2, -0.4, -1], [0.8, 0.7, 1, 0.2]]) {
    const ball = { manual_ball_x: x, manual_ball_y: y, manual_vel_x: vx, manual_vel_y: vy };

    showFrame({ ...frame, uniforms: { ...frame.uniforms, ...ball, u_trail: [10, 0, 0, 0] } });
    await twin.set(ball);
    await samePicture(page, twin);
  }
});

webTest('the picture comes back after a lost context', async (stage) => {
  const { host, overlay } = await pauseStyledMatch(stage);
  const page = await openPreview(stage, host);

  await samePicture(page, overlay);
  await page.locator('#preview').evaluate(async (canvas) => {
    const loser = canvas.getContext('webgl').getExtension('WEBGL_lose_context');
    const event = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));

    loser.loseContext();
    await event('webglcontextlost');
    loser.restoreContext();
    await event('webglcontextrestored');
  });
  assert.ok((await samePicture(page, overlay)).count(VIDEO) > 500);
});

webTest("the canvas takes the video's shape", async (stage) => {
  const { host } = await startRoom(stage, [], { width: 360, height: 480 });
  const { page } = await PlayerPage.open(stage, host.playersUrl);

  for (const viewport of [{ width: 390, height: 844 }, { width: 844, height: 390 }]) {
    await page.setViewportSize(viewport);
    await until('a 3:4 canvas that fits', () => page.locator('#preview').evaluate((canvas) => {
      const { width, bottom } = canvas.getBoundingClientRect();

      return Math.abs(canvas.width / canvas.height - 0.75) < 0.01 &&
        Math.abs(canvas.width - width) < 1 && bottom < innerHeight;
    }));
  }
});

webTest('with no WebGL the page says so, and can still steer', async (stage) => {
  const { host, operator } = await startRoom(stage);
  const player = await PlayerPage.open(stage, host.playersUrl, {
    prepare: (page) => page.addInitScript(() => {
      HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
        apply: (real, canvas, args) => (args[0] === 'webgl' ? null : real.apply(canvas, args)),
      });
    }),
  });

  await player.page.getByText('needs WebGL').waitFor();
  await player.join('You play left');
  await player.drag(90);
  await operator.sees('frame', ({ uniforms }) => uniforms.manual_paddle_l_y > 0.7);
});
