// What main.js asks of each of the page's tabs.

/** @typedef {import('./stage.js').Point} Point */

/**
 * @typedef {object} View
 * @property {() => void} start Starts it afresh.
 * @property {(keys: number) => void} [step] Takes one step of time. What the C prints is logged.
 * @property {() => void} draw
 * @property {(at: Point) => (to: Point) => void} [grab] A press on the stage gives its drag.
 * @property {string} [action] What the action key does, if the view has one.
 * @property {boolean} takesKeys
 */

export {};
