// The triggers that are not on the screen: keys, Bluetooth buttons, and Android's volume rocker.

const PRESS_KEYS = ['Enter', ' '];
const VOLUME_KEYS = ['AudioVolumeUp', 'AudioVolumeDown', 'VolumeUp', 'VolumeDown'];
// Leaves the rocker room to move either way.
const RESTING_VOLUME = 0.5;

/**
 * @param {() => boolean} isArmed Else the keys keep their usual meaning.
 * @param {() => void} pull
 */
export function triggerByKeys(isArmed, pull) {
  addEventListener('keydown', (event) => {
    const isOnControl = event.target instanceof Element && event.target.matches('button, input, select');
    const isTrigger = VOLUME_KEYS.includes(event.key) || (PRESS_KEYS.includes(event.key) && !isOnControl);

    if (!isTrigger || !isArmed()) return;
    event.preventDefault();
    if (!event.repeat) pull();
  });
}

/**
 * The rocker sends no key, but shows as a change in the volume of whatever plays.
 * @param {HTMLAudioElement} silence
 * @param {() => void} pull
 * @returns {(armed: boolean) => void}
 */
export function triggerByRocker(silence, pull) {
  let wanted = false;

  function update() {
    if (!wanted) silence.pause();
    // After a reload it is refused until the first tap.
    else if (silence.paused) silence.play().catch(() => {});
  }

  if (!navigator.userAgent.includes('Android')) return () => {};
  silence.volume = RESTING_VOLUME;
  silence.addEventListener('volumechange', () => {
    if (silence.volume === RESTING_VOLUME) return;
    silence.volume = RESTING_VOLUME;
    if (wanted) pull();
  });
  addEventListener('pointerup', update);
  return (armed) => {
    wanted = armed;
    update();
  };
}
