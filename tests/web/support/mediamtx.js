import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';

import { buildDir, Program } from './program.js';
import { until } from './until.js';

const FROM_SETUP = path.join(buildDir, 'mediamtx/bin/mediamtx');
const MEDIAMTX = process.env.PONG_MEDIAMTX || (existsSync(FROM_SETUP) ? FROM_SETUP : 'mediamtx');
const UNSHARE = ['--map-root-user', '--net'];
const NETWORK = `
  PATH=$PATH:/usr/sbin:/sbin
  ip link set lo up
  ip link add near type veth peer name far
  ip address add 10.0.0.1/24 dev near
  ip link set near up
  ip link set far up
  ip route add default dev near
  exec "$@"`;
const CONFIG = {
  hls: false,
  api: true,
  apiAddress: '127.0.0.1:9997',
  rtmpAddress: '127.0.0.1:1935',
  rtspAddress: '127.0.0.1:8554',
  rtspTransports: ['tcp'],
  srtAddress: '127.0.0.1:8890',
  webrtcAddress: '127.0.0.1:8889',
  webrtcLocalUDPAddress: '10.0.0.1:8189',
  paths: { all_others: {} },
};

export const NO_MEDIAMTX = 'needs mediamtx on PATH or in PONG_MEDIAMTX';

let scratch;

export function hasMediaMtx() {
  return spawnSync(MEDIAMTX, ['--version']).status === 0;
}

/** A path in a folder that goes when the tests end. */
export function scratchPath(name) {
  if (!scratch) {
    scratch = mkdtempSync(path.join(tmpdir(), 'pong-stream-'));
    process.on('exit', () => rmSync(scratch, { recursive: true }));
  }
  return path.join(scratch, name);
}

function inNamespace(command, options) {
  return spawnSync('unshare', [...UNSHARE, 'sh', '-ec', NETWORK, 'sh', ...command], options).status;
}

/**
 * WebRTC needs an interface other than loopback, so this runs the test file again in a network
 * namespace of its own, and calls `declareTests` there. It reaches nothing else, and every port is
 * free.
 */
export function withMediaMtx(declareTests) {
  if (process.env.PONG_IN_NAMESPACE) {
    declareTests();
  } else if (inNamespace([MEDIAMTX, '--version']) === 0) {
    process.exitCode = inNamespace([process.execPath, ...process.execArgv, process.argv[1]], {
      env: { ...process.env, PONG_IN_NAMESPACE: '1' },
      stdio: 'inherit',
    }) ?? 1;
  } else {
    test('every test', { skip: `${NO_MEDIAMTX}, and a network namespace` });
  }
}

/** A streaming server on its usual ports, by default. After stop(), which kills it, start() brings it back. */
export class MediaMtx {
  /** The running process. */
  program;
  #config;

  constructor(config = {}) {
    this.#config = { ...CONFIG, ...config };
  }

  get faults() {
    return this.program.faults;
  }

  async start() {
    writeFileSync(scratchPath('mediamtx.yml'), JSON.stringify(this.#config));
    this.program = new Program(MEDIAMTX, [scratchPath('mediamtx.yml')]);
    await this.program.printed(/(\[API\])/);
  }

  stop() {
    return this.program.stop();
  }

  /** How many bytes have been published to a path, or 0 if it is not on the air. */
  async bytesReceived(name) {
    const state = await (await fetch(`http://${this.#config.apiAddress}/v3/paths/get/${name}`)).json();

    return state.ready ? state.bytesReceived : 0;
  }

  /** Waits until a path is on the air, and more of it comes. */
  async awaitFlow(name) {
    const before = await until(`${name} on the air`, () => this.bytesReceived(name));

    await until(`more of ${name}`, async () => (await this.bytesReceived(name)) > before);
  }
}
