// Clients that misbehave. Each waits for what the docs promise, and fails if something else comes.
//
// A door is { url, tls, maxMessage, places, fullCode }. `tls` is undefined on a plain port.

import assert from 'node:assert/strict';
import net from 'node:net';
import tls from 'node:tls';

import { Client } from '../web/support/client.js';
import { until } from '../web/support/until.js';

/** Requests whose answers fill every buffer between an overlay and a client that does not read. */
const UNREAD_REQUESTS = 5000;
const BURST = 500;

async function withClient(door, misbehave, url = door.url) {
  const client = new Client(url, door.tls);

  await client.start();
  try {
    await misbehave(client);
  } finally {
    client.stop();
  }
}

async function isClosedWith(client, code) {
  assert.equal(await until(`close code ${code}`, () => client.closeCode), code);
}

function provokes(code, misbehave) {
  return (door) => withClient(door, (client) => {
    misbehave(client, door);
    return isClosedWith(client, code);
  });
}

/** A socket that sends these bytes and no more. Without any, it does not even begin TLS. */
export function stall(door, bytes) {
  const address = { host: '127.0.0.1', port: Number(new URL(door.url).port) };
  const socket = door.tls && bytes ? tls.connect({ ...address, ...door.tls }) : net.connect(address);

  if (bytes) socket.write(bytes);
  return socket.on('error', () => {}).resume();
}

function isHungUpOn(socket) {
  return until('a stalled handshake to be dropped', () => socket.destroyed).finally(() => socket.destroy());
}

/** Its own pings are no sign of life, and their failure tells it of the end without reading. */
function neverReads(requests) {
  return (door) => withClient(door, (client) => {
    client.socket.pause();
    for (const request of requests) client.send(request);
    return until('a client that does not read to be dropped', () => {
      client.socket.ping();
      return client.closeCode;
    });
  });
}

function nestsDeeply(door) {
  const depth = Math.floor(door.maxMessage / 2) - 8;

  return withClient(door, async (client) => {
    for (const text of ['['.repeat(door.maxMessage), `{"type":${'['.repeat(depth)}${']'.repeat(depth)}}`]) {
      delete client.latest.error;
      client.socket.send(text);
      await client.sees('error');
    }
    assert.equal(client.closeCode, null);
  });
}

function repeat(count, message) {
  return Array.from({ length: count }, (_, id) => ({ ...message, id }));
}

const AT_ANY_DOOR = {
  'says nothing': (door) => isHungUpOn(stall(door)),
  'never ends its handshake': (door) => isHungUpOn(stall(door, 'GET /socket HTTP/1.1\r\nUpgrade: websocket\r\n')),
  'sends too long a message': provokes(1009, (client, door) => client.socket.send(' '.repeat(door.maxMessage + 1))),
  'sends a binary message': provokes(1003, (client) => client.socket.send(Buffer.from('{}'))),
  'sends bad UTF-8': provokes(1007, (client) => client.socket.send(Buffer.from([0xff]), { binary: false })),
  'nests deeply': nestsDeeply,
};

export const AT_AN_OVERLAY = {
  ...AT_ANY_DOOR,
  'never reads': neverReads([
    { type: 'subscribe', topics: ['params', 'regions'] },
    ...repeat(UNREAD_REQUESTS, { type: 'get' }),
  ]),
  'floods': (door) => withClient(door, (client) => {
    const update = { type: 'pong_shader_partial_update', params: { show_score: true } };

    for (const message of repeat(BURST, update)) client.send(message);
    return client.sees('ack', ({ id }) => id === BURST - 1);
  }),
};

export const AT_A_HOST = {
  ...AT_ANY_DOOR,
  'never reads': neverReads([]),
  'floods': provokes(4004, (client) => repeat(BURST, { type: 'leave' }).forEach((message) => client.send(message))),
  'has the wrong code': (door) => withClient(door, (client) => isClosedWith(client, 4001), door.urlFor('wrong')),
};

/** It shuts everyone else out for a moment, so it must run alone. */
export async function takeEveryPlace(door) {
  const clients = [];

  try {
    while (clients.length <= door.places) {
      clients.push(new Client(door.url, door.tls));
      await clients.at(-1).start();
    }
    await isClosedWith(clients.at(-1), door.fullCode);
  } finally {
    for (const client of clients) client.stop();
  }
  await until('a free place', async () => {
    const client = new Client(door.url, door.tls);

    await client.start();
    await until('a greeting or a refusal', () => client.closeCode ?? client.first.hello ?? client.first.welcome);
    client.stop();
    return client.first.hello ?? client.first.welcome;
  });
}

export function doorOfOverlay(url) {
  return { url, maxMessage: 64 * 1024, places: 64, fullCode: 1013 };
}
