// What a page remembers across a reload. Where storage is forbidden, it lasts as long as the page.

/**
 * @param {string} name
 * @param {'sessionStorage' | 'localStorage'} [store] For this tab, or for good.
 */
export function remembered(name, store = 'sessionStorage') {
  // A proxy may serve several rooms under one origin.
  const key = `pong ${location.pathname} ${name}`;
  /** @type {string | null} */
  let value = null;

  try {
    value = window[store].getItem(key);
  } catch {
    // Start with nothing.
  }
  return {
    get: () => value,
    /** @param {string | null} fresh */
    set(fresh) {
      value = fresh;
      try {
        if (fresh === null) window[store].removeItem(key);
        else window[store].setItem(key, fresh);
      } catch {
        // The copy in memory serves until a reload.
      }
    },
  };
}
