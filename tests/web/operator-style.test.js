// The panel's sliders, switches and colour pickers.

import assert from 'node:assert/strict';

import { screenshot, until, webTest } from './harness.js';
import { openPanel, press, shows } from './support/panel.js';

const RED = [255, 0, 0];
const NAVY = [0x10, 0x28, 0x50];
/** With red video and no effects, the ball is all that is red. */
const RED_BALL = { source: ['pattern=red'], properties: ['trail-length=0', 'particles=false'] };

const control = (page, label) => page.getByLabel(label, { exact: true });

function holds(input, value) {
  return until(`${input} to hold ${value}`, async () => (await input.inputValue()) === value);
}

function overlayHas(overlay, name, value) {
  return until(`${name}=${value}`, async () => (await overlay.get(name)) === value);
}

/** Waits for a ball of this radius, in frame heights, in the element's output. */
function drawsBall(overlay, radius) {
  return until(`a ball of radius ${radius}`, async () => {
    const picture = await overlay.grab();
    const drawn = Math.sqrt(picture.count(RED) / Math.PI) / picture.height;

    // The rim is not pure red.
    return Math.abs(drawn / radius - 1) < 0.1;
  });
}

/** Presses a slider at a fraction of its length, and keeps the button down. */
async function holdSlider(page, slider, fraction) {
  await slider.hover();
  const { x, y, width, height } = await slider.boundingBox();

  await page.mouse.down();
  await page.mouse.move(x + fraction * width, y + height / 2, { steps: 5 });
}

async function startRally(page) {
  await press(page, 'Start');
  await shows(page, '#phase', /^Playing/);
}

/** The colour near the preview's corner. WebGL keeps a picture for one frame only. */
function previewCourtColor(page) {
  return page.locator('#preview').evaluate(async (canvas) => {
    const context = new OffscreenCanvas(8, 8).getContext('2d');

    await new Promise(requestAnimationFrame);
    context.drawImage(canvas, 0, 0);
    return [...context.getImageData(4, 4, 1, 1).data.subarray(0, 3)];
  });
}

/** Makes the page believe that the host's schema has these entries too. */
function extendSchema(page, entries) {
  return page.routeWebSocket(/socket/, (socket) => {
    socket.connectToServer().onMessage((text) => {
      const message = JSON.parse(text);

      message.schema?.push(...entries);
      socket.send(JSON.stringify(message));
    });
  });
}

webTest('a slider changes the ball mid-match, and its button restores it', async (stage) => {
  const { overlay, page } = await openPanel(stage, { overlayOptions: RED_BALL });

  await startRally(page);
  await drawsBall(overlay, 0.05);
  await holdSlider(page, control(page, 'ball radius'), 1);
  await drawsBall(overlay, 0.2);
  await page.mouse.up();
  await press(page, 'Restore the default ball radius');
  await drawsBall(overlay, 0.05);
  assert.equal(await control(page, 'ball radius').inputValue(), '0.05');
  assert.equal(await overlay.get('mode'), 'manual');
});

webTest('a colour picker changes the court, on air and in the preview', async (stage) => {
  const { overlay, page } = await openPanel(stage, { device: 'phone' });

  await startRally(page);
  await control(page, 'court color').fill('#102850');
  await until('a navy court', async () => (await overlay.grab()).count(NAVY) > (640 * 360) / 2);
  await until('a navy preview', async () => String(await previewCourtColor(page)) === String(NAVY));
  await screenshot(page, 'operator-phone-style');
  await press(page, 'Restore the default court color');
  await overlayHas(overlay, 'court_color', '#000000');
});

webTest('every parameter in the schema has a control that reaches the overlay', async (stage) => {
  const { overlay, host, page } = await openPanel(stage);
  const observer = await stage.connect(host, host.secret);
  const { schema } = await until('the schema', () => observer.first.style);
  const wanted = {};

  assert.ok(schema.length > 0);
  for (const { name, type, max, default: initial } of schema) {
    const input = control(page, name.replaceAll('_', ' '));

    wanted[name] = { boolean: !initial, color: 0xff00007f }[type] ?? max;
    if (type === 'boolean') await input.click();
    else await input.fill(type === 'color' ? '#00007f' : String(max));
  }
  await until('all the changes', async () => {
    const params = JSON.parse(await overlay.pongctl('get', '--json'));

    return schema.every(({ name }) => params[name] === wanted[name]);
  });
});

webTest('a change from elsewhere shows, but not on a slider that is held', async (stage) => {
  const { overlay, page } = await openPanel(stage);
  const radius = control(page, 'ball radius');

  await page.clock.install();
  await holdSlider(page, radius, 1);
  await overlayHas(overlay, 'ball_radius', '0.2');
  await overlay.set({ ball_radius: 0.1, trail_length: 2 });
  await holds(control(page, 'trail length'), '2');
  await page.clock.fastForward(5000);
  assert.equal(await radius.inputValue(), '0.2');
  await page.mouse.up();
  await holds(radius, '0.1');
});

webTest('a burst of changes goes out as its first and its last', async (stage) => {
  const sent = [];
  const record = (socket) => socket.on('framesent', (out) => sent.push(JSON.parse(out.payload)));
  const { overlay, page } = await openPanel(stage, {
    prepare: (fresh) => fresh.on('websocket', record),
  });

  await control(page, 'ball radius').evaluate((slider) => {
    for (let step = 10; step <= 150; step++) {
      slider.value = step / 1000;
      slider.dispatchEvent(new Event('input'));
    }
  });
  await overlayHas(overlay, 'ball_radius', '0.15');
  await until('both messages', () => sent.length >= 2);
  assert.deepEqual(
    sent.map((message) => message.params),
    [{ ball_radius: 0.01 }, { ball_radius: 0.15 }],
  );
});

webTest('unheard-of parameters get controls, and the host’s refusals show', async (stage) => {
  const common = { group: 'weather', blurb: '<b>Made up</b>', default: 0 };
  const entries = [
    { ...common, name: 'sky', type: 'enum', choices: ['clear', 'stormy'] },
    { ...common, name: 'wind', type: 'number' },
    { ...common, name: 'forecast', type: 'text', default: '' },
    { ...common, name: 'clouds', type: 'picture' },
  ];
  const { page } = await openPanel(stage, { prepare: (fresh) => extendSchema(fresh, entries) });

  await control(page, 'sky').selectOption('stormy');
  await shows(page, '#notices', 'sky: no such parameter');
  for (const name of ['wind', 'forecast']) {
    await control(page, name).fill('12');
    await shows(page, '#notices', `${name}: no such parameter`);
  }
  await screenshot(page, 'operator-error');
  await holds(control(page, 'sky'), '0');
  assert.equal(await page.getByText(common.blurb).count(), 3);
});
