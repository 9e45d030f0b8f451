// The room: its link, its code, and who may come in.

import { find, onClick } from './dom.js';
import { notify } from './operator-notices.js';

/** @typedef {import('./operator-protocol.js').Send} Send */

/** @param {HTMLInputElement} field */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP on a LAN there is no clipboard API.
    field.select();
    return document.execCommand('copy');
  }
}

/**
 * @param {string} selector
 * @param {string} type The message that it sends.
 * @param {Send} send
 */
function wireSwitch(selector, type, send) {
  const input = find(selector, HTMLInputElement);

  input.addEventListener('change', () => send({ type, on: input.checked }));
  return input;
}

/** @param {Send} send */
function wireNewCode(send) {
  const dialog = find('#confirm-code', HTMLDialogElement);

  onClick('#new-code', () => dialog.showModal());
  onClick('#keep-code', () => dialog.close());
  onClick('#change-code', () => {
    dialog.close();
    send({ type: 'new_code' });
  });
}

/**
 * @param {Send} send
 * @returns {import('./operator-protocol.js').View}
 */
export function createRoomView(send) {
  const joinUrl = find('#join-url', HTMLInputElement);
  const lock = wireSwitch('#lock', 'lock', send);
  const typedNames = wireSwitch('#typed-names', 'typed_names', send);

  onClick('#copy', async () => {
    if (await copy(joinUrl)) notify('done', 'Link copied');
    else notify('error', 'This browser will not copy. The link is selected for you.');
  });
  wireNewCode(send);

  return (room, panel) => {
    joinUrl.value = panel.join_url;
    lock.checked = room.locked;
    typedNames.checked = room.typed_names;
  };
}
