// The players' page: joins the parts together.

import { CLOSE, connect } from './connection.js';
import { createPreview } from './preview.js';
import { chooseScreen } from './screens.js';
import { Seat } from './seat.js';
import { createSound } from './sound.js';
import { gamepadPush } from './steer-gamepad.js';
import { watchKeys } from './steer-keys.js';
import { steerByDrag, steerByMouse } from './steer-pointer.js';
import { steerByTilt } from './steer-tilt.js';
import { remembered } from './storage.js';
import { vibrate } from './vibration.js';
import * as view from './view.js';
import { createWakeLock } from './wake-lock.js';
import { createWatcher } from './whep.js';

/** @typedef {import('./sound.js').Cue} Cue */

// Heights a second at a full push of a key or stick.
const PUSH_SPEED = 1.4;
const LONGEST_PUSH_SECONDS = 0.1;

const { part } = view;
const video = /** @type {HTMLVideoElement} */ (part('video'));
const roomCode = location.hash.slice(1);
const memberKey = remembered('key');

/** @type {import('./screens.js').Situation} */
const situation = { link: null, welcome: null, room: null, you: null };
/** @type {ReturnType<typeof connect> | null} */
let connection = null;
let screen = chooseScreen(situation);
let streamIsLive = false;
let lastFrameTime = 0;

const seat = new Seat(send);
const sound = createSound();
const keepAwake = createWakeLock();
const keyPush = watchKeys(() => seat.isHeld);
const watcher = createWatcher(video, (live) => view.showStreamState((streamIsLive = live)));
const preview = createPreview(/** @type {HTMLCanvasElement} */ (part('preview')), {
  predict,
  video: () => (streamIsLive ? video : null),
  onFailure(error) {
    console.warn(error);
    part('no-webgl').hidden = false;
  },
});

/** @param {import('./protocol.js').PlayerMessage} message */
function send(message) {
  connection?.send(message);
}

/** @param {number} now */
function predict(now) {
  const seconds = now - lastFrameTime;

  lastFrameTime = now;
  if (!seat.isHeld) return {};
  seat.nudge((keyPush() || gamepadPush()) * PUSH_SPEED * Math.min(seconds, LONGEST_PUSH_SECONDS));

  const overrides = seat.advance(seconds);

  view.showPosition(seat.position);
  return overrides;
}

/** @param {Cue} cue */
function announce(cue) {
  sound.play(cue);
  vibrate(cue);
}

/** @param {import('./protocol.js').Frame} frame */
function announceEvents({ events, uniforms }) {
  const ballSide = Number(uniforms.manual_ball_x) < 0.5 ? 0 : 1;

  for (const event of events) {
    if (seat.isHeld && (event !== 'hit' || ballSide === situation.you?.side)) announce(event);
    else sound.play(event);
  }
}

function refresh() {
  const before = screen;
  const ended = situation.link?.state === 'closed';
  const watchUrl = (!ended && situation.welcome?.watch_url) || null;

  screen = chooseScreen(situation);
  view.show(situation, screen);
  keepAwake(!ended && Boolean(situation.you?.key));
  part('stream').hidden = !watchUrl;
  watcher.watch(watchUrl);

  if (screen.name === before.name) return;
  if (screen.name === 'won' || screen.name === 'lost') announce(screen.name);
  else if (screen.control === 'pad' && before.control !== 'pad') announce('turn');
}

/** @param {import('./protocol.js').HostMessage} message */
function onMessage(message) {
  preview.take(message);
  seat.take(message);
  switch (message.type) {
    case 'frame':
      return announceEvents(message);
    case 'look':
      return view.showAspect(Number(message.uniforms.u_aspect));
    case 'error':
      return view.showAside(`Sorry: ${message.reason}.`);
    case 'you':
      memberKey.set(message.key);
  }
  Object.assign(situation, { [message.type]: message });
  refresh();
}

/** @param {import('./connection.js').ConnectionState} link */
function onState(link) {
  situation.link = link;
  if (link.state === 'open') situation.you = situation.room = null;
  if (link.code === CLOSE.REMOVED) memberKey.set(null);
  seat.vacate();
  refresh();
}

/** @param {string} [refused] */
function token(refused) {
  if (refused === memberKey.get()) memberKey.set(null);
  return memberKey.get() ?? roomCode;
}

function wireSteering() {
  const toggleTilt = steerByTilt(seat, (on, why) => {
    view.showSwitch('tilt', on);
    view.showAside(why ?? '');
  });

  steerByDrag(seat, part('cabinet'));
  steerByMouse(seat, part('bezel'), part('preview'));
  steerByMouse(seat, part('pad'), part('slot'));
  part('tilt').addEventListener('click', toggleTilt);
}

function wireButtons() {
  part('join').addEventListener('submit', (event) => {
    const name = /** @type {HTMLInputElement} */ (part('name')).value.trim();

    event.preventDefault();
    send(name ? { type: 'join', name } : { type: 'join' });
  });
  part('leave').addEventListener('click', () => send({ type: 'leave' }));
  part('reclaim').addEventListener('click', () => location.reload());
  part('sound').addEventListener('click', () => {
    sound.toggle();
    view.showSwitch('sound', sound.on);
  });
}

wireSteering();
wireButtons();
view.showSwitch('sound', sound.on);
view.showStreamState(false);
// Scanning a new code may change only the fragment, which loads nothing by itself.
addEventListener('hashchange', () => location.reload());
if (token()) connection = connect({ token, onMessage, onState });
refresh();
