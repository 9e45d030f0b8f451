// Lines at the foot of the screen that go away by themselves.

import { find } from './dom.js';

const LIFETIME_MS = { done: 2500, error: 10000 };
const MOST_SHOWN = 3;

/**
 * @param {'done' | 'error'} kind
 * @param {string} text
 */
export function notify(kind, text) {
  const notices = find('#notices', HTMLElement);
  const notice = Object.assign(document.createElement('p'), { className: kind, textContent: text });
  // A dragged slider can bring the same error many times a second.
  const others = [...notices.children].filter((other) => other.textContent !== text);

  notices.replaceChildren(...[...others, notice].slice(-MOST_SHOWN));
  setTimeout(() => notice.remove(), LIFETIME_MS[kind]);
}
