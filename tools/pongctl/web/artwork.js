// The pictures that stand in for the element's input, which a page never gets.

const SIZE = 128;

/** @param {string[]} colors From top to bottom. */
function sky(colors) {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const gradient = pen.createLinearGradient(0, 0, 0, SIZE);

  colors.forEach((color, i) => gradient.addColorStop(i / (colors.length - 1), color));
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, SIZE, SIZE);
  return pen;
}

function sunset() {
  const pen = sky(['#fff3b0', '#ffc53d', '#ff7a59', '#ff4f9a']);

  pen.fillStyle = '#8a1c6b';
  for (let band = 0; band < 4; band++) pen.fillRect(0, SIZE * (0.54 + band * 0.12), SIZE, 2 + band);
  return pen;
}

/** Shows through the court. The stream would not do: it has a second, later ball in it. */
export function dusk() {
  return sky(['#101a3c', '#2b2358', '#5a2a5e']).canvas;
}

/** Returns a function that gives the ball's picture, with the middle of a video if there is one. */
export function createBallPicture() {
  const plain = sunset().canvas;
  const pen = sunset();

  /** @param {HTMLVideoElement | null} video */
  return (video) => {
    if (!video) return plain;

    const { videoWidth: width, videoHeight: height } = video;
    const side = Math.min(width, height);

    // The stream is mostly court. Alone, it would make the ball as dark as what lies behind it.
    pen.globalCompositeOperation = 'copy';
    pen.globalAlpha = 1;
    pen.drawImage(video, (width - side) / 2, (height - side) / 2, side, side, 0, 0, SIZE, SIZE);
    pen.globalCompositeOperation = 'screen';
    pen.globalAlpha = 0.6;
    pen.drawImage(plain, 0, 0);
    return pen.canvas;
  };
}
