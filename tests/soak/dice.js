import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

/** Seeded chance. Each actor has its own, so that its throws do not depend on who runs first. */
export class Dice {
  #seed;
  #throws = 0;

  constructor(seed) {
    this.#seed = seed;
  }

  fork(name) {
    return new Dice(`${this.#seed}/${name}`);
  }

  between(low, high) {
    const digest = createHash('sha256').update(`${this.#seed}#${this.#throws++}`).digest();

    return low + ((high - low) * digest.readUInt32BE()) / 2 ** 32;
  }

  pick(choices) {
    return choices[Math.floor(this.between(0, choices.length))];
  }

  shuffle(items) {
    const left = [...items];

    return items.map(() => left.splice(Math.floor(this.between(0, left.length)), 1)[0]);
  }

  wait(leastSeconds, mostSeconds) {
    return sleep(1000 * this.between(leastSeconds, mostSeconds));
  }
}
