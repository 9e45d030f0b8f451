// The cabinet's blips.

import { remembered } from './storage.js';

/** Each is a run of notes, in hertz. */
const TUNES = {
  serve: [660],
  wall: [247],
  hit: [494],
  point: [330, 220],
  shot: [147, 98],
  bagged: [988, 1319],
  empty: [73],
  start: [660, 880],
  turn: [523, 784, 1047],
  won: [523, 659, 784, 1047, 784, 1047],
  lost: [392, 330, 262, 196],
};
const NOTE_SECONDS = 0.09;
const VOLUME = 0.08;

/** @typedef {keyof TUNES} Cue */

/**
 * @param {AudioContext} audio
 * @param {number} frequency
 * @param {number} start
 */
function playNote(audio, frequency, start) {
  const tone = new OscillatorNode(audio, { type: 'square', frequency });
  const envelope = new GainNode(audio, { gain: VOLUME });

  envelope.gain.setTargetAtTime(0, start + NOTE_SECONDS / 2, NOTE_SECONDS / 8);
  tone.connect(envelope).connect(audio.destination);
  tone.start(start);
  tone.stop(start + NOTE_SECONDS);
}

export function createSound() {
  const muted = remembered('muted');
  /** @type {AudioContext | undefined} */
  let audio;

  // Browsers let sound start only from a gesture, and phones suspend it when they sleep.
  for (const gesture of ['pointerup', 'keydown']) {
    addEventListener(gesture, () => (audio ??= new AudioContext()).resume().catch(() => {}));
  }
  return {
    get on() {
      return muted.get() === null;
    },

    toggle() {
      muted.set(this.on ? 'yes' : null);
    },

    /** @param {Cue} cue */
    play(cue) {
      if (!this.on || audio?.state !== 'running') return;
      for (const [i, frequency] of TUNES[cue].entries())
        playNote(audio, frequency, audio.currentTime + i * NOTE_SECONDS);
    },
  };
}
