// A card for each group of parameters in the overlay's schema.

import { find, setText, stamp } from './dom.js';
import { createInput } from './operator-inputs.js';
import { createParameterRow } from './operator-parameter.js';
import { throttleChanges } from './operator-throttle.js';

/** @typedef {import('./operator-protocol.js').Parameter} Parameter */
/** @typedef {Record<string, import('./operator-protocol.js').Value>} Values */

const GAP_MS = Math.ceil(1000 / 30);

/** @param {string} group */
function createCard(group) {
  const card = stamp('#group-template');

  setText('h2', group, card);
  return card;
}

/**
 * Fills a container with cards, and returns a function that shows the host's values in them.
 * @param {string} selector The container's.
 * @param {Parameter[]} schema
 * @param {(changes: Values) => void} send
 * @returns {(values: Values) => void}
 */
export function createCards(selector, schema, send) {
  const onChange = throttleChanges(GAP_MS, send);
  const groups = new Set(schema.map((parameter) => parameter.group));
  const cards = new Map([...groups].map((group) => [group, createCard(group)]));
  /** @type {Map<string, ReturnType<typeof createParameterRow>>} */
  const rows = new Map();

  for (const parameter of schema) {
    const input = createInput(parameter);

    if (!input) continue;
    const row = createParameterRow(parameter, input, (value) => onChange(parameter.name, value));

    rows.set(parameter.name, row);
    cards.get(parameter.group)?.append(row.element);
  }
  find(selector, HTMLElement).replaceChildren(...cards.values());
  return (values) => {
    for (const [name, value] of Object.entries(values)) rows.get(name)?.show(value);
  };
}

/**
 * @param {import('./operator-protocol.js').Send} send
 * @returns {(style: import('./operator-protocol.js').Style) => void}
 */
export function createStyleView(send) {
  /** @type {ReturnType<typeof createCards> | undefined} */
  let show;

  return ({ schema, params }) => {
    if (schema) show = createCards('#parameters', schema, (changes) => send({ type: 'style', params: changes }));
    show?.(params);
  };
}
