import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

import { Picture } from './picture.js';
import { Program, pongctlPath, programEnv } from './program.js';

// One may wait in each of the pipe, the sink and the queue, and one be in the making.
const STALE_FRAMES = 4;

/** A live pipeline with an overlay in it. After stop(), start() brings it back on its port. */
export class Overlay {
  port = 0;
  #options;
  #program;
  #frames;

  /** `source` holds properties of videotestsrc, and `properties` those of `element`. */
  constructor({ element = 'pongoverlay', width = 640, height = 360, fps = 30, source = [], properties = [] } = {}) {
    this.#options = { element, width, height, fps, source, properties };
  }

  get url() {
    return `ws://127.0.0.1:${this.port}`;
  }

  get faults() {
    return this.#program.faults;
  }

  async start() {
    const { element, width, height, fps, source, properties } = this.#options;

    // The queue drops what nobody reads, so frames reach Node only when grab() wants one.
    this.#program = new Program('gst-launch-1.0', [
      ...['-v', 'videotestsrc', 'is-live=true', ...source],
      ...['!', `video/x-raw,format=RGBA,width=${width},height=${height},framerate=${fps}/1`],
      ...['!', 'glupload', '!', element, `port=${this.port}`, ...properties],
      ...['!', 'gldownload', '!', 'video/x-raw,format=RGBA'],
      ...['!', 'queue', 'leaky=downstream', 'max-size-buffers=1'],
      ...['!', 'fdsink', 'fd=3', 'sync=false'],
    ]);
    this.port = Number(await this.#program.printed(/current-port = ([1-9]\d*)\n/));
    this.#frames = splitFrames(this.#program.sideChannel, 4 * width * height);
    await this.#frames.next();
  }

  stop() {
    return this.#program.stop();
  }

  /** A Picture that the element drew after this call. */
  async grab() {
    for (let i = 0; i < STALE_FRAMES; i++) await this.#frames.next();
    const { value, done } = await this.#frames.next();

    if (done) throw new Error('the pipeline has ended');
    return new Picture(this.#options.width, this.#options.height, value);
  }

  /** What `pongctl get` prints for one parameter. */
  get(name) {
    return this.pongctl('get', name);
  }

  /** `pongctl set`, as in set({ ball_radius: 0.1, court_color: '#102850' }). */
  set(params) {
    return this.pongctl('set', ...Object.entries(params).map((pair) => pair.join('=')));
  }

  /** Runs any command of pongctl against this overlay, and returns what it printed. */
  async pongctl(command, ...args) {
    const argv = [command, '--overlay', this.url, ...args];
    const { stdout } = await promisify(execFile)(pongctlPath, argv, { env: programEnv });

    return stdout.trimEnd();
  }
}

async function* splitFrames(stream, frameSize) {
  let chunks = [];
  let size = 0;

  for await (const chunk of stream) {
    chunks.push(chunk);
    for (size += chunk.length; size >= frameSize; size -= frameSize) {
      const bytes = Buffer.concat(chunks);

      chunks = [bytes.subarray(frameSize)];
      yield bytes.subarray(0, frameSize);
    }
  }
}
