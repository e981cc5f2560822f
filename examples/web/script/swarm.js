// The swarm: its count, and the time of its step.
import { input, setText } from './dom.js';
import { wasm } from './library.js';

/** A browser's timer is coarse, so the time shown is the mean of this many steps. */
const STEPS_TIMED = 60;

/** @type {number[]} */
let stepTimes = [];

function resizeSwarm() {
    wasm.swarm_resize(input('count').valueAsNumber);
    stepTimes = [];
}

function stepSwarm() {
    wasm.swarm_move();
    const before = performance.now();
    wasm.swarm_step();
    stepTimes.push(performance.now() - before);
    if (stepTimes.length > STEPS_TIMED) stepTimes.shift();
}

function drawSwarm() {
    wasm.swarm_draw();
    const mean = stepTimes.reduce((sum, time) => sum + time, 0) / stepTimes.length;
    setText('circles', input('count').valueAsNumber.toLocaleString('en'));
    setText('pairs', wasm.swarm_pairs().toLocaleString('en'));
    setText('step-time', stepTimes.length > 0 ? `${mean.toFixed(2)} ms` : '–');
}

/** @returns {import('./view.js').View} */
export function swarmView() {
    input('count').addEventListener('input', resizeSwarm);
    return {
        takesKeys: false,
        start() {
            wasm.swarm_start();
            resizeSwarm();
        },
        step: stepSwarm,
        draw: drawSwarm,
    };
}
