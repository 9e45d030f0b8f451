// The operator's panel: joins the connection to the parts of the page.

import { CLOSE, connect } from './connection.js';
import { find } from './operator-dom.js';
import { showConnection, showDesk, showRefusal } from './operator-gate.js';
import { createMatchView } from './operator-match.js';
import { createMembersView } from './operator-members.js';
import { notify } from './operator-notices.js';
import { createOverlaysView } from './operator-overlays.js';
import { createRoomView } from './operator-room.js';
import { currentSecret } from './operator-secret.js';
import { createStyleView } from './operator-style.js';
import { createPreview } from './preview.js';

/** @typedef {import('./protocol.js').Room} Room */
/** @typedef {import('./operator-protocol.js').Panel} Panel */

/** @type {ReturnType<typeof connect> | undefined} */
let connection;
/** @type {{ room?: Room, panel?: Panel }} */
let latest = {};

/** @type {import('./operator-protocol.js').Send} */
const send = (message) => connection?.send(message);
const views = [
  createMatchView(send),
  createRoomView(send),
  createMembersView(send),
  createOverlaysView(),
];
const showStyle = createStyleView(send);
const preview = createPreview(find('#preview', HTMLCanvasElement), {
  onFailure: () => (find('#no-preview', HTMLElement).hidden = false),
});

function refresh() {
  const { room, panel } = latest;

  if (!room || !panel) return;
  for (const show of views) show(room, panel);
  showDesk();
}

/** @param {import('./protocol.js').Welcome} welcome */
function checkRole({ role }) {
  if (role === 'operator') return;
  connection?.close();
  showRefusal('player');
}

/** @param {import('./operator-protocol.js').OperatorMessage} message */
function onMessage(message) {
  switch (message.type) {
    case 'welcome':
      latest = {};
      return checkRole(message);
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
      return preview.take(message);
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
