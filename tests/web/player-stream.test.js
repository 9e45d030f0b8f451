// The real stream on the players' page: the element, RTMP, MediaMTX and WHEP.

import assert from 'node:assert/strict';

import { screenshot, until, webTest } from './harness.js';
import { GunPage } from './support/gun-page.js';
import { MediaMtx, withMediaMtx } from './support/mediamtx.js';
import { PlayerPage } from './support/player-page.js';
import { Service } from './support/pongcast.js';
import { Program } from './support/program.js';

const SERVER = 'http://127.0.0.1:8889';
const HOST_OPTIONS = ['--watch-url', `${SERVER}/live/pong/whep`];
const OVERLAY = { url: 'ws://127.0.0.1:8765' };
const pipelineWith = (element) => `videotestsrc is-live=true
  ! video/x-raw,format=I420,width=640,height=360,framerate=30/1
  ! glupload ! ${element} port=8765 ! gldownload
  ! x264enc tune=zerolatency speed-preset=ultrafast key-int-max=30
  ! video/x-h264,profile=constrained-baseline
  ! flvmux streamable=true ! rtmp2sink location=rtmp://127.0.0.1/live/pong`.split(/\s+/);

/** Runs in the page. The colour at a corner of the video, where there is only court. */
function cornerOfVideo(video) {
  const pen = new OffscreenCanvas(1, 1).getContext('2d');

  pen.drawImage(video, 4, 4, 1, 1, 0, 0, 1, 1);
  return [...pen.getImageData(0, 0, 1, 1).data];
}

/** Runs in the page. Keeps what the ball was last filled with. */
function noteBallPicture() {
  const gl = WebGLRenderingContext.prototype;

  gl.texImage2D = new Proxy(gl.texImage2D, {
    apply(real, context, args) {
      window.ballBlue = args.at(-1).getContext('2d').getImageData(0, 48, 1, 1).data[2];
      return real.apply(context, args);
    },
  });
}

async function watch(stage, server, startPipeline) {
  const host = await stage.startHost(OVERLAY, HOST_OPTIONS);
  const { page } = await PlayerPage.open(stage, host.playersUrl, {
    otherOrigins: [SERVER],
    expectedErrors: /404/,
    prepare: (fresh) => fresh.addInitScript(noteBallPicture),
  });
  const deletions = () => server.output.split('DELETE /live/pong/whep/').length - 1;

  await server.printed(/(404 Not Found)/);
  await page.waitForFunction(() => window.ballBlue < 128);

  const pipeline = startPipeline();

  await page.getByText('On air').waitFor();
  await until('the blue court', async () => {
    const [red, green, blue] = await page.locator('video').evaluate(cornerOfVideo);

    return red < 40 && green < 40 && blue > 215;
  });
  await page.waitForFunction(() => window.ballBlue > 215);
  await screenshot(page, 'player-stream');

  await pipeline.stop();
  await page.getByText('Tuning in').waitFor();
  startPipeline();
  await page.getByText('On air').waitFor();

  const before = deletions();

  await page.goto('about:blank');
  await until('a DELETE on leaving', () => deletions() > before);
}

withMediaMtx(() => {
  webTest('the page waits for the stream, shows it, finds it again, and says goodbye', async (stage) => {
    const server = await stage.start(new MediaMtx({ logLevel: 'debug' }));
    const programs = [];
    const pipeline = pipelineWith('pongoverlay court-color=0xff0000ff');
    const startPipeline = () => programs[programs.push(new Program('gst-launch-1.0', pipeline)) - 1];

    try {
      await watch(stage, server.program, startPipeline);
    } finally {
      for (const program of programs) await program.stop();
    }
  });

  webTest("the stream takes the place of the ducks' preview, and a tap on it reaches back", async (stage) => {
    await stage.start(new MediaMtx({}));
    await stage.start(new Service(['gst-launch-1.0', ...pipelineWith('duckoverlay')]));

    const host = await stage.startHost(OVERLAY, ['--game', 'ducks', '--stream-delay', '2', ...HOST_OPTIONS]);
    const operator = await stage.connect(host, host.secret);
    const player = await GunPage.open(stage, host.playersUrl, { otherOrigins: [SERVER], expectedErrors: /404/ });

    await player.join();
    await player.page.getByText('On air').waitFor();

    const shot = await player.firesOn(() => player.shoot(0.3, 0.6));
    const last = operator.latest.frame;
    const { t: now } = await operator.sees('frame', (frame) => frame !== last);

    assert.ok(now - shot.seen > 1.9, `it reached back ${now - shot.seen} s`);
    assert.deepEqual(await player.page.locator('video').boundingBox(), await player.page.locator('#preview').boundingBox());
    await screenshot(player.page, 'gun-stream');
  });
});
