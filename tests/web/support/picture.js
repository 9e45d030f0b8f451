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
