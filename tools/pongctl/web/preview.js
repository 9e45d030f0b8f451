// The live picture of the game, on a canvas whose width CSS decides.

import { createPainter, fetchSources } from './painter.js';

/** @typedef {import('./protocol.js').Look} Look */
/** @typedef {import('./protocol.js').Uniforms} Uniforms */

/**
 * What a game adds to the preview. Times are in seconds.
 * @typedef {object} Scenery
 * @property {string} shader
 * @property {HTMLCanvasElement} backdrop Stands in for the video.
 * @property {'LINEAR' | 'NEAREST'} filter
 * @property {() => Promise<void>} [load] Fetches what `picture` needs.
 * @property {(frame: any, now: number) => void} follow
 * @property {(look: Uniforms, now: number) => Uniforms | null} sceneAt Null paints nothing.
 * @property {() => { edition: unknown, draw: () => TexImageSource }} picture What the pieces show.
 *   It is drawn again when its edition changes.
 */

// Finer pixels cost battery, and show nothing more.
const MAX_PIXEL_RATIO = 2;
const REFETCH_MS = 2000;
/** @type {WebGLContextAttributes} */
const CONTEXT_OPTIONS = { alpha: false, antialias: false, depth: false };

/**
 * @param {Scenery} scenery
 * @returns {ReturnType<typeof fetchSources>}
 */
async function fetchSourcesPatiently(scenery) {
  try {
    return (await Promise.all([fetchSources(scenery.shader), scenery.load?.()]))[0];
  } catch {
    await new Promise((resolve) => setTimeout(resolve, REFETCH_MS));
    return fetchSourcesPatiently(scenery);
  }
}

/**
 * Returns a function that gives the canvas as many pixels as it covers. Resizing wipes a canvas,
 * so that has to wait until just before painting.
 * @param {HTMLCanvasElement} canvas
 */
function followSize(canvas) {
  let box = { width: canvas.clientWidth, height: canvas.clientHeight };

  new ResizeObserver(([entry]) => (box = entry.contentRect)).observe(canvas);
  return () => {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const width = Math.max(Math.round(box.width * ratio), 1);
    const height = Math.max(Math.round(box.height * ratio), 1);

    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  };
}

/**
 * Hands over a painter whenever there is a new one, and null while the context is lost.
 * @param {HTMLCanvasElement} canvas
 * @param {Scenery} scenery
 * @param {(painter: ReturnType<typeof createPainter> | null) => void} onPainter
 * @param {(error: unknown) => void} onFailure
 */
async function supplyPainters(canvas, scenery, onPainter, onFailure) {
  const sources = await fetchSourcesPatiently(scenery);
  const gl = canvas.getContext('webgl', CONTEXT_OPTIONS);

  function build() {
    try {
      if (!gl) throw new Error('WebGL is not available');
      onPainter(createPainter(gl, sources, scenery));
    } catch (error) {
      if (!gl?.isContextLost()) onFailure(error);
    }
  }

  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault(); // or the browser never restores it
    onPainter(null);
  });
  canvas.addEventListener('webglcontextrestored', build);
  build();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scenery} scenery
 * @param {(error: unknown) => void} onFailure Called if this browser cannot draw it.
 */
export function createPreview(canvas, scenery, onFailure) {
  const fitCanvas = followSize(canvas);
  /** @type {ReturnType<typeof createPainter> | null} */
  let painter = null;
  /** @type {Look | null} */
  let look = null;
  /** @type {unknown} The edition of the picture that the painter has. */
  let painted;

  function refreshPicture() {
    const { edition, draw } = scenery.picture();

    if (edition !== painted) painter?.fillPieces(draw());
    painted = edition;
  }

  function animate() {
    const scene = look && scenery.sceneAt(look.uniforms, performance.now() / 1000);

    requestAnimationFrame(animate);
    if (!painter || !look || !scene) return;
    fitCanvas();
    refreshPicture();
    painter.paint(look, scene);
  }

  supplyPainters(canvas, scenery, (fresh) => {
    painter = fresh;
    painted = undefined;
  }, onFailure);
  requestAnimationFrame(animate);

  return {
    /** @param {{ type: string }} message Any but `look` and `frame` is ignored. */
    take(message) {
      if (message.type === 'look') {
        look = /** @type {Look} */ (message);
        canvas.style.aspectRatio = String(look.uniforms.u_aspect);
      } else if (message.type === 'frame') {
        scenery.follow(message, performance.now() / 1000);
      }
    },
  };
}
