// The list of what has happened, newest first.
import { element, textElement } from './dom.js';

const MOST_LINES = 100;
const logList = element('log', HTMLOListElement);

/** @type {Map<string, { counter: HTMLElement, steps: number }>} The pairs that are staying. */
const stays = new Map();

/**
 * @param {number} step
 * @param {string} phase
 * @param {string} text
 */
function addLine(step, phase, text) {
    const line = document.createElement('li');
    line.append(textElement('span', 'when', String(step)), ' ');
    if (phase) line.append(textElement('b', phase.toLowerCase(), phase), ' ');
    line.append(text);
    logList.prepend(line);
    if (logList.children.length > MOST_LINES) logList.lastElementChild?.remove();
    return line;
}

/**
 * A pair stays in every step, so its one line keeps a count.
 * @param {number} step
 * @param {string} pair
 */
function countStay(step, pair) {
    let stay = stays.get(pair);
    if (!stay) {
        stay = { counter: textElement('span', 'count', ''), steps: 0 };
        addLine(step, 'STAY', pair).append(stay.counter);
        stays.set(pair, stay);
    }
    stay.counter.textContent = ` × ${++stay.steps}`;
}

/**
 * @param {number} step
 * @param {string} lines
 */
export function addToLog(step, lines) {
    for (const [, phase = '', text] of lines.matchAll(/^(?:(ENTER|STAY|LEAVE) )?(.+)$/gm)) {
        if (phase === 'STAY') countStay(step, text);
        else addLine(step, phase, text);
        if (phase === 'LEAVE') stays.delete(text);
    }
}

export function clearLog() {
    stays.clear();
    logList.replaceChildren();
}
