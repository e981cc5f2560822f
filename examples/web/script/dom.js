// Finds elements by their types, and writes to them. Text is only ever written as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error(`the page has no ${type.name} "${id}"`);
    return found;
}

/** @param {string} id */
export function input(id) {
    return element(id, HTMLInputElement);
}

/** @param {string} id */
export function select(id) {
    return element(id, HTMLSelectElement);
}

/**
 * The value of the radio button that is checked in a group.
 * @param {string} name
 */
export function chosen(name) {
    const button = document.querySelector(`input[name="${name}"]:checked`);
    if (!(button instanceof HTMLInputElement)) throw new Error(`no "${name}" is chosen`);
    return button.value;
}

/**
 * A field's number as a C float. While it holds none, as in the middle of typing, that is 0.
 * @param {string} id
 */
export function floatIn(id) {
    const number = Math.fround(input(id).valueAsNumber);
    return Number.isFinite(number) ? number : 0;
}

/**
 * A field's degrees, in radians, as a C float.
 * @param {string} id
 */
export function radiansIn(id) {
    return Math.fround((floatIn(id) * Math.PI) / 180);
}

/**
 * Leaves the same text alone, which keeps a selection and spares a screen reader.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
    const target = element(id, HTMLElement);
    if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} text
 */
export function textElement(tag, className, text) {
    return Object.assign(document.createElement(tag), { className, textContent: text });
}
