// The C program that makes the playground's scene and prints its answer.
import { element } from './dom.js';
import { floatLiteral } from './listing.js';

/** @typedef {import('./scene.js').Scene} Scene */

const PREAMBLE = `#define COLLIDE_IMPLEMENTATION
#include "collide.h"
#include <stdio.h>`;

/** The functions of ../scenes/snippets.h, each after those that it calls. */
const SNIPPETS = [
    ...element('snippets', HTMLScriptElement).text.matchAll(/^static \w+ (\w+)\([^]*?^}/gm),
].map(([code, name]) => ({ code, name }));

/** @param {import('./stage.js').Point} point */
function vecCode(point) {
    return `cld_xy(${floatLiteral(point.x)}, ${floatLiteral(point.y)})`;
}

/** @param {import('./scene.js').Shape} shape */
function shapeCode({ name, kind, at, angle, scale }) {
    const lines = [`cld_shape ${name} = make_${kind}();`];
    if (scale !== 1) lines.push(`${name} = cld_scale(${name}, ${floatLiteral(scale)});`);
    if (angle !== 0) lines.push(`${name} = cld_rotate(${name}, ${floatLiteral(angle)});`);
    lines.push(`${name} = cld_translate(${name}, ${vecCode(at)});`);
    return lines;
}

/** @param {Scene} scene */
function questionCode({ question, from, to, delta }) {
    if (question === 'sweep') return [`ask_sweep(a, ${vecCode(delta)}, b);`];
    if (question !== 'ray') return [`ask_${question}(a, b);`];
    return [
        `const cld_vec from = ${vecCode(from)};`,
        `const cld_vec to = ${vecCode(to)};`,
        'ask_ray("a", a, from, to);',
        'ask_ray("b", b, from, to);',
    ];
}

/** @param {Scene} scene */
export function programOf(scene) {
    const body = [...scene.shapes.flatMap(shapeCode), ...questionCode(scene), 'return 0;'];
    let code = `int main(void)\n{\n${body.map((line) => `    ${line}\n`).join('')}}\n`;
    for (const snippet of [...SNIPPETS].reverse())
        if (code.includes(`${snippet.name}(`)) code = `${snippet.code}\n\n${code}`;
    return `${PREAMBLE}\n\n${code}`;
}
