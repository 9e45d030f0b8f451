// pongcast against a real server. ffmpeg and Chromium are the judges of what it sends.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

import { screenshot, until, webTest } from './harness.js';
import { MediaMtx, scratchPath, withMediaMtx } from './support/mediamtx.js';
import { FORMAT, Pongcast, run, Service } from './support/pongcast.js';
import { pongctlPath } from './support/program.js';

const KEY = 'key-6f1c0a';
const PASSWORD = 'pass-93be47';
const TARGETS = {
  'live/rtmp': 'rtmp://127.0.0.1/live/rtmp',
  'live/whip': 'whip+http://127.0.0.1:8889/live/whip/whip',
  'live/srt': 'srt://127.0.0.1:8890?streamid=publish:live/srt',
};
const INPUTS = {
  rtmp: 'rtmp://127.0.0.1/live/source',
  rtsp: 'rtsp://127.0.0.1:8554/live/source',
  srt: 'srt://127.0.0.1:8890?streamid=read:live/source',
};
const GREEN_WITH_A_TONE = `gst-launch-1.0 videotestsrc is-live=true pattern=green
  ! video/x-raw,format=I420,width=160,height=90,framerate=15/1 ! x264enc tune=zerolatency key-int-max=15
  ! flvmux name=mux streamable=true ! rtmp2sink location=${INPUTS.rtmp}
  audiotestsrc is-live=true freq=1000 ! audioconvert ! avenc_aac ! mux.`.split(/\s+/);
const STILL_BALL = ['ball-speed=0', 'trail-length=0'];
// Just long enough to meet a key frame.
const PROBE_BRIEFLY = ['-v', 'error', '-analyzeduration', '2000000', '-fpsprobesize', '0'];

const decode = (source, output) => run('ffmpeg', [...PROBE_BRIEFLY, '-i', source, ...output.split(' '), '-']);
const firstFrame = (source) => decode(source, '-frames:v 1 -pix_fmt rgba -f rawvideo');

async function probe(source, options) {
  return JSON.parse(await run('ffprobe', [...PROBE_BRIEFLY, '-of', 'json', ...options.split(' '), source]));
}

/** Whether the top quarters of two RGBA frames, where the score is, are lit alike. */
function showSameScore(frame, reference) {
  let differences = 0;

  for (let i = 0; i < reference.length / 4; i += 4) differences += Math.abs(frame[i] - reference[i]) > 128;
  return differences < 10;
}

/** Runs in the page. Plays a stream by WHEP. */
async function play(url) {
  const peer = (window.peer = new RTCPeerConnection());
  const video = Object.assign(document.createElement('video'), { autoplay: true, muted: true });
  const tracks = ['video', 'audio'].map((kind) => peer.addTransceiver(kind, { direction: 'recvonly' }).receiver.track);

  video.srcObject = new MediaStream(tracks);
  document.body.replaceChildren(video);
  await peer.setLocalDescription();

  const headers = { 'Content-Type': 'application/sdp' };
  const answer = await fetch(url, { method: 'POST', headers, body: peer.localDescription.sdp });

  await peer.setRemoteDescription({ type: 'answer', sdp: await answer.text() });
}

/** Runs in the page. */
function pixelsOfVideo(video, { width, height }) {
  const pen = new OffscreenCanvas(width, height).getContext('2d');

  pen.drawImage(video, 0, 0);
  return [...pen.getImageData(0, 0, width, height / 4).data];
}

/** Runs in the page. */
async function codecsReceived() {
  const stats = await window.peer.getStats();
  const streams = [...stats.values()].filter((entry) => entry.type === 'inbound-rtp' && entry.packetsReceived > 0);

  return streams.map((stream) => stats.get(stream.codecId)?.mimeType).sort().join();
}

/** It takes a few pictures, since a server that has thawed first reads what was sent long ago. */
async function awaitAllTargets(server) {
  await Promise.all(Object.keys(TARGETS).map((name) => until(`pictures from ${name}`, async () => {
    await server.awaitFlow(name);
    return decode(`rtsp://127.0.0.1:8554/${name}`, '-frames:v 15 -f rawvideo').then((bytes) => bytes.length, () => 0);
  })));
}

async function scoreReachesViewers(stage) {
  const server = await stage.start(new MediaMtx());
  const cast = await stage.start(new Pongcast({ to: Object.values(TARGETS), set: STILL_BALL }));
  const overlay = await stage.startOverlay({ ...FORMAT, properties: [...STILL_BALL, 'score-left=7', 'score-right=4'] });
  const reference = (await overlay.grab()).data;

  await overlay.stop();
  for (const name of Object.keys(TARGETS)) await server.awaitFlow(name);
  assert.ok(!showSameScore(await firstFrame(TARGETS['live/rtmp']), reference));
  await cast.pongctl('set', 'score-left=7', 'score-right=4');

  for (const url of [TARGETS['live/rtmp'], 'rtmp://127.0.0.1/live/srt']) {
    const { streams } = await probe(url, '-show_streams');

    assert.deepEqual(streams.map((stream) => [stream.codec_name, stream.pix_fmt]).sort(),
      [['aac', undefined], ['h264', 'yuv420p']]);
    await until(`the score in ${url}`, async () => showSameScore(await firstFrame(url), reference));
  }

  const page = await stage.openPage('http://127.0.0.1:8889/live/whip/reader.js', { expectedErrors: /favicon|404/ });

  await page.evaluate(play, '/live/whip/whep');
  await until('the score by WHEP', async () =>
    showSameScore(await page.locator('video').evaluate(pixelsOfVideo, FORMAT), reference));
  await until('H.264 and Opus', async () => (await page.evaluate(codecsReceived)) === 'audio/opus,video/H264');
  await screenshot(page, 'pongcast-whep');
}

async function freeze(server, milliseconds) {
  server.program.signal('SIGSTOP');
  await sleep(milliseconds);
  server.program.signal('SIGCONT');
}

async function assertNoGap(file, leastSeconds) {
  for (const stream of ['v', 'a']) {
    const { packets } = await probe(file, `-select_streams ${stream} -show_entries packet=pts_time`);
    const times = packets.map((packet) => Number(packet.pts_time));

    assert.ok(times.at(-1) > leastSeconds, `it ends at ${times.at(-1)} s`);
    // A busy machine may drop a few frames.
    assert.deepEqual(times.filter((time, i) => time - times[i - 1] > 1), []);
  }
}

async function outagesPass(stage) {
  const file = scratchPath('copy.mkv');
  const server = await stage.start(new MediaMtx());
  const cast = await stage.start(new Pongcast({ to: [...Object.values(TARGETS), file] }));

  await stage.start(new Service([pongctlPath, 'play', '--overlay', cast.url, '--first-to', '99']));
  await until('a match', async () => (await cast.pongctl('get', 'mode')) === 'manual');

  const watcher = await stage.start(new Service([pongctlPath, 'watch', '--overlay', cast.url, 'mode']));

  await awaitAllTargets(server);
  await server.stop();
  await sleep(5000);
  await server.start();
  await awaitAllTargets(server);
  // The second is long enough for SRT and WHIP to give up.
  for (const milliseconds of [5000, 12000]) {
    await freeze(server, milliseconds);
    await awaitAllTargets(server);
  }
  assert.match(watcher.program.output, /^(mode=manual\n)+$/);
  await cast.program.printed(/(\d+ fps, \d+ kbit\/s \| input live( \| \S+ live){4}\n)/);
  server.program.signal('SIGSTOP');
  await cast.stop('SIGINT');
  await assertNoGap(file, 22);
  assert.ok((await probe(file, '-show_format')).format.duration > 22, 'the file was not finished');
}

/** A plain picture would fit in the kernel's buffers for minutes, so this sends noise. */
async function blockedSocketsAreDropped(stage) {
  const [input, file] = [scratchPath('noise.mkv'), scratchPath('noise-copy.mkv')];

  await run('ffmpeg', [...'-f lavfi -i color=gray:s=320x180:r=15:d=3,noise=alls=100:allf=t -c ffv1'.split(' '), input]);

  const server = await stage.start(new MediaMtx());
  const cast = await stage.start(new Pongcast({
    input, to: [TARGETS['live/rtmp'], file], set: ['bg-alpha=1'], options: ['--bitrate', '8000'],
  }));

  await server.awaitFlow('live/rtmp');
  server.program.signal('SIGSTOP');
  await cast.program.printed(/(rtmp:.* it is stuck)/);
  server.program.signal('SIGCONT');
  await cast.program.printed(/(it is stuck[^]*rtmp:\S+ live\n)/);
  await until('a picture', () => firstFrame(TARGETS['live/rtmp']).then((bytes) => bytes.length, () => 0));
  await cast.stop('SIGINT');
  await assertNoGap(file, 4);
}

/** What a recording has shown so far, as 'bars green bars'. */
async function scenes(file) {
  const bytes = statSync(file).size < 20_000 ? [] : await decode(file, '-vf crop=2:2:4:60,scale=1:1 -pix_fmt rgb24 -f rawvideo');
  const names = [];

  for (let i = 0; i < bytes.length; i += 3) names.push(bytes[i] < 80 && bytes[i + 1] > 150 ? 'green' : 'bars');
  return names.filter((name, i) => name !== names[i - 1]).join(' ');
}

/** The peak of a recording's sound near 1 kHz, from 0 to 1. */
async function tone(file, seconds) {
  const bytes = await decode(file, `-t ${seconds} -af bandpass=f=1000:w=20 -ac 1 -ar 8000 -f s8`);

  return new Int8Array(bytes).reduce((peak, sample) => Math.max(peak, sample), 0) / 128;
}

async function sourcesComeAndGo(stage) {
  const files = Object.keys(INPUTS).map((name) => scratchPath(`${name}.ts`));
  const awaitScenes = async (pattern) => {
    for (const file of files) {
      await until(`${pattern} in ${file}`, async () => pattern.test(await scenes(file)) || sleep(500));
    }
  };

  await stage.start(new MediaMtx());
  for (const [i, input] of Object.values(INPUTS).entries()) {
    await stage.start(new Pongcast({ input, to: [files[i]], set: ['bg-alpha=1', ...STILL_BALL] }));
  }
  await awaitScenes(/^bars$/);

  const source = await stage.start(new Service(GREEN_WITH_A_TONE));

  await awaitScenes(/green$/);
  await source.stop();
  await awaitScenes(/green bars$/);
  source.start();
  await awaitScenes(/green bars green$/);
  for (const file of files) {
    assert.equal(await tone(file, 0.5), 0);
    await until(`the tone in ${file}`, async () => (await tone(file, 1000)) > 0.3);
  }
}

async function stalledSourceIsTriedAgain(stage) {
  const server = await stage.start(new MediaMtx());
  const source = await stage.start(new Service(GREEN_WITH_A_TONE));

  await server.awaitFlow('live/source');

  const cast = await stage.start(new Pongcast({ input: INPUTS.rtmp, to: [scratchPath('stalled.ts')] }));

  await cast.program.printed(/(rtmp:\S+ live\n)/);
  server.program.signal('SIGSTOP');
  await cast.program.printed(/(no video comes \(trying again\))/);
  await source.stop();
  server.program.signal('SIGCONT');
  source.start();
  await cast.program.printed(/(no video comes[^]*rtmp:\S+ live\n)/);
}

function assertNoSecrets(cast) {
  assert.doesNotMatch(cast.program.output, new RegExp(`${KEY}|${PASSWORD}`));
}

async function credentialsCount(stage) {
  const authInternalUsers = [
    { user: 'caster', pass: PASSWORD, permissions: [{ action: 'publish' }] },
    { user: 'any', permissions: [{ action: 'api' }] },
  ];
  const server = await stage.start(new MediaMtx({ authInternalUsers }));
  const cast = await stage.start(new Pongcast({
    wrapper: ['env', `PONGCAST_WHIP_TOKEN=caster:${PASSWORD}`, `KEY=${KEY}`],
    input: `rtsp://nobody:${PASSWORD}@127.0.0.1:8554/${KEY}`,
    to: [
      'whip+http://127.0.0.1:8889/right/whip',
      `whip+http://localhost:8889/wrong/whip#caster:${KEY}`,
      `rtmp://127.0.0.1/live/\${KEY}?user=caster&pass=${PASSWORD}`,
      `rtmp://localhost/wrong/${KEY}?user=nobody&pass=${PASSWORD}`,
      `srt://127.0.0.1:8890?streamid=publish:${KEY}:nobody:${PASSWORD}`,
    ],
  }));

  await server.awaitFlow('right');
  await server.awaitFlow(`live/${KEY}`);
  await cast.program.printed(/(localhost:8889: the server answered 401 .*check the token)/);
  for (const scheme of ['rtsp', 'rtmp', 'srt']) await cast.program.printed(new RegExp(`(${scheme}:.*trying again)`));
  assert.equal(await server.bytesReceived('wrong'), 0);
  await cast.stop('SIGINT');
  assertNoSecrets(cast);
  assert.doesNotMatch(cast.program.output, /(localhost:8889|8890): live/);
}

async function certificatesCount(stage) {
  const [key, cert] = [scratchPath('key.pem'), scratchPath('cert.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost';
  const targets = (host, name) => [`rtmps://${host}:1936/${name}/${KEY}`, `whip+https://${host}:8889/${name}/whip#${PASSWORD}`];
  // GIO trusts only the system's list, so this one process sees another.
  const trusting = ['unshare', '--mount', 'sh', '-ec',
    'mount --bind "$0" /etc/ssl/certs/ca-certificates.crt; exec "$@"', cert];

  await run('openssl', [...request.split(' '), '-keyout', key, '-out', cert]);

  const server = await stage.start(new MediaMtx({
    rtmpEncryption: 'strict', rtmpsAddress: '127.0.0.1:1936', rtmpServerKey: key, rtmpServerCert: cert,
    webrtcEncryption: true, webrtcServerKey: key, webrtcServerCert: cert,
  }));
  const casts = [
    await stage.start(new Pongcast({ to: targets('localhost', 'untrusted') })),
    await stage.start(new Pongcast({
      wrapper: trusting,
      to: [...targets('localhost', 'trusted'), ...targets('127.0.0.1', 'misnamed')],
    })),
  ];

  await server.awaitFlow('trusted');
  await server.awaitFlow(`trusted/${KEY}`);
  for (const cast of casts) {
    await cast.program.printed(/(:1936: .*certificate)/);
    await cast.program.printed(/(:8889: .*certificate)/);
    assertNoSecrets(cast);
  }
  assert.doesNotMatch(server.program.output, /untrusted|misnamed/);
}

async function tokensStayWithTheirServer(stage) {
  const requests = [];
  const gateway = createServer((request, response) => {
    const location = { '/first': '/second', '/second': 'http://localhost:8000/third' }[request.url];

    requests.push(`${request.url} ${request.headers.authorization}`);
    response.writeHead(307, { location: location ?? 'http://127.0.0.1:8889/moved/whip' }).end();
  });

  await stage.start({ start: () => once(gateway.listen(8000, '127.0.0.1'), 'listening'), stop: () => gateway.close() });

  const server = await stage.start(new MediaMtx());
  const cast = await stage.start(new Pongcast({ to: [`whip+http://127.0.0.1:8000/first#${KEY}`] }));

  await server.awaitFlow('moved');
  assert.deepEqual(requests.slice(0, 3), [`/first Bearer ${KEY}`, `/second Bearer ${KEY}`, '/third undefined']);
  await cast.stop('SIGINT');
  // That is its word for a DELETE.
  await server.program.printed(/(closed: terminated)/);
}

withMediaMtx(() => {
  webTest('RTMP, SRT and WHIP show the score that pongctl pushed', scoreReachesViewers);
  webTest('the stream outlives a server that is killed or frozen', outagesPass);
  webTest('an RTMP server that takes no more data is dropped, and found again', blockedSocketsAreDropped);
  webTest('RTMP, RTSP and SRT sources give way to a placeholder, and come back', sourcesComeAndGo);
  webTest('a source that stalls is named, and found again', stalledSourceIsTriedAgain);
  webTest('the right credentials publish, wrong ones do not, and none is printed', credentialsCount);
  webTest('WHIP follows redirects, keeps its token from other servers, and says goodbye', tokensStayWithTheirServer);
  webTest('rtmps and whip+https check the certificate and its name', certificatesCount);
});
