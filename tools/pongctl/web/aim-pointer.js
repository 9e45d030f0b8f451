// Aiming and firing by finger, pen and mouse.

// Pixels of drag for the picture's whole width and height: within a thumb's reach.
const DRAG_WIDTH = 320;
const DRAG_HEIGHT = 180;
// A finger that strays further than this is dragging, not tapping.
const TAP_PIXELS = 8;

/** @typedef {import('./gun-aim.js').Aim} Aim */

/**
 * The aim follows a pointer that is over the picture, and a press fires there.
 * @param {Aim} aim
 * @param {HTMLElement} picture
 * @param {() => void} fire
 */
export function aimOnPicture(aim, picture, fire) {
  /** @param {PointerEvent} event */
  function follow({ clientX, clientY }) {
    const { left, top, width, height } = picture.getBoundingClientRect();

    aim.pointAt((clientX - left) / width, (clientY - top) / height);
  }

  picture.addEventListener('pointermove', follow);
  picture.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    follow(event);
    fire();
  });
}

/**
 * A trackpad, for those who keep their eyes on the big screen: a drag aims, and a tap or a second
 * finger fires.
 * @param {Aim} aim
 * @param {HTMLElement} pad
 * @param {() => void} fire
 * @param {() => boolean} isOnlyTrigger Then it fires on the way down, which is sooner.
 */
export function aimOnPad(aim, pad, fire, isOnlyTrigger) {
  /** @type {{ first: PointerEvent, last: PointerEvent, isTap: boolean } | null} */
  let drag = null;

  pad.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    if (drag) drag.isTap = false;
    if (drag || isOnlyTrigger()) return fire();
    drag = { first: event, last: event, isTap: true };
    pad.setPointerCapture(event.pointerId);
  });
  pad.addEventListener('pointermove', (event) => {
    if (event.pointerId !== drag?.first.pointerId) return;

    const { first, last } = drag;

    drag.isTap &&= Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < TAP_PIXELS;
    if (drag.isTap) return;
    aim.nudge((event.clientX - last.clientX) / DRAG_WIDTH, (event.clientY - last.clientY) / DRAG_HEIGHT);
    drag.last = event;
  });
  pad.addEventListener('pointerup', (event) => {
    if (event.pointerId === drag?.first.pointerId && drag.isTap) fire();
  });
  // On the document, since it goes there if the pad has been hidden under the finger.
  document.addEventListener('lostpointercapture', (event) => {
    if (event.pointerId === drag?.first.pointerId) drag = null;
  });
}
