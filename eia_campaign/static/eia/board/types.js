// What the server sends. web/board/scene.py and web/board/hands/views.py make it.

/** @typedef {[number, number]} Point On the ground, from its top left corner. */
/** @typedef {{key: string, name: string, point: Point | null}} Site */
/** @typedef {{key: string, name: string, point: Point, kind?: string}} Town */
/** @typedef {{name: string, code: string, colour: string, ink: string}} Power */

/**
 * @typedef {object} Counter
 * @property {string} id
 * @property {string} power
 * @property {string} kind
 * @property {string} name
 * @property {number} count
 * @property {string} [minor]
 * @property {string} [stance]
 * @property {string} [identity] This and the next two are there only if the viewer may know them.
 * @property {number} [size]
 * @property {string} [holds]
 * @property {boolean} [planned]
 */

/** @typedef {{site: Site, counters: Counter[]}} Pile */
/** @typedef {{site: Town, power: string, counters: Counter[]}} Stack One power's part of a pile. */
/** @typedef {{kind: string, point: Point | null, told: string, url: string}} Mark */
/** @typedef {{power: string, points: Point[], told?: string, url?: string}} Arrow One with no words is planned. */

/**
 * @typedef {object} Scene
 * @property {string} caption
 * @property {string} month Empty for the present, and so is `query`.
 * @property {string} query
 * @property {string | null} earlier
 * @property {string | null} later
 * @property {number} colours
 * @property {string | null} ground It changes with the group's own picture, or with its scale.
 * @property {Pile[]} piles
 * @property {Mark[]} marks
 * @property {Arrow[]} arrows
 */

/**
 * @typedef {object} Hand
 * @property {string} panel
 * @property {string[]} movable
 * @property {Record<string, Site>} moved
 * @property {Pile[]} added
 * @property {Arrow[]} arrows
 * @property {string} at
 * @property {string} said
 * @property {boolean} refused
 * @property {string} undo
 * @property {number} seq
 * @property {string} draft It changes when the draft does.
 * @property {string} month
 * @property {string} token
 */

/**
 * @typedef {object} Opening
 * @property {Point} size
 * @property {import("./tiles.js").Tiles | null} tiles
 * @property {Record<string, Power>} powers
 * @property {string[]} own
 * @property {Town[]} towns
 * @property {Town | null} at
 * @property {Scene} scene
 */

export {};
