// The keyboard and the buttons on the screen, as the KEY_ bits of ../../support/game.h.
import { element } from './dom.js';
import { stage } from './stage.js';

/** By KeyboardEvent.code, which a button on the screen has as its data-key. */
const KEY_BITS = new Map([
    ['ArrowLeft', 1],
    ['KeyA', 1],
    ['ArrowRight', 2],
    ['KeyD', 2],
    ['ArrowUp', 4],
    ['KeyW', 4],
    ['ArrowDown', 8],
    ['KeyS', 8],
    ['Space', 16],
    ['KeyK', 32],
    ['KeyL', 64],
]);
/** Save and load count once for each press. */
const HOLDABLE_BITS = 31;

/** @type {Map<string | number, number>} The bit that each key or pointer holds down. */
const held = new Map();
/** A press counts even if it is over before the next step. */
let tapped = 0;

/** The keys for one step. */
export function takeKeys() {
    const keys = [...held.values()].reduce((all, bit) => all | (bit & HOLDABLE_BITS), tapped);
    tapped = 0;
    return keys;
}

export function releaseKeys() {
    held.clear();
    tapped = 0;
}

/**
 * @param {string | number} holder
 * @param {number} bit
 */
function hold(holder, bit) {
    if (held.get(holder) !== bit) tapped |= bit;
    held.set(holder, bit);
}

/** @param {EventTarget | null} target */
function bitOfButton(target) {
    const button = target instanceof Element ? target.closest('[data-key]') : null;
    return KEY_BITS.get(button?.getAttribute('data-key') ?? '') ?? 0;
}

/**
 * A control that has the focus keeps the keys that it uses, and the browser keeps its shortcuts.
 * @param {KeyboardEvent} event
 */
function isForTheGame(event) {
    const { target, code } = event;
    const inNumberField = target instanceof HTMLInputElement && target.type === 'number';
    const free = inNumberField
        ? !code.startsWith('Arrow')
        : target === stage || target === document.body;
    return free && !event.ctrlKey && !event.metaKey && !event.altKey;
}

/** @param {() => boolean} wanted */
function listenToKeyboard(wanted) {
    addEventListener('keydown', (event) => {
        const bit = KEY_BITS.get(event.code);
        if (!bit || !wanted() || !isForTheGame(event)) return;
        event.preventDefault();
        hold(event.code, bit);
    });
    addEventListener('keyup', (event) => held.delete(event.code));
    addEventListener('blur', releaseKeys);
}

/** A thumb may slide from one button to the next, and another thumb may hold a third. */
function listenToPad() {
    const pad = element('pad', HTMLElement);
    pad.addEventListener('pointerdown', (event) =>
        hold(event.pointerId, bitOfButton(event.target)),
    );
    pad.addEventListener('contextmenu', (event) => event.preventDefault());
    addEventListener('pointermove', (event) => {
        if (!held.has(event.pointerId)) return;
        hold(event.pointerId, bitOfButton(document.elementFromPoint(event.clientX, event.clientY)));
    });
    addEventListener('pointerup', (event) => held.delete(event.pointerId));
    addEventListener('pointercancel', (event) => held.delete(event.pointerId));
    // The pad has heard a pointer's click already, but not one from the keyboard.
    addEventListener('click', (event) => {
        const heard = event.detail > 0 && event.composedPath().includes(pad);
        if (!heard) tapped |= bitOfButton(event.target);
    });
}

/** After a control is used with a pointer, Space should jump, and not use the control again. */
function returnFocusToStage() {
    let byPointer = false;
    addEventListener('pointerdown', () => (byPointer = true));
    addEventListener('keydown', () => (byPointer = false));
    /** @type {(selector: string) => (event: Event) => void} */
    const refocusAfter = (selector) => (event) => {
        if (byPointer && event.target instanceof Element && event.target.closest(selector))
            stage.focus({ preventScroll: true });
    };
    addEventListener('click', refocusAfter('a, button, [type=radio], [type=checkbox]'));
    addEventListener('change', refocusAfter('select'));
}

/** @param {() => boolean} wanted Does the view in sight take keys? If not, they scroll. */
export function listenToKeys(wanted) {
    listenToKeyboard(wanted);
    listenToPad();
    returnFocusToStage();
}
