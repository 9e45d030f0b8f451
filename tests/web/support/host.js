import { Program, pongctlPath } from './program.js';

/** A running `pongctl host`. */
export class Host {
  playersUrl;
  operatorUrl;
  /** The running process. */
  program;
  #args;

  constructor(overlays, options) {
    const overlayOptions = overlays.flatMap((overlay) => ['--overlay', overlay.url]);

    this.#args = ['host', '--port', '0', ...overlayOptions, ...options];
  }

  /** The code that it started with. */
  get roomCode() {
    return new URL(this.playersUrl).hash.slice(1);
  }

  get secret() {
    return new URL(this.operatorUrl).hash.slice(1);
  }

  get output() {
    return this.program.output;
  }

  get faults() {
    return this.program.faults;
  }

  socketUrl(token) {
    return new URL(`socket?token=${token}`, this.playersUrl).href.replace(/^http/, 'ws');
  }

  async start() {
    this.program = new Program(pongctlPath, this.#args);
    this.playersUrl = await this.program.printed(/^Players: +(\S+)\n/m);
    this.operatorUrl = await this.program.printed(/^Operator: +(\S+)\n/m);
  }

  stop(signal) {
    return this.program.stop(signal);
  }
}
