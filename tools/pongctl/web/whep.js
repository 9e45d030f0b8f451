// Plays the real stream from a WHEP endpoint, and keeps trying while there is none.

const GATHERING_MS = 1000;
const CONNECTING_MS = 15000;
const FIRST_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 8000;

/**
 * With no STUN server there are only local candidates, which one offer can carry.
 * @param {RTCPeerConnection} peer
 */
async function makeOffer(peer) {
  const gathered = new Promise((resolve) => {
    peer.onicecandidate = ({ candidate }) => candidate || resolve(null);
    setTimeout(resolve, GATHERING_MS);
  });

  for (const kind of ['video', 'audio']) peer.addTransceiver(kind, { direction: 'recvonly' });
  await peer.setLocalDescription();
  await gathered;
  return peer.localDescription?.sdp;
}

/** One try at watching. */
class Viewing {
  #peer = new RTCPeerConnection();
  /** @type {URL | null} What the server made for us, to be deleted. */
  #resource = null;
  #ended = false;
  #deadline;
  #onEnd;

  /**
   * @param {string} url
   * @param {HTMLVideoElement} video
   * @param {() => void} onEnd
   */
  constructor(url, video, onEnd) {
    const stream = (video.srcObject = new MediaStream());

    this.#onEnd = onEnd;
    this.#deadline = setTimeout(() => this.end(), CONNECTING_MS);
    this.#peer.ontrack = ({ track }) => stream.addTrack(track);
    this.#peer.onconnectionstatechange = () => this.#follow(this.#peer.connectionState);
    this.#negotiate(url).catch(() => this.end());
  }

  end() {
    this.#release();
    if (this.#ended) return;
    this.#ended = true;
    clearTimeout(this.#deadline);
    this.#peer.close();
    this.#onEnd();
  }

  /** @param {RTCPeerConnectionState} state */
  #follow(state) {
    if (state === 'connected') clearTimeout(this.#deadline);
    else if (state !== 'connecting') this.end();
  }

  /** @param {string} url */
  async #negotiate(url) {
    const body = await makeOffer(this.#peer);

    if (this.#ended) return;

    const headers = { 'Content-Type': 'application/sdp' };
    const response = await fetch(url, { method: 'POST', headers, body });
    const location = response.headers.get('Location');

    if (!response.ok) throw new Error(`WHEP: ${response.status}`);
    this.#resource = location ? new URL(location, response.url) : null;
    await this.#peer.setRemoteDescription({ type: 'answer', sdp: await response.text() });
  }

  #release() {
    if (this.#resource) fetch(this.#resource, { method: 'DELETE', keepalive: true }).catch(() => {});
    this.#resource = null;
  }
}

/**
 * @param {HTMLVideoElement} video
 * @param {(live: boolean) => void} onLive
 */
export function createWatcher(video, onLive) {
  /** @type {string | null} */
  let url = null;
  /** @type {Viewing | null} */
  let viewing = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let retry;
  let delay = FIRST_DELAY_MS;

  function ended() {
    viewing = null;
    onLive(false);
    retry = setTimeout(restart, delay);
    delay = Math.min(2 * delay, LONGEST_DELAY_MS);
  }

  function stop() {
    viewing?.end();
    clearTimeout(retry);
  }

  function restart() {
    stop();
    if (url && 'RTCPeerConnection' in window) viewing = new Viewing(url, video, ended);
  }

  video.addEventListener('playing', () => {
    delay = FIRST_DELAY_MS;
    onLive(viewing !== null);
  });
  addEventListener('pagehide', stop);
  addEventListener('pageshow', (event) => event.persisted && restart());

  return {
    /** @param {string | null} endpoint Null stops. */
    watch(endpoint) {
      if (endpoint === url) return;
      url = endpoint;
      restart();
    },
  };
}
