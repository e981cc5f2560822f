// Writes C: its numbers, its colours on the page, and its copy on the clipboard.
import { element, setText, textElement } from './dom.js';

const TOKEN =
    /(?<comment>\/\*.*?\*\/)|(?<string>".*?")|(?<keyword>#\w+|\b(?:static|const|void|int|float|char|if|else|for|return|true|false)\b)|(?<call>\b(?:cld|CLD)_\w+)|\w+|[^]/g;

/**
 * The shortest C constant that gives this float.
 * @param {number} value
 */
export function floatLiteral(value) {
    if (Number.isInteger(value) && Math.abs(value) <= 2 ** 24) return String(value);
    let digits = 1;
    while (Math.fround(Number(value.toPrecision(digits))) !== Math.fround(value)) digits++;
    const text = value.toPrecision(digits);
    return /[.e]/.test(text) ? `${text}f` : `${text}.0f`;
}

/**
 * @param {string} id
 * @param {string} code
 */
export function showListing(id, code) {
    const listing = element(id, HTMLElement);
    if (listing.textContent === code) return;
    listing.replaceChildren();
    for (const { 0: text, groups = {} } of code.matchAll(TOKEN)) {
        const kind = Object.keys(groups).find((name) => groups[name]);
        listing.append(kind ? textElement('span', kind, text) : text);
    }
    listing.normalize();
    listing.scrollTop = listing.scrollHeight; // what changes is at the end
    setText(`${id}-copied`, '');
}

/**
 * A page from plain http has no clipboard, and a browser may deny it.
 * @param {string} id
 */
async function copyListing(id) {
    const listing = element(id, HTMLElement);
    try {
        await navigator.clipboard.writeText(listing.textContent);
        setText(`${id}-copied`, 'Copied');
    } catch {
        getSelection()?.selectAllChildren(listing);
        setText(`${id}-copied`, 'No clipboard here: copy the selection');
    }
}

/** @param {string} id */
export function offerCopy(id) {
    element(`${id}-copy`, HTMLButtonElement).addEventListener('click', () => copyListing(id));
}
