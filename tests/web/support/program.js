import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

import { until } from './until.js';

export const buildDir = path.resolve(
  process.env.PONG_BUILD_DIR ?? fileURLToPath(new URL('../../../build', import.meta.url)),
);
const running = new Set();

export const pongctlPath = path.join(buildDir, 'tools/pongctl/pongctl');
export const programEnv = {
  GST_REGISTRY: path.join(buildDir, 'web-registry.bin'),
  ...process.env,
  GST_PLUGIN_PATH: path.join(buildDir, 'gst'),
  LC_ALL: 'C.UTF-8',
  PONG_TOKEN: undefined,
};

process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));
// Left to itself, Node dies of a signal without an 'exit' event.
for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

/** A child process that never outlives the tests. */
export class Program {
  /** All that it has printed so far, on either stream. */
  output = '';
  /** Holds a line if it ended without being told to. */
  faults = [];
  #child;
  #ended;
  #stopping = false;

  constructor(command, args) {
    this.#child = spawn(command, args, {
      env: programEnv,
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    });
    running.add(this.#child);
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => (this.output += text));
    }
    this.#ended = once(this.#child, 'exit')
      .then(([status, signal]) => signal ?? `status ${status}`, String)
      .then((cause) => {
        running.delete(this.#child);
        if (!this.#stopping) this.faults.push(`${command} ended (${cause}):\n${this.output}`);
      });
  }

  get pid() {
    return this.#child.pid;
  }

  /** Its descriptor 3, which carries bytes both ways. */
  get sideChannel() {
    return this.#child.stdio[3];
  }

  /** Waits until the output matches, and returns the pattern's first group. */
  async printed(pattern) {
    const match = await until(`output like ${pattern}`, () => {
      if (this.faults.length > 0) throw new Error('the program has ended');
      return pattern.exec(this.output);
    }).catch((error) => {
      throw new Error(`${error.message}; it printed:\n${this.output}`);
    });

    return match[1];
  }

  /** Sends a signal that it is to survive. */
  signal(name) {
    this.#child.kill(name);
  }

  async stop(signal = 'SIGKILL') {
    this.#stopping = true;
    this.#child.kill(signal);
    await this.#ended;
    this.sideChannel.destroy();
  }
}
