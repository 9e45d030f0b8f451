// Steering by a gamepad's left stick or cross, in the standard mapping.

const STICK_Y = 1;
const CROSS_UP = 12;
const CROSS_DOWN = 13;
const DEAD_ZONE = 0.15;

/** @param {Gamepad} gamepad */
function pushOf({ axes, buttons }) {
  const cross = (buttons[CROSS_DOWN]?.value ?? 0) - (buttons[CROSS_UP]?.value ?? 0);
  const stick = axes[STICK_Y] ?? 0;

  return cross || (Math.sign(stick) * Math.max(Math.abs(stick) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}

/** From -1, up, to 1, down. */
export function gamepadPush() {
  // Some browsers offer gamepads only over HTTPS.
  const gamepads = navigator.getGamepads?.() ?? [];

  return gamepads.map((gamepad) => (gamepad ? pushOf(gamepad) : 0)).find(Boolean) ?? 0;
}
