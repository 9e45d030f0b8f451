// One parameter's row, which follows the host except while the operator's hand is on it.

import { find, onClick, setText, stamp } from './dom.js';

/** @typedef {import('./operator-inputs.js').Input} Input */
/** @typedef {import('./operator-protocol.js').Parameter} Parameter */
/** @typedef {import('./operator-protocol.js').Value} Value */

// Until then, what the host says may be the echo of an earlier change.
const ECHO_MS = 1000;

/**
 * Tells whether a control is being dragged, or has changed too lately to trust the host about it.
 * @param {Input['element']} element
 * @param {() => void} onSettled
 */
function trackUse(element, onSettled) {
  let isDragged = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let echoTimer;

  function touch() {
    clearTimeout(echoTimer);
    echoTimer = setTimeout(() => {
      echoTimer = undefined;
      onSettled();
    }, ECHO_MS);
  }

  // The others open pop-ups, which swallow the release.
  element.addEventListener('pointerdown', () => (isDragged = element.type === 'range'));
  for (const release of ['pointerup', 'pointercancel', 'blur']) {
    element.addEventListener(release, () => {
      if (isDragged) touch();
      isDragged = false;
    });
  }
  return { touch, isInUse: () => isDragged || echoTimer !== undefined };
}

/**
 * @param {Parameter} parameter
 * @param {Input['element']} control
 */
function layOut({ name, type, blurb }, control) {
  const row = stamp('#parameter-template');
  const label = find('label', HTMLLabelElement, row);
  const restore = find('.restore', HTMLElement, row);
  const title = name.replaceAll('_', ' ');

  control.id = label.htmlFor = `parameter-${name}`;
  label.textContent = title;
  label.after(control);
  // How a colour is packed into a number is of no use beside a picker.
  setText('small', type === 'color' ? blurb.replace(/ \(.*\)$/, '') : blurb, row);
  restore.title = restore.ariaLabel = `Restore the default ${title}`;
  return row;
}

/**
 * @param {Parameter} parameter
 * @param {Input} input
 * @param {(value: Value) => void} onChange
 */
export function createParameterRow(parameter, input, onChange) {
  const element = layOut(parameter, input.element);
  const use = trackUse(input.element, followHost);
  const restore = onClick('.restore', restoreDefault, element);
  let hostValue = parameter.default;

  /** @param {Value} value */
  function annotate(value) {
    setText('.value', input.caption?.(value) ?? '', element);
    restore.disabled = value === parameter.default;
  }

  /** @param {Value} value */
  function change(value) {
    use.touch();
    annotate(value);
    onChange(value);
  }

  function restoreDefault() {
    input.write(parameter.default);
    change(parameter.default);
  }

  function followHost() {
    if (use.isInUse()) return;
    input.write(hostValue);
    annotate(hostValue);
  }

  input.element.addEventListener('input', () => change(input.read()));
  followHost();
  return {
    element,
    /** @param {Value} value The host's. */
    show(value) {
      hostValue = value;
      followHost();
    },
  };
}
