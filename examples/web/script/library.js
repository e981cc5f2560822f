// The WebAssembly module: what it exports, and what ../page.h promises it.
import { element } from './dom.js';
import {
    addEdge,
    beginPicture,
    drawArrow,
    drawDot,
    drawLabel,
    drawPixels,
    paintEdges,
} from './stage.js';

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(index: number) => void} games_start
 * @property {(keys: number) => void} games_update
 * @property {(overlay: boolean) => void} games_draw
 * @property {(which: number, kind: number, x: number, y: number,
 *     angle: number, scale: number) => void} playground_place
 * @property {(which: number, x: number, y: number, reach: number) => 0 | 1} playground_is_near
 * @property {() => void} playground_overlap
 * @property {() => void} playground_contact
 * @property {() => void} playground_manifold
 * @property {() => void} playground_distance
 * @property {(fromX: number, fromY: number, toX: number, toY: number) => void} playground_ray
 * @property {(x: number, y: number, deltaX: number, deltaY: number) => void} playground_sweep
 * @property {() => void} lab_start
 * @property {(index: number) => void} lab_set_body
 * @property {(response: number, topDown: boolean, upX: number, upY: number, maxSlope: number,
 *     snap: number, stepHeight: number, nudge: number, lip: number, dropThrough: boolean,
 *     wasOnFloor: boolean, flatCeilings: boolean, evenPace: boolean, pushes: boolean,
 *     ignore: boolean) => void} lab_set_options
 * @property {(x: number, y: number, tile: number) => void} lab_paint
 * @property {(isCrate: boolean, x: number, y: number) => void} lab_put
 * @property {(keys: number) => void} lab_update
 * @property {() => number} lab_flags
 * @property {() => void} lab_print
 * @property {() => void} lab_draw
 * @property {() => void} events_start
 * @property {(x: number, y: number) => void} events_put_player
 * @property {(keys: number) => void} events_update
 * @property {() => void} events_draw
 * @property {() => void} swarm_start
 * @property {(count: number) => void} swarm_resize
 * @property {() => void} swarm_move
 * @property {() => void} swarm_step
 * @property {() => number} swarm_pairs
 * @property {() => void} swarm_draw
 */

/** @type {Exports} */
export let wasm;
let output = '';
let refusal = '';

/** @param {number} address */
function stringAt(address) {
    const bytes = new Uint8Array(wasm.memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

const IMPORTS = {
    sinf: Math.sin,
    cosf: Math.cos,
    hypotf: Math.hypot,
    page_view: beginPicture,
    page_edge: addEdge,
    page_paint: paintEdges,
    page_dot: drawDot,
    page_arrow: drawArrow,
    /** @type {(x: number, y: number, text: number, colour: number) => void} */
    page_label: (x, y, text, colour) => drawLabel(x, y, stringAt(text), colour),
    /** @type {(address: number, columns: number, rows: number) => void} */
    page_pixels: (address, columns, rows) => {
        const bytes = new Uint8ClampedArray(wasm.memory.buffer, address, 4 * columns * rows);
        drawPixels(new ImageData(bytes, columns, rows));
    },
    /** @param {number} text */
    page_print: (text) => {
        output += stringAt(text);
    },
    /** @param {number} message */
    page_refusal: (message) => {
        refusal ||= stringAt(message);
    },
};

export async function loadLibrary() {
    const encoded = element('module', HTMLScriptElement).text;
    const bytes = Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
    const { instance } = await WebAssembly.instantiate(bytes, { env: IMPORTS });
    wasm = /** @type {Exports} */ (instance.exports);
}

/**
 * What the C prints during a call.
 * @param {() => void} call
 */
export function printedBy(call) {
    output = '';
    call();
    return output;
}

/** The first refusal since they were forgotten, which is the cause of any others; or ''. */
export function firstRefusal() {
    return refusal;
}

export function forgetRefusals() {
    refusal = '';
}
