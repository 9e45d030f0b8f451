/** A frame of RGBA bytes, top row first. */
export class Picture {
  constructor(width, height, data) {
    Object.assign(this, { width, height, data });
  }

  /** [red, green, blue], each from 0 to 255. */
  pixel(x, y) {
    const offset = 4 * (y * this.width + x);

    return [...this.data.subarray(offset, offset + 3)];
  }

  /** How many pixels have this [red, green, blue]. */
  count([red, green, blue], tolerance = 2) {
    const { data } = this;
    const near = (offset, value) => Math.abs(data[offset] - value) <= tolerance;
    let count = 0;

    for (let i = 0; i < data.length; i += 4) {
      if (near(i, red) && near(i + 1, green) && near(i + 2, blue)) count++;
    }
    return count;
  }
}

/** Runs in the page. A canvas can be read only in the frame in which it was drawn. */
async function readCanvas(canvas) {
  const { draws } = window.seen;
  const before = draws.length;

  while (draws.length === before) await new Promise(requestAnimationFrame);

  const { width, height } = canvas;
  const pen = new OffscreenCanvas(width, height).getContext('2d');

  pen.drawImage(canvas, 0, 0);

  const bytes = Array.from(pen.getImageData(0, 0, width, height).data, (byte) => String.fromCharCode(byte));

  return { width, height, base64: btoa(bytes.join('')) };
}

/** What a PlayerPage's preview shows. */
export async function grabPreview(page) {
  const { width, height, base64 } = await page.locator('#preview').evaluate(readCanvas);

  return new Picture(width, height, Buffer.from(base64, 'base64'));
}
