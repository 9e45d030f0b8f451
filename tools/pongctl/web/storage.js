// What a tab remembers across a reload. Where storage is forbidden, it lasts as long as the page.

/** @param {string} name */
export function remembered(name) {
  // A proxy may serve several rooms under one origin.
  const key = `pong ${location.pathname} ${name}`;
  /** @type {string | null} */
  let value = null;

  try {
    value = sessionStorage.getItem(key);
  } catch {
    // Start with nothing.
  }
  return {
    get: () => value,
    /** @param {string | null} fresh */
    set(fresh) {
      value = fresh;
      try {
        if (fresh === null) sessionStorage.removeItem(key);
        else sessionStorage.setItem(key, fresh);
      } catch {
        // The copy in memory serves until a reload.
      }
    },
  };
}
