import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';

import { buildDir, pongctlPath, Program, programEnv } from './program.js';
import { PATIENCE_MS } from './until.js';

export const FORMAT = { width: 320, height: 180, fps: 15 };

/** What a program prints on standard output, as bytes. */
export async function run(command, args) {
  const options = { env: programEnv, encoding: 'buffer', maxBuffer: 1 << 28, timeout: PATIENCE_MS };

  return (await promisify(execFile)(command, args, options)).stdout;
}

/** Any program that runs for as long as a test. */
export class Service {
  #command;
  program;

  constructor(command) {
    this.#command = command;
  }

  get faults() {
    return this.program.faults;
  }

  start() {
    this.program = new Program(this.#command[0], this.#command.slice(1));
  }

  stop(signal) {
    return this.program.stop(signal);
  }
}

/** A small broadcast. `wrapper` is a command, such as env, that runs it. */
export class Pongcast extends Service {
  constructor({ input = 'test', to, set = [], options = [], wrapper = [] }) {
    super([
      ...wrapper,
      path.join(buildDir, 'tools/pongcast/pongcast'),
      ...['--size', `${FORMAT.width}x${FORMAT.height}`, '--fps', `${FORMAT.fps}`, '--port', '0'],
      ...['--input', input, ...options],
      ...to.flatMap((target) => ['--to', target]),
      ...set.flatMap((assignment) => ['--set', assignment]),
    ]);
  }

  async start() {
    super.start();
    this.url = await this.program.printed(/control: (\S+)\n/);
  }

  async pongctl(...args) {
    return String(await run(pongctlPath, ['--overlay', this.url, ...args])).trimEnd();
  }
}
