// Your face for the scoreboard. It goes as raw pixels, so that nothing on its way decodes an image.

const SIDE = 48;
// Under the host's five a second, even when a timer is late and the next is not.
const GAP_MS = 250;
const CONSTRAINTS = { video: { facingMode: 'user', width: 320, height: 240 } };

/**
 * Draws the middle of the video, and returns its RGB bytes in base64.
 * @param {HTMLVideoElement} video
 * @param {CanvasRenderingContext2D} pen
 */
function snap(video, pen) {
  const { videoWidth: width, videoHeight: height } = video;
  const side = Math.min(width, height);

  pen.imageSmoothingQuality = 'high';
  pen.drawImage(video, (width - side) / 2, (height - side) / 2, side, side, 0, 0, SIDE, SIDE);
  return btoa(String.fromCharCode(...pen.getImageData(0, 0, SIDE, SIDE).data.filter((_, i) => i % 4 < 3)));
}

/** @param {unknown} error */
function excuse(error) {
  if (!isSecureContext) return 'The camera needs HTTPS, and this page came over plain HTTP.';
  return error instanceof DOMException && error.name === 'NotAllowedError'
    ? 'Camera access was denied.'
    : 'No camera could be opened.';
}

/**
 * @param {HTMLCanvasElement} mirror Shows what is sent.
 * @param {(rgb: string | null) => void} send
 * @param {(on: boolean, why: string | null) => void} onChange
 */
export function createCamera(mirror, send, onChange) {
  const video = Object.assign(document.createElement('video'), { muted: true, playsInline: true });
  const pen = /** @type {CanvasRenderingContext2D} */ (mirror.getContext('2d', { willReadFrequently: true }));
  /** @type {AbortController | null} Lasts from switching on until switching off. */
  let session = null;

  /** @param {AbortSignal} signal */
  async function film(signal) {
    const stream = await navigator.mediaDevices.getUserMedia(CONSTRAINTS);
    const [track] = stream.getTracks();

    // It may have been switched off while the browser asked for permission.
    if (signal.aborted) return track.stop();

    const timer = setInterval(() => {
      if (video.videoWidth > 0 && !document.hidden) send(snap(video, pen));
    }, GAP_MS);

    signal.addEventListener('abort', () => {
      clearInterval(timer);
      track.stop();
      video.srcObject = null;
    });
    track.addEventListener('ended', () => switchOff('The camera has stopped.'), { signal });
    video.srcObject = stream;
    await video.play();
  }

  function switchOn() {
    const { signal } = (session = new AbortController());

    pen.clearRect(0, 0, SIDE, SIDE);
    onChange(true, null);
    film(signal).catch((error) => signal.aborted || switchOff(excuse(error)));
  }

  /** @param {string | null} why */
  function switchOff(why) {
    send(null);
    stop(why);
  }

  /** @param {string | null} why */
  function stop(why) {
    if (!session) return;
    session.abort();
    session = null;
    onChange(false, why);
  }

  mirror.width = mirror.height = SIDE;
  return {
    toggle: () => (session ? switchOff(null) : switchOn()),
    /** For when the host takes no faces, and has erased this one by itself. */
    stop: () => stop(null),
  };
}
