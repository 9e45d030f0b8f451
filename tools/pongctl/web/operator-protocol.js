// The messages of docs/host-protocol.md that only the operator gets, as types.

/** @typedef {number | boolean | string} Value */

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string} group
 * @property {'number' | 'integer' | 'boolean' | 'color' | 'enum' | 'text'} type
 * @property {Value} default
 * @property {string} blurb
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [choices]
 */

/** @typedef {{ type: 'style', schema?: Parameter[], params: Record<string, Value> }} Style */

/**
 * @typedef {object} Member
 * @property {number} id
 * @property {string} name
 * @property {'queued' | 'playing' | 'team'} status
 * @property {import('./protocol.js').Side | null} [side] In Pong.
 * @property {number | null} [gun] In Duck Hunt.
 * @property {boolean} away
 */

/**
 * @typedef {object} Overlay
 * @property {string} url Without its user and query, which can hold a token.
 * @property {boolean} connected
 * @property {string | null} error
 * @property {number | null} fps
 * @property {{ width: number, height: number, aspect: number } | null} video
 */

/**
 * @typedef {object} Panel
 * @property {'panel'} type
 * @property {string} join_url
 * @property {number} clients
 * @property {number} member_count
 * @property {Member[]} members
 * @property {{ player: string, fixed: boolean }[]} computers
 * @property {string[]} choices
 * @property {Overlay[]} overlays
 */

/** @typedef {import('./protocol.js').HostMessage | Style | Panel} OperatorMessage */
/** @typedef {(message: { type: string, [key: string]: unknown }) => void} Send */
/**
 * @template [Room=import('./protocol.js').AnyRoom]
 * @typedef {(room: Room, panel: Panel) => void} View
 */

export {};
