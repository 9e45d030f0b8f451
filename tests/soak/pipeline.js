import path from 'node:path';
import { createInterface } from 'node:readline';

import { Service } from '../web/support/pongcast.js';
import { buildDir } from '../web/support/program.js';
import { until } from '../web/support/until.js';

/** Each round ends on these caps, so that memory is always measured at one size. */
export const HOME_CAPS = { format: 'I420', width: 320, height: 180 };

/** A running driver.c. Give it one command at a time. */
export class Pipeline extends Service {
  url;
  /** How often it has left PLAYING. Each time may flush the frame that is on its way. */
  interruptions = 0;
  #answers;

  /** `detectors` come before the upload, each followed by '!'. */
  constructor(overlay, detectors = []) {
    super([
      path.join(buildDir, 'tests/soak/driver'),
      ...[...detectors, 'glupload', '!', overlay, 'name=overlay', 'port=0', '!', 'gldownload', '!', 'video/x-raw'],
    ]);
  }

  async start() {
    super.start();
    this.#answers = createInterface(this.program.sideChannel.on('error', () => {}))[Symbol.asyncIterator]();
    await this.#sendCaps(HOME_CAPS);
    await this.play();
    this.url = `ws://127.0.0.1:${(await this.#ask('count')).port}`;
  }

  async #ask(command) {
    this.program.sideChannel.write(`${command}\n`);

    const { value, done } = await this.#answers.next();

    if (done) throw new Error(`the driver ended at '${command}':\n${this.program.output}`);
    return JSON.parse(value);
  }

  #sendCaps({ format, width, height }) {
    return this.#ask(`caps video/x-raw,format=${format},width=${width},height=${height},pixel-aspect-ratio=1/1`);
  }

  #settle() {
    return until('frames to flow', async () => (await this.#ask('count')).settled);
  }

  async play() {
    await this.#ask('state PLAYING');
    await this.#settle();
  }

  async interrupt(state) {
    this.interruptions++;
    await this.#ask(`state ${state}`);
  }

  async setCaps(caps) {
    await this.#sendCaps(caps);
    await this.#settle();
  }

  /** Ends the video. */
  async countFrames() {
    await this.interrupt('READY');

    const counts = await this.#ask('count');

    return { ...counts, lost: Math.max(counts.in - counts.out - this.interruptions, 0) };
  }
}
