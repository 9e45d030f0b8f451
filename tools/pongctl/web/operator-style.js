// A card for each group of parameters in the overlay's schema.

import { find, setText, stamp } from './operator-dom.js';
import { createInput } from './operator-inputs.js';
import { createParameterRow } from './operator-parameter.js';
import { throttleChanges } from './operator-throttle.js';

/** @typedef {import('./operator-protocol.js').Parameter} Parameter */

const GAP_MS = Math.ceil(1000 / 30);

/** @param {string} group */
function createCard(group) {
  const card = stamp('#group-template');

  setText('h2', group, card);
  return card;
}

/**
 * Returns the rows, by their parameters' names.
 * @param {Parameter[]} schema
 * @param {(name: string, value: import('./operator-protocol.js').Value) => void} onChange
 */
function build(schema, onChange) {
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
  find('#parameters', HTMLElement).replaceChildren(...cards.values());
  return rows;
}

/**
 * @param {import('./operator-protocol.js').Send} send
 * @returns {(style: import('./operator-protocol.js').Style) => void}
 */
export function createStyleView(send) {
  const onChange = throttleChanges(GAP_MS, (params) => send({ type: 'style', params }));
  /** @type {ReturnType<typeof build>} */
  let rows = new Map();

  return ({ schema, params }) => {
    if (schema) rows = build(schema, onChange);
    for (const [name, value] of Object.entries(params)) rows.get(name)?.show(value);
  };
}
