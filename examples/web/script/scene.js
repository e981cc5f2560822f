// The playground's scene. Its form is the only record of it: a drag writes to the form's fields.
import { chosen, floatIn, input, radiansIn, select } from './dom.js';

/** @typedef {import('./stage.js').Point} Point */
/** @typedef {'overlap' | 'contact' | 'manifold' | 'distance' | 'ray' | 'sweep'} Question */

/**
 * @typedef {object} Shape
 * @property {'a' | 'b'} name
 * @property {string} kind As in make_KIND, of ../scenes/snippets.h.
 * @property {number} kindIndex
 * @property {Point} at
 * @property {number} angle In radians.
 * @property {number} scale
 */

/**
 * @typedef {object} Scene
 * @property {[Shape, Shape]} shapes
 * @property {Question} question
 * @property {Point} from The ray's start.
 * @property {Point} to The ray's end.
 * @property {Point} delta The sweep of a.
 */

/**
 * @param {string} name
 * @returns {Point}
 */
function readPoint(name) {
    return { x: floatIn(`${name}-x`), y: floatIn(`${name}-y`) };
}

/**
 * Whole numbers keep the listing short, and let shapes touch exactly.
 * @param {string} name
 * @param {Point} point
 */
export function writePoint(name, point) {
    input(`${name}-x`).valueAsNumber = Math.round(point.x);
    input(`${name}-y`).valueAsNumber = Math.round(point.y);
}

/**
 * @param {'a' | 'b'} name
 * @returns {Shape}
 */
function readShape(name) {
    const kinds = select(`${name}-kind`);
    return {
        name,
        kind: kinds.value,
        kindIndex: kinds.selectedIndex,
        at: readPoint(name),
        angle: radiansIn(`${name}-angle`),
        scale: floatIn(`${name}-scale`),
    };
}

/** @returns {Scene} */
export function readScene() {
    return {
        shapes: [readShape('a'), readShape('b')],
        question: /** @type {Question} */ (chosen('question')),
        from: readPoint('from'),
        to: readPoint('to'),
        delta: readPoint('delta'),
    };
}
