import { once } from 'node:events';

import WebSocket from 'ws';

import { until } from './until.js';

const STEER_REPEAT_MS = 250;

/** A scripted client of the host, with no browser. */
export class Client {
  /** The newest message of each type, as in `latest.room.phase`. */
  latest = {};
  /** The first message of each type. */
  first = {};
  /** Null while the connection lasts. */
  closeCode = null;
  /** For what no page would do. */
  socket;
  #target = 0.5;
  #repeater;

  /** `options` are those of ws, such as `ca`. */
  constructor(url, options) {
    this.socket = new WebSocket(url, options);
    this.socket.on('close', (code) => (this.closeCode = code));
    this.socket.on('message', (text) => {
      const message = JSON.parse(text);

      this.first[message.type] ??= message;
      this.latest[message.type] = message;
    });
  }

  async start() {
    await once(this.socket, 'open');
  }

  send(message) {
    this.socket.send(JSON.stringify(message));
  }

  /** Waits until the newest message of a type passes the check, and returns it. */
  sees(type, check = () => true) {
    return until(`a '${type}' message with ${check}`, () => {
      const message = this.latest[type];

      return message && check(message) && message;
    });
  }

  /** Joins, and from then on repeats its target as a page does. Returns the `you` message. */
  join(name) {
    this.send({ type: 'join', name });
    this.#repeater ??= setInterval(() => this.#repeatTarget(), STEER_REPEAT_MS);
    return this.sees('you', (you) => you.status !== 'watching');
  }

  steer(y) {
    this.#target = y;
    this.#repeatTarget();
  }

  #repeatTarget() {
    if (['playing', 'team'].includes(this.latest.you?.status)) {
      this.send({ type: 'steer', y: this.#target });
    }
  }

  /** Drops the connection without a goodbye. */
  stop() {
    clearInterval(this.#repeater);
    this.socket.terminate();
  }
}
