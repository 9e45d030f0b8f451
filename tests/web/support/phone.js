// A phone in a hand. Its attitude is a rotation matrix from its own frame to the room's, where x is
// to the player's right, y ahead and z up. Its sensors' readings are derived from that.

const RADIANS = Math.PI / 180;
const GRAVITY = 9.81;
const RATE = 60;

const transpose = (a) => a.map((_, i) => a.map((row) => row[i]));
const multiply = (a, b) => a.map((row) => b.map((_, j) => row.reduce((sum, v, k) => sum + v * b[k][j], 0)));

function rotation(axis, degrees) {
  const matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
  const [from, to] = [(axis + 1) % 3, (axis + 2) % 3];

  matrix[from][from] = matrix[to][to] = Math.cos(degrees * RADIANS);
  matrix[to][from] = Math.sin(degrees * RADIANS);
  matrix[from][to] = -matrix[to][from];
  return matrix;
}

/** `slope` is 0 lying flat and 90 upright; `roll` turns it anticlockwise in its own plane. */
function attitude({ slope, roll = 0 }, right, up) {
  return [rotation(2, -right), rotation(0, slope + up), rotation(2, roll)].reduce(multiply);
}

function reading(before, after, gravitySign) {
  const step = multiply(transpose(before), after);
  const rate = (i, j) => (Math.asin((step[i][j] - step[j][i]) / 2) / RADIANS) * RATE;
  const [x, y, z] = after[2].map((share) => gravitySign * GRAVITY * share);

  return {
    rotationRate: { alpha: rate(2, 1), beta: rate(0, 2), gamma: rate(1, 0) },
    accelerationIncludingGravity: { x, y, z },
  };
}

/** Runs in the page. Plays readings on a clock of their own, and then rests as the last one lay. */
function feel({ readings, rate }) {
  const emit = (init) => {
    const event = new DeviceMotionEvent('devicemotion', init);

    window.sensorTime = (window.sensorTime ?? 0) + 1000 / rate;
    dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: window.sensorTime }));
  };

  readings.forEach(emit);
  clearInterval(window.resting);
  window.resting = setInterval(emit, 100, { ...readings.at(-1), rotationRate: { alpha: 0, beta: 0, gamma: 0 } });
}

function sample(hold, { right = 0, up = 0, seconds = 0.5 }) {
  const steps = seconds * RATE;
  const at = (step) => attitude(hold, (right * step) / steps, (up * step) / steps);
  const readings = Array.from({ length: steps }, (_, i) => reading(at(i), at(i + 1), hold.gravitySign ?? 1));

  return { readings, rate: RATE };
}

/** For Browser.open's `prepare`: the phone has sensors from the start. */
export function holding(hold) {
  return (page) => page.addInitScript(feel, sample(hold, {}));
}

/** Swings the phone from that hold by so many degrees `right` and `up`, in `seconds`. */
export function swing(page, hold, motion = {}) {
  return page.evaluate(feel, sample(hold, motion));
}
