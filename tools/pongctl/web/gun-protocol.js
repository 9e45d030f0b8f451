// The messages of docs/host-protocol.md that differ in Duck Hunt, as types.

/**
 * @typedef {object} Frame
 * @property {'frame'} type
 * @property {number} t The host's clock, in seconds.
 * @property {('start' | 'shot' | 'hit' | 'over')[]} events
 * @property {import('./protocol.js').Uniforms} uniforms
 */

/**
 * @typedef {object} Settings
 * @property {'free' | 'timed' | 'first'} mode
 * @property {number} seconds
 * @property {number} first_to
 * @property {number} magazine
 * @property {number} reload
 * @property {number} stream_delay
 * @property {number} max_rewind
 * @property {boolean} cameras
 */

/**
 * @typedef {object} Hunter
 * @property {number} gun
 * @property {string} name
 * @property {string} color
 * @property {number} score
 * @property {boolean} away
 * @property {boolean} face
 */

/**
 * @typedef {import('./protocol.js').AnyRoom &
 *   { winners: string[], time_left: number | null, settings: Settings, hunters: Hunter[] }} Room
 */

/**
 * @typedef {import('./protocol.js').AnyYou &
 *   { gun: number | null, color: string | null, score: number, ammo: number }} You
 */

/** @typedef {import('./screens.js').Situation<Room, You>} Situation */

/** @typedef {{ type: 'shot', result: 'hit' | 'miss' | 'empty' | 'closed' }} Shot */

/** @typedef {import('./protocol.js').Welcome | Frame | Shot} HostMessage Those that the gun reads. */

/**
 * @typedef {{ type: 'aim', x: number, y: number } |
 *   { type: 'fire', seen?: number, x?: number, y?: number } |
 *   { type: 'beat', on: boolean } |
 *   { type: 'face', rgb: string | null }} GunMessage
 */

export {};
