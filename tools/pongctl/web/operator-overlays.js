// How each overlay is doing.

import { find, keyedList, setText, stamp } from './dom.js';

/** @typedef {import('./operator-protocol.js').Overlay} Overlay */

/** @param {Overlay} overlay */
function describe({ connected, error, video, fps }) {
  if (!connected) return error ?? 'Waiting for it to answer';
  if (!video) return 'No video yet';
  return `${video.width} × ${video.height} · ${fps === null ? '–' : Math.round(fps)} fps`;
}

function createRow() {
  const element = stamp('#overlay-template');

  /** @param {Overlay} overlay */
  function show(overlay) {
    find('.lamp', HTMLElement, element).dataset.state = overlay.connected ? 'open' : 'closed';
    setText('.lamp', overlay.connected ? 'Connected' : 'Not connected', element);
    setText('.url', overlay.url, element);
    setText('.detail', describe(overlay), element);
  }

  return { element, show };
}

/** @returns {import('./operator-protocol.js').View} */
export function createOverlaysView() {
  const showOverlays = keyedList(find('#overlays', HTMLElement), (_, index) => index, createRow);

  return (_room, panel) => showOverlays(panel.overlays);
}
