import WebSocket from 'ws';

/** Loopback counts as secure, so Playwright serves the host under a name that does not. */
export async function serveAs(page, alias, host) {
  const unalias = (url) => url.replace(alias, new URL(host.playersUrl).host);

  await page.route(`http://${alias}/**`, async (route) =>
    route.fulfill({ response: await route.fetch({ url: unalias(route.request().url()) }) }));
  await page.routeWebSocket(/socket/, (near) => {
    const far = new WebSocket(unalias(near.url()));

    far.on('message', (text) => near.send(String(text)));
    near.onMessage((text) => far.send(text));
  });
}
