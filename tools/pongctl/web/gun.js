// Duck Hunt's page for players: joins the parts together.

import { aimByMotion } from './aim-motion.js';
import { aimOnPad, aimOnPicture } from './aim-pointer.js';
import { announce, liveVideo, refresh, run, send } from './cabinet.js';
import { createCalibrationForm } from './calibration-form.js';
import { calibrate, calibration } from './calibration.js';
import { find, onClick } from './dom.js';
import { createDuckScenery } from './duck-scenery.js';
import { Aim } from './gun-aim.js';
import { createCamera } from './gun-camera.js';
import { chooseScreen } from './gun-screens.js';
import { triggerByKeys, triggerByRocker } from './gun-triggers.js';
import { showAiming, showHunt, showSight, showVerdict } from './gun-view.js';
import { HostClock } from './host-clock.js';
import { createPreview } from './preview.js';
import { part, showAside, showNoPreview, showSwitch } from './view.js';

// One press can come as both a key and a change of volume. This also keeps shots, aim and face
// together under the host's 60 messages a second.
const PULL_GAP_MS = 100;
// On a phone it would hide up to a third of the sky, and the standings are just below.
const NO_SCOREBOARD = { show_score: 0 };
const SHOT_CUES = /** @type {const} */ ({ hit: 'bagged', miss: 'shot', empty: 'empty', closed: 'empty' });

/** @type {ReturnType<typeof createPreview> | undefined} */
let preview;
let isCalibrating = false;
let pulledAt = -Infinity;
// These two are in seconds.
let previewTime = 0;
let roomDelay = 0;

const hostClock = new HostClock();
const aim = new Aim(send, showSight);
const form = createCalibrationForm(send, hostTime);
const armRocker = triggerByRocker(find('#silence', HTMLAudioElement), pullTrigger);
const motion = aimByMotion(aim, calibration, (why) => {
  showSwitch('motion', motion.sensor.on);
  showAiming(motion.sensor.on, why);
});
const camera = createCamera(find('#mirror', HTMLCanvasElement), (rgb) => send({ type: 'face', rgb }), (on, why) => {
  showSwitch('camera', on);
  showAside(why ?? '');
  part('mirror').hidden = !on;
});

function hostTime() {
  return hostClock.at(performance.now() / 1000);
}

/** The host's time of the ducks that the player is looking at. */
function seenTime() {
  const watchesPage = aim.isOnPicture || calibration.eyes === 'page';

  return watchesPage && !liveVideo() ? previewTime : hostTime() - (calibration.delay ?? roomDelay);
}

function pullTrigger() {
  if (!aim.armed || performance.now() - pulledAt < PULL_GAP_MS) return;
  pulledAt = performance.now();
  if (form.isMeasuring) form.tap();
  else send({ type: 'fire', seen: seenTime(), ...(aim.isOnPicture && aim.point) });
}

function tryMotion() {
  if (calibration.motion && !motion.sensor.on && matchMedia('(any-pointer: coarse)').matches)
    motion.sensor.turn(true);
}

/** @param {import('./gun-protocol.js').HostMessage} message */
function take(message) {
  if (message.type === 'welcome') {
    const scenery = createDuckScenery(message, { overrides: NO_SCOREBOARD, onShown: (time) => (previewTime = time) });

    preview ??= createPreview(find('#preview', HTMLCanvasElement), scenery, showNoPreview);
  } else if (message.type === 'frame') {
    hostClock.note(message.t, performance.now() / 1000);
    if (aim.armed && message.events.includes('start')) announce('start');
  } else if (message.type === 'shot') {
    announce(SHOT_CUES[message.result]);
    showVerdict(message.result);
  }
  preview?.take(message);
}

/** @param {import('./gun-protocol.js').Situation} situation */
function show(situation) {
  const { room, you } = situation.link?.state === 'open' ? situation : { room: null, you: null };
  const armed = you?.status === 'playing';
  const mayFilm = armed && Boolean(room?.settings.cameras);

  if (armed && !aim.armed) motion.recentre();
  aim.armed = armed;
  armRocker(armed);
  roomDelay = room?.settings.stream_delay ?? roomDelay;
  if (!mayFilm) camera.stop();
  part('camera').hidden = !mayFilm;
  form.show(room?.settings, armed && isCalibrating);
  showHunt(room, you);
}

function toggleCalibration() {
  isCalibrating = !isCalibrating;
  refresh();
}

function wireButtons() {
  onClick('#camera', camera.toggle);
  onClick('#calibrate', toggleCalibration);
  onClick('#done', toggleCalibration);
  onClick('#recentre', motion.recentre);
  onClick('#motion', () => {
    calibrate({ motion: !motion.sensor.on });
    motion.sensor.turn(calibration.motion);
  });
  // This is the tap that iOS needs before it asks for permission.
  part('join').addEventListener('submit', tryMotion);
  // A switch that kept the focus after a tap would take a Bluetooth button's Enter for itself.
  part('switches').addEventListener('click', (event) => {
    if (event.detail > 0) part('pad').focus({ preventScroll: true });
  });
}

aimOnPicture(aim, part('screen'), pullTrigger);
aimOnPad(aim, part('pad'), pullTrigger, () => motion.sensor.on);
triggerByKeys(() => aim.armed, pullTrigger);
wireButtons();
showAiming(false, null);
showSight(aim.point);
tryMotion();
run({ chooseScreen: (situation) => chooseScreen(situation, isCalibrating), show, take });
