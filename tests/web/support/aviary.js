import { once } from 'node:events';

import WebSocket, { WebSocketServer } from 'ws';

/** Stands between a host and its overlay, and reports birds as a detector upstream would. */
export class Aviary {
  url;
  /** The newest `picture` message that the host has sent for each slot. */
  pictures = [];
  #overlay;
  #server;
  #birds = 0;

  constructor(overlay) {
    this.#overlay = overlay;
  }

  async start() {
    this.#server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    this.#server.on('connection', (near) => this.#carry(near, new WebSocket(this.#overlay.url)));
    await once(this.#server, 'listening');
    this.url = `ws://127.0.0.1:${this.#server.address().port}`;
  }

  #carry(near, far) {
    const opened = once(far, 'open').catch(() => near.terminate());

    far.on('message', (text) => near.send(String(text)));
    near.on('close', () => far.terminate());
    for (const socket of [near, far]) socket.on('error', () => near.terminate());
    near.on('message', async (text) => {
      const message = JSON.parse(text);

      if (message.type === 'picture') this.pictures[message.slot] = message;
      await opened;
      far.send(String(text));
    });
  }

  /** A new bird, which releases a duck. */
  show(x, y) {
    const regions = [{ label: 'bird', id: ++this.#birds, x, y, w: 0.06, h: 0.1, confidence: 0.9 }];

    for (const host of this.#server.clients) host.send(JSON.stringify({ type: 'regions', time: 0, regions }));
  }

  stop() {
    for (const host of this.#server.clients) host.terminate();
    this.#server.close();
  }
}
