// The playground: two shapes to drag, a question about them, and the C that asks it.
import { element, input, select, setText } from './dom.js';
import { forgetRefusals, printedBy, wasm } from './library.js';
import { offerCopy, showListing } from './listing.js';
import { programOf } from './program.js';
import { readScene, writePoint } from './scene.js';
import { drawHandle, drawLabel, inUnits } from './stage.js';

/** @typedef {import('./stage.js').Point} Point */
/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./scene.js').Shape} Shape */

/**
 * @typedef {object} Handle
 * @property {Point} at
 * @property {Point} [root] What it turns about.
 * @property {number} colour
 * @property {string} label
 * @property {(to: Point) => void} drag
 */

const HANDLE_COLOURS = { a: 0x6cb2ff, b: 0xf5b85a, cast: 0xf0f4fa };
/** From a shape's position to the handle that turns and scales it, at a scale of 1. */
const ARM = 72;
/** A drag scales by twentieths, and keeps the handle clear of the shape's middle. */
const SCALE_STEPS = 20;
const LEAST_SCALE = 0.4;
/** How far a finger may miss by, in CSS pixels. */
const GRIP = 22;

/** @type {(a: Point, b: Point) => Point} */
const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });
/** @type {(a: Point, b: Point) => Point} */
const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y });

/**
 * The handle is above a shape that is not turned.
 * @param {Shape} shape
 * @returns {Handle}
 */
function turningHandle({ name, at, angle, scale }) {
    return {
        at: plus(at, { x: ARM * scale * Math.sin(angle), y: -ARM * scale * Math.cos(angle) }),
        root: at,
        colour: HANDLE_COLOURS[name],
        label: name,
        drag(to) {
            const arm = minus(to, at);
            const degrees = (Math.atan2(arm.x, -arm.y) * 180) / Math.PI;
            input(`${name}-angle`).valueAsNumber = Math.round(degrees);
            const steps = Math.round((Math.hypot(arm.x, arm.y) / ARM) * SCALE_STEPS);
            input(`${name}-scale`).valueAsNumber = Math.max(steps / SCALE_STEPS, LEAST_SCALE);
        },
    };
}

/**
 * @param {'from' | 'to' | 'delta'} name
 * @param {Scene} scene
 * @param {Point} origin
 * @returns {Handle}
 */
function castHandle(name, scene, origin = { x: 0, y: 0 }) {
    return {
        at: plus(origin, scene[name]),
        colour: HANDLE_COLOURS.cast,
        label: name,
        drag: (to) => writePoint(name, minus(to, origin)),
    };
}

/** @param {Scene} scene */
function handlesOf(scene) {
    const handles = scene.shapes.map(turningHandle);
    if (scene.question === 'ray') handles.push(castHandle('from', scene), castHandle('to', scene));
    if (scene.question === 'sweep') handles.push(castHandle('delta', scene, scene.shapes[0].at));
    return handles;
}

/**
 * @param {Point} press
 * @returns {(to: Point) => void}
 */
function grabScene(press) {
    const scene = readScene();
    const reach = inUnits(GRIP);
    /** @param {{ at: Point }} thing */
    const distance = ({ at }) => Math.hypot(at.x - press.x, at.y - press.y);
    const [handle] = handlesOf(scene).sort((a, b) => distance(a) - distance(b));
    if (distance(handle) < reach) return (to) => handle.drag(plus(handle.at, minus(to, press)));
    const [shape] = scene.shapes
        .filter((_, which) => wasm.playground_is_near(which, press.x, press.y, reach))
        .sort((a, b) => distance(a) - distance(b));
    if (!shape) return () => {};
    return (to) => writePoint(shape.name, plus(shape.at, minus(to, press)));
}

/** @param {Scene} scene */
function ask({ shapes, question, from, to, delta }) {
    for (const [which, { kindIndex, at, angle, scale }] of shapes.entries())
        wasm.playground_place(which, kindIndex, at.x, at.y, angle, scale);
    if (question === 'ray') wasm.playground_ray(from.x, from.y, to.x, to.y);
    else if (question === 'sweep')
        wasm.playground_sweep(shapes[0].at.x, shapes[0].at.y, delta.x, delta.y);
    else wasm[`playground_${question}`]();
}

function drawScene() {
    const scene = readScene();
    forgetRefusals();
    const answer = printedBy(() => ask(scene));
    for (const { at, root = at, colour, label } of handlesOf(scene)) {
        drawHandle(root, at, colour);
        drawLabel(at.x, at.y - inUnits(14), label, colour);
    }
    setText('answer', answer);
    showListing('program', programOf(scene));
    element('ray-fields', HTMLElement).hidden = scene.question !== 'ray';
    element('sweep-fields', HTMLElement).hidden = scene.question !== 'sweep';
}

/**
 * A tile map does not turn or scale, so it starts out in a pose that the library takes.
 * @param {'a' | 'b'} name
 */
function straightenTileMaps(name) {
    const kinds = select(`${name}-kind`);
    kinds.addEventListener('input', () => {
        if (kinds.value !== 'tiles') return;
        input(`${name}-angle`).valueAsNumber = 0;
        input(`${name}-scale`).valueAsNumber = 1;
    });
}

/** @returns {import('./view.js').View} */
export function playgroundView() {
    straightenTileMaps('a');
    straightenTileMaps('b');
    offerCopy('program');
    return { takesKeys: false, start() {}, draw: drawScene, grab: grabScene };
}
