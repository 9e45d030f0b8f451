import assert from 'node:assert/strict';

import { Client } from '../web/support/client.js';

const MOVE_MS = 200;

/** A scripted member of a room. `door` is where Venue says that clients come in. */
export class Player {
  #game;
  #door;
  #dice;
  #client;
  #mover;

  constructor(game, door, dice) {
    this.#game = game;
    this.#door = door;
    this.#dice = dice;
  }

  get faults() {
    const code = this.#client?.closeCode;

    return code ? [`a ${this.#game.name} player was closed with ${code}`] : [];
  }

  async #connect(token) {
    this.#client = new Client(this.#door.urlFor(token), this.#door.tls);
    await this.#client.start();
  }

  #isMember() {
    return this.#client.sees('you', (you) => you.status !== 'watching');
  }

  #play() {
    this.#mover = setInterval(() => {
      const { you, frame } = this.#client.latest;

      if (you.status !== 'playing' || !frame) return;
      for (const move of this.#game.moves(frame, this.#dice)) this.#client.send(move);
    }, MOVE_MS);
  }

  async start() {
    await this.#connect();
    this.#client.send({ type: 'join' });
    await this.#isMember();
    this.#play();
  }

  /** Vanishes for the time of `absence`, and must come back as the same member. */
  async dropOut(absence) {
    const { key, name } = this.#client.latest.you;

    assert.deepEqual(this.faults, []);
    this.stop();
    await absence();
    await this.#connect(key);
    assert.equal((await this.#isMember()).name, name);
    this.#play();
  }

  stop() {
    clearInterval(this.#mover);
    this.#client.stop();
  }
}
