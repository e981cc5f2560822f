// Turns a display's frames, at any rate, into steps of one size.

const STEP_MS = 1000 / 60;
/** After a longer gap, as in a hidden tab, the rest of the time is dropped. */
const MOST_STEPS_A_FRAME = 6;

/**
 * Calls back in each frame, with the number of steps that are due.
 * @param {(steps: number) => void} onFrame
 */
export function runClock(onFrame) {
    /** @type {number | undefined} */
    let origin;
    let taken = 0;
    /** @param {number} now */
    function frame(now) {
        origin ??= now;
        // Rounding to the nearest keeps a 60 Hz display's jitter from giving 0 steps and then 2.
        const due = Math.round((now - origin) / STEP_MS);
        onFrame(Math.min(due - taken, MOST_STEPS_A_FRAME));
        taken = due;
        requestAnimationFrame(frame);
    }
    requestAnimationFrame(frame);
}
