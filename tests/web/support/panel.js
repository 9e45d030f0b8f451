// What the tests of the operator's panel share.

/** Starts an overlay and a host, and opens the panel. Other options are those of Browser.open. */
export async function openPanel(stage, { overlayOptions, hostOptions, ...pageOptions } = {}) {
  const overlay = await stage.startOverlay(overlayOptions);
  const host = await stage.startHost(overlay, hostOptions);
  const page = await stage.openPage(host.operatorUrl, pageOptions);

  await shows(page, '#overlays .lamp', 'Connected');
  return { overlay, host, page };
}

/** Waits until an element has exactly this text, or text that matches a pattern. */
export function shows(page, selector, text) {
  return page.locator(selector).getByText(text, { exact: true }).waitFor();
}

export function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
}

export async function joinPlayer(stage, host, name) {
  const player = await stage.connect(host);

  await player.join(name);
  return player;
}
