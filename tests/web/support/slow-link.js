import { once } from 'node:events';
import net from 'node:net';

/** A TCP proxy on loopback that holds everything back, each way, by half a round trip. */
export class SlowLink {
  /** The URL that it was given, through the proxy. */
  url;
  #sockets = new Set();
  #server;

  static async open(url, roundTripMs) {
    const link = new SlowLink();
    const target = new URL(url);
    const port = Number(target.port);

    link.#server = net.createServer({ noDelay: true }, (near) => {
      const far = net.connect({ host: '127.0.0.1', port, noDelay: true });

      link.#carry(near, far, roundTripMs / 2);
      link.#carry(far, near, roundTripMs / 2);
    });
    await once(link.#server.listen(0, '127.0.0.1').unref(), 'listening');
    target.port = link.#server.address().port;
    link.url = target.href;
    return link;
  }

  #carry(from, to, delayMs) {
    this.#sockets.add(from.unref());
    from.on('data', (bytes) => setTimeout(() => to.write(bytes), delayMs));
    from.on('close', () => setTimeout(() => to.destroy(), delayMs));
    from.on('error', () => from.destroy());
  }

  /** The connections so far stay open and carry nothing more, as when a phone has slept. */
  hang() {
    for (const socket of this.#sockets) socket.removeAllListeners('data').removeAllListeners('close');
  }
}
