// The live picture of the game, on a canvas whose width CSS decides.

import { createBallPicture } from './artwork.js';
import { createGlide } from './glide.js';
import { createPainter, fetchSources } from './painter.js';

/** @typedef {import('./protocol.js').Look} Look */
/** @typedef {import('./protocol.js').Frame} Frame */
/** @typedef {import('./protocol.js').Uniforms} Uniforms */

// Finer pixels cost battery, and show nothing more.
const MAX_PIXEL_RATIO = 2;
const REFETCH_MS = 2000;
/** @type {WebGLContextAttributes} */
const CONTEXT_OPTIONS = { alpha: false, antialias: false, depth: false };

/** @returns {ReturnType<typeof fetchSources>} */
async function fetchSourcesPatiently() {
  try {
    return await fetchSources();
  } catch {
    await new Promise((resolve) => setTimeout(resolve, REFETCH_MS));
    return fetchSourcesPatiently();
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
 * @param {(painter: ReturnType<typeof createPainter> | null) => void} onPainter
 * @param {(error: unknown) => void} onFailure
 */
async function supplyPainters(canvas, onPainter, onFailure) {
  const sources = await fetchSourcesPatiently();
  const gl = canvas.getContext('webgl', CONTEXT_OPTIONS);

  function build() {
    try {
      if (!gl) throw new Error('WebGL is not available');
      onPainter(createPainter(gl, sources));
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
 * @param {object} [options]
 * @param {(now: number) => Uniforms} [options.predict] Called before each picture, with the time
 *   in seconds. What it returns replaces the host's word.
 * @param {() => HTMLVideoElement | null} [options.video] What the ball shows.
 * @param {(error: unknown) => void} [options.onFailure] Called if this browser cannot draw it.
 */
export function createPreview(canvas, options = {}) {
  const { predict = () => ({}), video = () => null, onFailure = console.warn } = options;
  const glide = createGlide();
  const fitCanvas = followSize(canvas);
  const ballPicture = createBallPicture();
  /** @type {ReturnType<typeof createPainter> | null} */
  let painter = null;
  /** @type {Look | null} */
  let look = null;
  /** @type {number | null | undefined} The video's time, null for no video, undefined if empty. */
  let ballShows;

  function refreshBall() {
    const source = video();
    const time = source?.currentTime ?? null;

    if (time !== ballShows) painter?.fillBall(ballPicture(source));
    ballShows = time;
  }

  function animate() {
    const now = performance.now() / 1000;
    const overrides = predict(now);
    const scene = look && glide.sceneAt(look.uniforms, now, overrides);

    requestAnimationFrame(animate);
    if (!painter || !look || !scene) return;
    fitCanvas();
    refreshBall();
    painter.paint(look, scene);
  }

  supplyPainters(canvas, (fresh) => {
    painter = fresh;
    ballShows = undefined;
  }, onFailure);
  requestAnimationFrame(animate);

  return {
    /** @param {{ type: string }} message Any but `look` and `frame` is ignored. */
    take(message) {
      if (message.type === 'look') {
        look = /** @type {Look} */ (message);
        canvas.style.aspectRatio = String(look.uniforms.u_aspect);
      } else if (message.type === 'frame') {
        glide.follow(/** @type {Frame} */ (message).uniforms, performance.now() / 1000);
      }
    },
  };
}
