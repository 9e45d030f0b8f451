// An overlay, as its protocol shows it.

import { Client } from '../web/support/client.js';
import { until } from '../web/support/until.js';

export const AUTO = 0;
export const MANUAL = 1;

/** Waits until the overlay's `state` message passes the check. */
export async function overlayShows(url, what, check) {
  const client = new Client(url);

  await client.start();
  try {
    await until(`the overlay to show ${what}`, () => {
      client.send({ type: 'get' });
      return client.latest.state && check(client.latest.state);
    });
  } finally {
    client.stop();
  }
}

export function overlayIsIn(url, mode) {
  return overlayShows(url, `mode ${mode}`, ({ params }) => params.mode === mode);
}

/** Freezes a controller until the overlay has taken its game back, and sees it resume. */
export async function freezeController(program, url, dice) {
  program.signal('SIGSTOP');
  try {
    await overlayIsIn(url, AUTO);
    await dice.wait(0, 1.5);
  } finally {
    program.signal('SIGCONT');
  }
  await overlayIsIn(url, MANUAL);
}
