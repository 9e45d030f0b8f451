// Pong's part of the preview.

import { createBallPicture, dusk } from './artwork.js';
import { createGlide } from './glide.js';

/**
 * @param {(now: number) => import('./protocol.js').Uniforms} [predict] Called before each picture,
 *   with the time in seconds. What it returns replaces the host's word.
 * @param {() => HTMLVideoElement | null} [video] What the ball shows.
 * @returns {import('./preview.js').Scenery}
 */
export function createPongScenery(predict = () => ({}), video = () => null) {
  const glide = createGlide();
  const ballPicture = createBallPicture();

  return {
    shader: 'pong.vert',
    backdrop: dusk(),
    filter: 'LINEAR',
    follow: (frame, now) => glide.follow(frame.uniforms, now),
    sceneAt: (look, now) => glide.sceneAt(look, now, predict(now)),
    picture: () => ({ edition: video()?.currentTime ?? null, draw: () => ballPicture(video()) }),
  };
}
