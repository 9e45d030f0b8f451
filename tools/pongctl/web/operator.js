// The operator's panel: joins the connection to the parts of the page.

import { CLOSE, connect } from './connection.js';
import { find, setText } from './dom.js';
import { createDuckScenery } from './duck-scenery.js';
import { showConnection, showDesk, showRefusal } from './operator-gate.js';
import { createGunRole, createHuntView } from './operator-hunt.js';
import { createMatchView, createSeatRole } from './operator-match.js';
import { createMembersView } from './operator-members.js';
import { notify } from './operator-notices.js';
import { createOverlaysView } from './operator-overlays.js';
import { createRoomView } from './operator-room.js';
import { currentSecret } from './operator-secret.js';
import { createSettingsView } from './operator-settings.js';
import { createStyleView } from './operator-style.js';
import { createPongScenery } from './pong-scenery.js';
import { createPreview } from './preview.js';

/** @typedef {import('./protocol.js').AnyRoom} Room */
/** @typedef {import('./protocol.js').Welcome} Welcome */
/** @typedef {import('./operator-protocol.js').View} View */
/** @typedef {import('./operator-protocol.js').Panel} Panel */

/** @type {ReturnType<typeof connect> | undefined} */
let connection;
/** @type {{ room?: Room, panel?: Panel }} */
let latest = {};
/** @type {ReturnType<typeof setUpGame> | undefined} */
let game;

/** @type {import('./operator-protocol.js').Send} */
const send = (message) => connection?.send(message);
const sharedViews = [createRoomView(send), createOverlaysView()];
const showStyle = createStyleView(send);

/** @param {Welcome} welcome */
function setUpGame(welcome) {
  const { title, scenery, views } = welcome.game === 'ducks'
    ? {
      title: 'Duck Hunt',
      scenery: createDuckScenery(welcome),
      views: [createHuntView(send), createSettingsView(send, welcome), createMembersView(send, createGunRole)],
    }
    : {
      title: 'Pong',
      scenery: createPongScenery(),
      views: [createMatchView(send), createMembersView(send, createSeatRole)],
    };
  const preview = createPreview(find('#preview', HTMLCanvasElement), scenery,
    () => (find('#no-preview', HTMLElement).hidden = false));

  document.title = `${title} operator`;
  setText('#game', title);
  return { name: welcome.game, preview, views: /** @type {View[]} */ ([...views, ...sharedViews]) };
}

function refresh() {
  const { room, panel } = latest;

  if (!game || !room || !panel) return;
  for (const show of game.views) show(room, panel);
  showDesk();
}

/** @param {Welcome} welcome */
function greet(welcome) {
  if (welcome.role !== 'operator') {
    connection?.close();
    return showRefusal('player');
  }
  game ??= setUpGame(welcome);
  // The host has come back with another game.
  if (game.name !== welcome.game) location.reload();
}

/** @param {import('./operator-protocol.js').OperatorMessage} message */
function onMessage(message) {
  switch (message.type) {
    case 'welcome':
      latest = {};
      return greet(message);
    case 'room':
    case 'panel':
      latest = { ...latest, [message.type]: message };
      return refresh();
    case 'style':
      return showStyle(message);
    case 'error':
      notify('error', message.reason);
      // This puts back the switch or menu whose change was refused.
      return refresh();
    default:
      return game?.preview.take(message);
  }
}

/** @param {import('./connection.js').ConnectionState} state */
function onState(state) {
  if (state.code === CLOSE.WRONG_TOKEN) showRefusal('wrong');
  else showConnection(state);
}

function enter() {
  connection?.close();
  if (currentSecret()) connection = connect({ token: currentSecret, onMessage, onState });
  else showRefusal('missing');
}

addEventListener('hashchange', enter);
enter();
