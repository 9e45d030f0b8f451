// Typed access to a page's markup.

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} [root]
 */
export function find(selector, kind, root = document) {
  const element = root.querySelector(selector);

  if (!(element instanceof kind)) throw new Error(`no ${kind.name} matches ${selector}`);
  return element;
}

/** @param {string} selector A template's. */
export function stamp(selector) {
  const { content } = find(selector, HTMLTemplateElement);

  return find('*', HTMLElement, document.importNode(content, true));
}

/**
 * Leaves equal text alone, so that a selection survives and screen readers keep quiet.
 * @param {string} selector
 * @param {string} text
 * @param {ParentNode} [root]
 */
export function setText(selector, text, root) {
  const element = find(selector, HTMLElement, root);

  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} selector A button's.
 * @param {() => void} action
 * @param {ParentNode} [root]
 */
export function onClick(selector, action, root) {
  const button = find(selector, HTMLButtonElement, root);

  button.addEventListener('click', action);
  return button;
}

/**
 * Returns a function that makes a list show some items. An item keeps its row for as long as it is
 * there, or an update would swallow the click or the focus that was on it.
 * @template Item
 * @param {Element} list
 * @param {(item: Item, index: number) => unknown} keyOf
 * @param {(item: Item) => { element: Element, show: (item: Item) => void }} createRow
 * @returns {(items: Item[]) => void}
 */
export function keyedList(list, keyOf, createRow) {
  /** @type {Map<unknown, ReturnType<typeof createRow>>} */
  const rows = new Map();

  return (items) => {
    const keys = items.map(keyOf);

    for (const [key, row] of rows) {
      if (keys.includes(key)) continue;
      row.element.remove();
      rows.delete(key);
    }
    items.forEach((item, index) => {
      const row = rows.get(keys[index]) ?? createRow(item);
      const occupant = list.children.item(index);

      rows.set(keys[index], row);
      row.show(item);
      if (occupant !== row.element) list.insertBefore(row.element, occupant);
    });
  };
}
