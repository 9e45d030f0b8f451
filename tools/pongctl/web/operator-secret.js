// Operators share their screens, so the secret moves from the address bar to the tab's storage.

const KEY = 'pong-operator-secret';

let secret = '';

function takeFromAddress() {
  secret = location.hash.slice(1) || secret;
  history.replaceState(null, '', location.pathname + location.search);
  try {
    secret ||= sessionStorage.getItem(KEY) ?? '';
    sessionStorage.setItem(KEY, secret);
  } catch {
    // With storage blocked, the secret lasts until the next reload.
  }
}

takeFromAddress();
// A link pasted over this page's address changes only the fragment, and loads nothing.
addEventListener('hashchange', takeFromAddress);

/** Empty if the page was given none. */
export function currentSecret() {
  return secret;
}
