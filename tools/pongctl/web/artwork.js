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

/** Where ducks fly. It is dark enough for white lettering. */
export function marsh() {
  const pen = sky(['#1d4fa3', '#3f86d6', '#7db9e8', '#f3c9a0']);
  /** @type {[string, number, (x: number) => number][]} Colour, height and outline. */
  const layers = [
    ['#5f8fb0', 24, (x) => 6 * Math.sin(x / 13) + 2 * Math.sin(x / 5)],
    ['#2f7a55', 14, (x) => 3 * Math.sin(x / 17 + 2)],
    ['#17492f', 6, (x) => 3 * Math.sin(x * x)],
  ];

  for (const [color, height, outline] of layers) {
    pen.fillStyle = color;
    for (let x = 0; x < SIZE; x++) pen.fillRect(x, SIZE - Math.round(height + outline(x)), 1, SIZE);
  }
  return pen.canvas;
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
