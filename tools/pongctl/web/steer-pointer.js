// Steering by finger, pen and mouse.

// Pixels of drag for the court's whole height: within a thumb's reach.
const LONGEST_DRAG = 280;
const SHARE_OF_WINDOW = 0.6;

/** @typedef {import('./seat.js').Seat} Seat */

/**
 * A drag moves the paddle by as much as the finger moves, so the finger can stay off the court.
 * @param {Seat} seat
 * @param {HTMLElement} area
 */
export function steerByDrag(seat, area) {
  /** @type {PointerEvent | null} */
  let last = null;

  area.addEventListener('pointerdown', (event) => {
    if (event.pointerType !== 'mouse') last = event;
  });
  area.addEventListener('pointermove', (event) => {
    if (event.pointerId !== last?.pointerId) return;
    seat.nudge((event.clientY - last.clientY) / Math.min(LONGEST_DRAG, SHARE_OF_WINDOW * innerHeight));
    last = event;
  });
}

/**
 * The paddle keeps level with a mouse that is over `area`, measured against `scale`.
 * @param {Seat} seat
 * @param {HTMLElement} area
 * @param {HTMLElement} scale
 */
export function steerByMouse(seat, area, scale) {
  area.addEventListener('pointermove', (event) => {
    if (event.pointerType !== 'mouse') return;

    const { top, height } = scale.getBoundingClientRect();

    seat.aim((event.clientY - top) / height);
  });
}
