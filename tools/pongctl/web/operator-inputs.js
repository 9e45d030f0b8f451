// A form control for each type of parameter. Values go in and out as the overlay reports them.

/** @typedef {import('./operator-protocol.js').Parameter} Parameter */
/** @typedef {import('./operator-protocol.js').Value} Value */

/**
 * @typedef {object} Input
 * @property {HTMLInputElement | HTMLSelectElement} element
 * @property {() => Value} read
 * @property {(value: Value) => void} write
 * @property {(value: Value) => string} [caption] For a control that does not show its own value.
 */

const OPAQUE = 0xff000000;
const FEWEST_STEPS = 100;

/** @param {{ type: string, min?: string, max?: string, step?: string }} properties */
function createInputElement(properties) {
  return Object.assign(document.createElement('input'), properties);
}

/**
 * @param {Input['element']} element
 * @param {(text: string) => Value} parse
 * @param {(value: Value) => string} [format]
 * @returns {Input}
 */
function throughText(element, parse, format = String) {
  return {
    element,
    read: () => parse(element.value),
    write: (value) => (element.value = format(value)),
  };
}

/**
 * @param {Parameter} parameter
 * @returns {Input}
 */
function createSlider({ type, min, max }) {
  if (min === undefined || max === undefined) {
    return throughText(createInputElement({ type: 'number', step: 'any' }), Number);
  }
  const finest = Math.ceil(-Math.log10((max - min) / FEWEST_STEPS));
  const decimals = type === 'integer' ? 0 : Math.max(finest, 0);
  const limits = { min: String(min), max: String(max), step: `1e-${decimals}` };

  return {
    ...throughText(createInputElement({ type: 'range', ...limits }), Number),
    caption: (value) => Number(value).toFixed(decimals),
  };
}

/** @returns {Input} */
function createSwitch() {
  const element = createInputElement({ type: 'checkbox' });

  element.setAttribute('role', 'switch');
  return {
    element,
    read: () => element.checked,
    write: (value) => (element.checked = Boolean(value)),
  };
}

function createColorPicker() {
  return throughText(
    createInputElement({ type: 'color' }),
    (hex) => OPAQUE + parseInt(hex.slice(1), 16),
    (argb) => `#${(Number(argb) & ~OPAQUE).toString(16).padStart(6, '0')}`,
  );
}

/** @param {Parameter} parameter */
function createMenu({ choices = [] }) {
  const element = document.createElement('select');

  element.append(...choices.map((choice, index) => new Option(choice, String(index))));
  return throughText(element, Number);
}

function createTextField() {
  return throughText(createInputElement({ type: 'text' }), String);
}

const CREATORS = {
  number: createSlider,
  integer: createSlider,
  boolean: createSwitch,
  color: createColorPicker,
  enum: createMenu,
  text: createTextField,
};

/**
 * Gives nothing for a type that only a newer overlay knows.
 * @param {Parameter} parameter
 * @returns {Input | undefined}
 */
export function createInput(parameter) {
  return CREATORS[parameter.type]?.(parameter);
}
