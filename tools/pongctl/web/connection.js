// The socket to the host, kept open for as long as that is worth trying.

/**
 * @typedef {object} ConnectionState
 * @property {'connecting' | 'open' | 'retrying' | 'closed'} state
 * @property {number | null} code The close code that led here, if any.
 * @property {string} text
 */

export const CLOSE = Object.freeze({
  WRONG_TOKEN: 4001,
  REMOVED: 4002,
  FULL: 4003,
  TOO_FAST: 4004,
  ELSEWHERE: 4005,
  NEW_CODE: 4006,
});

/** @type {Record<number, string>} */
const FINAL = {
  [CLOSE.WRONG_TOKEN]: 'This link is wrong or out of date',
  [CLOSE.REMOVED]: 'The operator removed you',
  [CLOSE.ELSEWHERE]: 'You are connected in another tab',
  [CLOSE.NEW_CODE]: 'The room code has changed',
};

/** @type {Record<number, string>} */
const LATER = {
  [CLOSE.FULL]: 'The room is full. Trying again…',
  [CLOSE.TOO_FAST]: 'Too many messages. Trying again…',
};

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 4000;
const LATER_DELAY_MS = 10000;
// Seconds of silence. Frames come at least ten times a second.
const PATIENCE_WHEN_OPEN = 3;
const PATIENCE_WHEN_DIALLING = 8;

/** @param {string} token */
function socketUrl(token) {
  const url = new URL(`socket?token=${encodeURIComponent(token)}`, location.href);

  url.protocol = url.protocol.replace('http', 'ws');
  return url;
}

/**
 * Chance spreads out a crowd that lost the host all at once.
 * @param {number | null} code
 * @param {number} failures
 */
function retryDelay(code, failures) {
  const longest = LATER[code ?? 0]
    ? LATER_DELAY_MS
    : Math.min(FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS);

  return (longest * (1 + Math.random())) / 2;
}

/**
 * One try. Returns the socket, and a way to drop it without hearing from it again.
 * @param {string} token
 * @param {(message: any) => void} onMessage
 * @param {(code: number | null) => void} onEnd
 */
function dial(token, onMessage, onEnd) {
  const socket = new WebSocket(socketUrl(token));
  let patience = PATIENCE_WHEN_DIALLING;
  // Counting ticks, not reading the clock, keeps a stalled page from blaming the socket.
  const watchdog = setInterval(() => --patience < 0 && end(null), 1000);

  function drop() {
    clearInterval(watchdog);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** @param {number | null} code */
  function end(code) {
    drop();
    onEnd(code);
  }

  socket.onclose = (event) => end(event.code);
  socket.onmessage = (event) => {
    patience = PATIENCE_WHEN_OPEN;
    onMessage(JSON.parse(event.data));
  };
  return { socket, drop };
}

/**
 * @template {{ type: string }} [Message=import('./protocol.js').HostMessage]
 * @param {object} options
 * @param {(refused?: string) => string} options.token Gives the token for each try. It is told
 *   of one that the host refused, and there is another try only if it offers a different one.
 * @param {(message: Message) => void} options.onMessage
 * @param {(state: ConnectionState) => void} options.onState
 */
export function connect({ token, onMessage, onState }) {
  /** @type {ReturnType<typeof dial>} */
  let line;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let retry;
  let failures = 0;

  /** @param {string} offered */
  function attempt(offered) {
    line = dial(offered, receive, (code) => recover(code, offered));
  }

  /** @param {Message} message */
  function receive(message) {
    // A socket opens even to be refused, so only the welcome counts.
    if (message.type === 'welcome') {
      failures = 0;
      onState({ state: 'open', code: null, text: 'Connected' });
    }
    onMessage(message);
  }

  /**
   * @param {number | null} code
   * @param {string} offered
   */
  function recover(code, offered) {
    const fallback = code === CLOSE.WRONG_TOKEN ? token(offered) : offered;

    if (fallback && fallback !== offered) {
      attempt(fallback);
    } else if (code && FINAL[code]) {
      onState({ state: 'closed', code, text: FINAL[code] });
    } else {
      retry = setTimeout(() => attempt(token()), retryDelay(code, failures++));
      onState({ state: 'retrying', code, text: LATER[code ?? 0] ?? 'Reconnecting…' });
    }
  }

  onState({ state: 'connecting', code: null, text: 'Connecting…' });
  attempt(token());
  return {
    /**
     * Drops the message while there is no connection.
     * @param {object} message
     */
    send(message) {
      if (line.socket.readyState === WebSocket.OPEN) line.socket.send(JSON.stringify(message));
    },
    close() {
      clearTimeout(retry);
      line.drop();
      onState({ state: 'closed', code: null, text: 'Disconnected' });
    },
  };
}
