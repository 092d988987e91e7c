// The shapes of what the server sends. Every string may come from a mod, and is only ever shown as text.

/**
 * @typedef {object} Mark
 * @property {string} at
 * @property {string} [about] The id of the thing that it stands for.
 * @property {string} [on]
 * @property {string} [group]
 * @property {string} [shape]
 * @property {string} [colour]
 * @property {number} [size]
 * @property {string} [text]
 * @property {number} [count]
 * @property {number} [owner]
 * @property {number[]} [claimed_by]
 * @property {boolean} [faded]
 * @property {string} [label]
 * @property {string} [detail]
 * @property {string} [why]
 */

/** @typedef {{id: string, title: string, owner: number | null, lines: string[], marks: Mark[]}} Panel */
/** @typedef {Panel & {x: number, y: number, covered: boolean, about: string[]}} Cell */
/** @typedef {Record<string, string>} Shapes */
/** @typedef {{id: string, grid: string, cells: Cell[], shapes: Shapes}} Board */
/** @typedef {{seat: number, players: string[], boards: Board[], panels: Panel[]}} View */
/** @typedef {{id: string, label: string, detail: string, about: string, owner: number | null, aside: boolean}} Choice */
/** @typedef {{number: number, prompt: string, class: string, options: Choice[]}} Decision */

/**
 * @typedef {object} State
 * @property {number} version A hash of all that this seat is shown.
 * @property {number} seat
 * @property {number} edition Grows when answers are taken back or replayed.
 * @property {number} replays Grows when the rules are replaced.
 * @property {string} notice What the host has done to the game.
 * @property {View | null} view
 * @property {Decision | null} decision
 * @property {string | null} suggestion The id of the option that the rules would pick.
 * @property {{from: number, lines: string[]}} log
 * @property {string[]} passes The classes of prompt that are passed automatically.
 * @property {{winners: number[], scores: number[]} | null} end
 * @property {boolean} halted Whether a rule has failed.
 */

/** @typedef {{game: string, name: string, mods: string[], seats: string[], changes: Summary[], glossary: Record<string, string>}} About */
/** @typedef {{name: string, doc: string, changes: {text: string}[]}} Summary */
/** @typedef {{summary: string, reasons: {text: string, detail: string, package: string, file: string, line: number}[]}} Finding */
/** @typedef {{severity: string, report: string}} Problem */
/** @typedef {{id: string, name: string, doc: string}} Package */
/** @typedef {{id: string, title: string, created: number, seats: {name: string, token: string | null}[]}} Listing */
/** @typedef {{id: string, doc: string | null, type: string, value: unknown, choices: {id: string, name: string}[]}} Setting */
/** @typedef {{ruleset: string, mods: string[], sets: string[]}} Order */
/** @typedef {{rulesets: (Package & {mods: Package[]})[], chosen: Order, players: string[], games: Listing[]}} Catalogue */
/** @typedef {{seats: string[], least: number, usual: number, settings: Setting[]}} Form */
/** @typedef {{ok: boolean, problems: Problem[], changes: Summary[], form: Form | null}} Verdict */

export {};
