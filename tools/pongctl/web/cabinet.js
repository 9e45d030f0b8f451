// What every players' page does: holds a place in the room, watches the stream, and works the deck.

import { CLOSE, connect } from './connection.js';
import { createSound } from './sound.js';
import { remembered } from './storage.js';
import { vibrate } from './vibration.js';
import * as view from './view.js';
import { createWakeLock } from './wake-lock.js';
import { createWatcher } from './whep.js';

/** @typedef {import('./screens.js').Screen} Screen */
/** @typedef {import('./screens.js').Situation<any, any>} Situation Each game knows its own. */

/**
 * @typedef {object} Game
 * @property {(situation: Situation) => Screen} chooseScreen
 * @property {(situation: Situation, screen: Screen) => void} show
 * @property {(message: any) => void} take Hears each message first.
 */

const { part } = view;
const video = /** @type {HTMLVideoElement} */ (part('video'));
const roomCode = location.hash.slice(1);
const memberKey = remembered('key');

/** @type {Situation} */
const situation = { link: null, welcome: null, room: null, you: null };
/** @type {ReturnType<typeof connect> | null} */
let connection = null;
/** @type {Game} */
let game;
/** @type {Screen} */
let screen;
let streamIsLive = false;

export const sound = createSound();
const keepAwake = createWakeLock();
const watcher = createWatcher(video, (live) => view.showStreamState((streamIsLive = live)));

/** @param {import('./protocol.js').PlayerMessage | import('./gun-protocol.js').GunMessage} message */
export function send(message) {
  connection?.send(message);
}

/** The stream, while it plays. */
export function liveVideo() {
  return streamIsLive ? video : null;
}

/** @param {import('./sound.js').Cue} cue */
export function announce(cue) {
  sound.play(cue);
  vibrate(cue);
}

export function refresh() {
  const before = screen;
  const ended = situation.link?.state === 'closed';
  const watchUrl = (!ended && situation.welcome?.watch_url) || null;

  screen = game.chooseScreen(situation);
  view.show(situation, screen);
  game.show(situation, screen);
  keepAwake(!ended && Boolean(situation.you?.key));
  part('stream').hidden = !watchUrl;
  watcher.watch(watchUrl);

  if (screen.name === before.name) return;
  if (screen.name === 'won' || screen.name === 'lost') announce(screen.name);
  else if (screen.control === 'pad' && !['pad', 'calibration'].includes(before.control)) announce('turn');
}

/** @param {import('./protocol.js').HostMessage} message */
function onMessage(message) {
  game.take(message);
  if (message.type === 'look') view.showAspect(Number(message.uniforms.u_aspect));
  if (message.type === 'error') view.showAside(`Sorry: ${message.reason}.`);
  if (message.type === 'you') memberKey.set(message.key);
  if (message.type in situation) {
    Object.assign(situation, { [message.type]: message });
    refresh();
  }
}

/** @param {import('./connection.js').ConnectionState} link */
function onState(link) {
  situation.link = link;
  if (link.state === 'open') situation.you = situation.room = null;
  if (link.code === CLOSE.REMOVED) memberKey.set(null);
  refresh();
}

/** @param {string} [refused] */
function token(refused) {
  if (refused === memberKey.get()) memberKey.set(null);
  return memberKey.get() ?? roomCode;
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

/** @param {Game} chosen */
export function run(chosen) {
  game = chosen;
  screen = game.chooseScreen(situation);
  wireButtons();
  view.showSwitch('sound', sound.on);
  view.showStreamState(false);
  // Scanning a new code may change only the fragment, which loads nothing by itself.
  addEventListener('hashchange', () => location.reload());
  if (token()) connection = connect({ token, onMessage, onState });
  refresh();
}
