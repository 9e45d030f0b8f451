// Duck Hunt's part of the preview. Frames are shown as they came, so that a duck is exactly where
// the host's hit test has it at that frame's time, and its flight is written nowhere else.

import { marsh } from './artwork.js';
import { fetchFile } from './painter.js';

/**
 * @param {import('./protocol.js').Welcome} welcome
 * @param {object} [options]
 * @param {import('./protocol.js').Uniforms} [options.overrides] They replace the host's.
 * @param {(time: number) => void} [options.onShown] Told the host's time of each picture.
 * @returns {import('./preview.js').Scenery}
 */
export function createDuckScenery({ sheet: size }, { overrides, onShown } = {}) {
  /** @type {ImageData} */
  let sheet;
  /** @type {import('./gun-protocol.js').Frame | null} */
  let unshown = null;

  return {
    shader: 'duck.vert',
    backdrop: marsh(),
    filter: 'NEAREST',
    async load() {
      const bytes = await (await fetchFile('sheet.rgba')).arrayBuffer();

      sheet = new ImageData(new Uint8ClampedArray(bytes), size?.width ?? 0, size?.height);
    },
    follow: (frame) => (unshown = frame),
    sceneAt(look) {
      if (!unshown) return null;

      const { t, uniforms } = unshown;

      unshown = null;
      onShown?.(t);
      return { ...look, ...uniforms, ...overrides };
    },
    picture: () => ({ edition: sheet, draw: () => sheet }),
  };
}
