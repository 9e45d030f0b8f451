// The messages of docs/host-protocol.md, as types. gun-protocol.js has those of Duck Hunt.

/** @typedef {0 | 1} Side */
/** @typedef {Record<string, number | number[]>} Uniforms */
/** @typedef {'serve' | 'wall' | 'hit' | 'point'} GameEvent */

/**
 * @typedef {object} Welcome
 * @property {'welcome'} type
 * @property {'player' | 'operator'} role
 * @property {'pong' | 'ducks'} game
 * @property {boolean} crowd
 * @property {{ width: number, height: number }} [sheet]
 * @property {import('./operator-protocol.js').Parameter[]} [settings_schema] For Duck Hunt's operator.
 * @property {string | null} watch_url
 */

/**
 * @typedef {object} Look
 * @property {'look'} type
 * @property {number} pieces
 * @property {number[]} backdrop
 * @property {number} video_opacity
 * @property {Uniforms} uniforms
 */

/**
 * @typedef {object} Frame
 * @property {'frame'} type
 * @property {GameEvent[]} events
 * @property {number} paddle_speed
 * @property {number} paddle_sink
 * @property {Uniforms} uniforms
 */

/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {'person' | 'away' | 'team' | 'computer'} kind
 * @property {number} score
 * @property {number} size
 */

/**
 * @typedef {object} Room
 * @property {'room'} type
 * @property {'idle' | 'countdown' | 'playing' | 'point' | 'over'} phase
 * @property {boolean} paused
 * @property {boolean} locked
 * @property {boolean} typed_names
 * @property {number} first_to
 * @property {Side | null} winner
 * @property {number} waiting
 * @property {[Contender, Contender]} sides
 */

/**
 * @typedef {object} You
 * @property {'you'} type
 * @property {'watching' | 'queued' | 'playing' | 'team'} status
 * @property {string | null} name
 * @property {string | null} key
 * @property {Side | null} side
 * @property {number} place
 * @property {number | null} y
 * @property {string | null} reason
 */

/** @typedef {Pick<Room, 'type' | 'phase' | 'paused' | 'locked' | 'typed_names' | 'waiting'>} AnyRoom */
/** @typedef {Omit<You, 'side' | 'y'>} AnyYou */

/** @typedef {{ type: 'error', reason: string }} Refusal */

/** @typedef {Welcome | Look | Frame | Room | You | Refusal} HostMessage */

/**
 * @typedef {{ type: 'join', name?: string } | { type: 'steer', y: number } | { type: 'leave' }}
 *   PlayerMessage
 */

export {};
