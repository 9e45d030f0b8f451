// Pong's page for players: joins the parts together.

import { announce, liveVideo, run, send, sound } from './cabinet.js';
import { createPongScenery } from './pong-scenery.js';
import { chooseScreen } from './pong-screens.js';
import { showMatch, showPosition } from './pong-view.js';
import { createPreview } from './preview.js';
import { Seat } from './seat.js';
import { gamepadPush } from './steer-gamepad.js';
import { watchKeys } from './steer-keys.js';
import { steerByDrag, steerByMouse } from './steer-pointer.js';
import { steerByTilt } from './steer-tilt.js';
import { part, showAside, showNoPreview, showSwitch } from './view.js';

// Heights a second at a full push of a key or stick.
const PUSH_SPEED = 1.4;
const LONGEST_PUSH_SECONDS = 0.1;

let lastFrameTime = 0;

const seat = new Seat(send);
const keyPush = watchKeys(() => seat.isHeld);
const preview = createPreview(/** @type {HTMLCanvasElement} */ (part('preview')),
  createPongScenery(predict, liveVideo), showNoPreview);

/** @param {number} now */
function predict(now) {
  const seconds = now - lastFrameTime;

  lastFrameTime = now;
  if (!seat.isHeld) return {};
  seat.nudge((keyPush() || gamepadPush()) * PUSH_SPEED * Math.min(seconds, LONGEST_PUSH_SECONDS));

  const overrides = seat.advance(seconds);

  showPosition(seat.position);
  return overrides;
}

/** @param {import('./protocol.js').Frame} frame */
function announceEvents({ events, uniforms }) {
  const ballSide = Number(uniforms.manual_ball_x) < 0.5 ? 0 : 1;

  for (const event of events) {
    if (seat.isHeld && (event !== 'hit' || ballSide === seat.side)) announce(event);
    else sound.play(event);
  }
}

function wireSteering() {
  const toggleTilt = steerByTilt(seat, (on, why) => {
    showSwitch('tilt', on);
    showAside(why ?? '');
  });

  steerByDrag(seat, part('cabinet'));
  steerByMouse(seat, part('bezel'), part('preview'));
  steerByMouse(seat, part('pad'), part('slot'));
  part('tilt').addEventListener('click', toggleTilt);
}

wireSteering();
run({
  chooseScreen,
  show(situation, screen) {
    if (situation.link?.state !== 'open') seat.vacate();
    showMatch(situation, screen);
  },
  /** @param {import('./protocol.js').HostMessage} message */
  take(message) {
    preview.take(message);
    seat.take(message);
    if (message.type === 'frame') announceEvents(message);
  },
});
