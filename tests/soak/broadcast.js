// pongcast on the air, with pongctl playing on it, and what may befall them.

import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';

import { MediaMtx, scratchPath } from '../web/support/mediamtx.js';
import { FORMAT, Pongcast, run, Service } from '../web/support/pongcast.js';
import { pongctlPath } from '../web/support/program.js';
import { AT_AN_OVERLAY, doorOfOverlay } from './bad-clients.js';
import { AUTO, freezeController, MANUAL, overlayIsIn } from './overlay-state.js';

const PATHS = ['live/rtmp', 'live/srt'];
/** The first frame waits for the shaders to compile, and some behind it may go. No fault has begun. */
const START_UP_FRAMES = 5;

async function releaseAddress(socket) {
  await once(socket, 'listening');

  const { port } = socket.address();

  await once(socket.close(), 'close');
  return `127.0.0.1:${port}`;
}

const findTcpAddress = () => releaseAddress(createServer().listen(0, '127.0.0.1'));
const findUdpAddress = () => releaseAddress(createSocket('udp4').bind(0, '127.0.0.1'));

export class Broadcast {
  name = 'pongcast';
  #stage;
  #dice;
  #file = scratchPath('broadcast.ts');
  #server;
  #cast;
  #controller;

  constructor(stage, dice) {
    this.#stage = stage;
    this.#dice = dice;
  }

  get processes() {
    return { itself: this.#cast.program.pid };
  }

  get doors() {
    return [{ name: 'overlay', door: doorOfOverlay(this.#cast.url), badClients: AT_AN_OVERLAY }];
  }

  get outages() {
    return { 'the media server is killed': () => this.#killServer() };
  }

  get upheavals() {
    return {
      'pongctl play is frozen': () => freezeController(this.#controller.program, this.#cast.url, this.#dice),
      'pongctl play is killed': () => this.#killController(),
    };
  }

  async start() {
    const [apiAddress, rtmpAddress, srtAddress] =
      await Promise.all([findTcpAddress(), findTcpAddress(), findUdpAddress()]);
    const to = [`rtmp://${rtmpAddress}/${PATHS[0]}`, `srt://${srtAddress}?streamid=publish:${PATHS[1]}`, this.#file];

    this.#server = await this.#stage.start(
      new MediaMtx({ apiAddress, rtmpAddress, srtAddress, rtsp: false, webrtc: false }));
    this.#cast = await this.#stage.start(new Pongcast({ to, options: ['--size', '160x90'] }));
    this.#controller = await this.#stage.start(
      new Service([pongctlPath, 'play', '--overlay', this.#cast.url, '--loop', '--seed', '1']));
    await overlayIsIn(this.#cast.url, MANUAL);
    await this.#isOnAir();
  }

  /** The stage stops what it was given. */
  stop() {}

  /** Ends the broadcast. pongcast stamps each frame by its tick, so one that it drops leaves a hole. */
  async countFrames() {
    await this.#cast.stop('SIGINT');

    const options = '-v error -select_streams v -show_entries packet=pts_time -of json'.split(' ');
    const packets = JSON.parse(await run('ffprobe', [...options, this.#file])).packets.slice(START_UP_FRAMES);
    const ticks = packets.map((packet) => Math.round((packet.pts_time - packets[0].pts_time) * FORMAT.fps));
    const longestStep = ticks.slice(1).reduce((longest, tick, i) => Math.max(longest, tick - ticks[i]), 0);
    const [framesIn, out] = [ticks.at(-1) + 1, ticks.length];

    return { in: framesIn, out, dropped: framesIn - out, longestGapMs: Math.round((1000 * longestStep) / FORMAT.fps) };
  }

  #isOnAir() {
    return Promise.all(PATHS.map((name) => this.#server.awaitFlow(name)));
  }

  async #killServer() {
    await this.#server.stop();
    await this.#dice.wait(0, 5);
    await this.#server.start();
    await this.#isOnAir();
  }

  async #killController() {
    await this.#controller.stop();
    await overlayIsIn(this.#cast.url, AUTO);
    this.#controller.start();
    await overlayIsIn(this.#cast.url, MANUAL);
  }
}
