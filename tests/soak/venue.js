// A game with an audience: a pipeline, a host and players, and what may befall them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { Client } from '../web/support/client.js';
import { scratchPath } from '../web/support/mediamtx.js';
import { run } from '../web/support/pongcast.js';
import { AT_A_HOST, AT_AN_OVERLAY, doorOfOverlay, stall } from './bad-clients.js';
import { freezeController, MANUAL, overlayIsIn, overlayShows } from './overlay-state.js';
import { HOME_CAPS, Pipeline } from './pipeline.js';
import { Player } from './player.js';

const PLAYERS = 4;
const MAX_CLIENTS = 24;
const FORMATS = ['I420', 'NV12', 'RGBA'];
const SIZES = [[160, 90], [256, 192], [181, 321], [426, 240]];

async function makeCertificate() {
  const [key, cert] = [scratchPath('key.pem'), scratchPath('cert.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=soak -addext subjectAltName=IP:127.0.0.1';

  await run('openssl', [...request.split(' '), '-keyout', key, '-out', cert]);
  return { options: ['--tls-cert', cert, '--tls-key', key], tls: { ca: readFileSync(cert) } };
}

export class Venue {
  /** `restarts` counts those of the pipeline that a score above nothing has outlived. */
  play = { matches: 0, points: 0, restarts: 0 };
  faults = [];
  #game;
  #stage;
  #dice;
  #pipeline;
  #host;
  #hostDoor;
  #players = [];
  #room;

  constructor(game, stage, dice) {
    this.#game = game;
    this.#stage = stage;
    this.#dice = dice;
  }

  get name() {
    return this.#game.name;
  }

  get processes() {
    return { pipeline: this.#pipeline.program.pid, host: this.#host.program.pid };
  }

  get doors() {
    return [
      { name: 'overlay', door: doorOfOverlay(this.#pipeline.url), badClients: AT_AN_OVERLAY },
      { name: 'host', door: this.#hostDoor, badClients: AT_A_HOST },
    ];
  }

  /** Faults that come at the same time as the bad clients. */
  get outages() {
    return { 'a player drops and returns': () => this.#dropPlayer() };
  }

  /** Faults that come one at a time. */
  get upheavals() {
    return {
      'the host is frozen': () => freezeController(this.#host.program, this.#pipeline.url, this.#dice),
      'caps change twice': () => this.#changeCaps(),
      'the pipeline goes to PAUSED': () => this.#restart('PAUSED'),
      'the pipeline goes to READY': () => this.#restart('READY'),
      'the pipeline goes to NULL': () => this.#restart('NULL'),
    };
  }

  async start() {
    const game = this.#game;
    const { options = [], tls } = game.secure ? await makeCertificate() : {};

    this.#pipeline = await this.#stage.start(new Pipeline(game.overlay, game.detectors));
    this.#host = await this.#stage.startHost(this.#pipeline,
      [...game.hostOptions, ...options, '--max-clients', `${MAX_CLIENTS}`]);

    const urlFor = (token = this.#host.roomCode) => this.#host.socketUrl(token);

    this.#hostDoor = { url: urlFor(), urlFor, tls, maxMessage: game.maxMessage, places: MAX_CLIENTS, fullCode: 4003 };
    for (let i = 0; i < PLAYERS; i++) {
      this.#players.push(await this.#stage.start(new Player(game, this.#hostDoor, this.#dice.fork(i))));
    }

    const operator = new Client(urlFor(this.#host.secret), tls);

    operator.socket.on('message', () => this.#followScore(operator.latest.room));
    await this.#stage.start(operator);
    await operator.sees('room');
    await overlayIsIn(this.#pipeline.url, MANUAL);
  }

  /** The stage stops what it was given. */
  stop() {}

  countFrames() {
    return this.#pipeline.countFrames();
  }

  /** Points may go only once a match is over. */
  #followScore(room) {
    const before = this.#room;

    this.#room = room;
    if (!before || room === before) return;

    const gain = this.#game.pointsInRoom(room) - this.#game.pointsInRoom(before);

    if (gain > 0) this.play.points += gain;
    if (room.phase === 'over' && before.phase !== 'over') this.play.matches++;
    if (gain < 0 && before.phase !== 'over') {
      this.faults.push(`${this.name} lost its score: ${JSON.stringify([before, room])}`);
    }
  }

  #dropPlayer() {
    return this.#dice.pick(this.#players).dropOut(() => this.#dice.wait(0, 5));
  }

  async #changeCaps() {
    const [width, height] = this.#dice.pick(SIZES);

    for (const caps of [{ format: this.#dice.pick(FORMATS), width, height }, HOME_CAPS]) {
      await this.#pipeline.setCaps(caps);
      await overlayShows(this.#pipeline.url, 'the new size', ({ video }) =>
        video.width === caps.width && video.height === caps.height);
      await this.#dice.wait(0, 1);
    }
  }

  /** The longer stops outlast the overlay's loan, so that the score has to come from the host. */
  async #restart(state) {
    const { pointsInRoom, pointsOnOverlay } = this.#game;
    const before = { points: pointsInRoom(this.#room), matches: this.play.matches, phase: this.#room.phase };
    const lurker = stall(doorOfOverlay(this.#pipeline.url), 'GET /');

    await this.#pipeline.interrupt(state);
    await this.#dice.wait(0, 3);
    await this.#pipeline.play();
    lurker.destroy();
    await overlayShows(this.#pipeline.url, "the host's score", ({ params }) =>
      params.mode === MANUAL && pointsOnOverlay(params) === pointsInRoom(this.#room));
    if (before.phase === 'over' || before.matches !== this.play.matches) return;
    assert.ok(pointsInRoom(this.#room) >= before.points, 'the score went back');
    if (before.points > 0) this.play.restarts++;
  }
}
