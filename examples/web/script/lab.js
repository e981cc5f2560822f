// The mover lab: brushes, the fields of cld_move_options, and what the last move reported.
import { chosen, element, floatIn, input, radiansIn, select, setText } from './dom.js';
import { printedBy, wasm } from './library.js';
import { floatLiteral, offerCopy, showListing } from './listing.js';

/** @typedef {import('./stage.js').Point} Point */

/** A stroke is painted at points this far apart, so that a quick one skips no tile. */
const BRUSH_SPACING = 4;

/** @param {string} id */
function isOn(id) {
    return input(id).checked;
}

function setOptions() {
    wasm.lab_set_body(select('body').selectedIndex);
    wasm.lab_set_options(
        select('response').selectedIndex,
        isOn('top_down'),
        floatIn('up-x'),
        floatIn('up-y'),
        radiansIn('max_slope'),
        floatIn('snap'),
        floatIn('step_height'),
        floatIn('nudge'),
        floatIn('lip'),
        isOn('drop_through'),
        isOn('was_on_floor'),
        isOn('flat_ceilings'),
        isOn('even_pace'),
        isOn('pushes'),
        isOn('ignore'),
    );
}

/** The options as C, without the fields that are zero. */
function optionsCode() {
    const up = [floatIn('up-x'), floatIn('up-y')];
    const lengths = ['snap', 'step_height', 'nudge', 'lip'];
    const switches = ['top_down', 'drop_through', 'was_on_floor', 'flat_ceilings', 'even_pace'];
    const fields = [
        ['response', select('response').selectedIndex > 0 ? select('response').value : '0'],
        ['up', up.some(Boolean) ? `{${up.map(floatLiteral).join(', ')}}` : '0'],
        ['max_slope', floatLiteral(radiansIn('max_slope'))],
        ...lengths.map((name) => [name, floatLiteral(floatIn(name))]),
        ...switches.map((name) => [name, isOn(name) ? 'true' : '0']),
        ['pushes', isOn('pushes') ? 'CRATE' : '0'],
        ['ignore', isOn('ignore') ? '&boulder' : '0'],
        ['ignore_count', isOn('ignore') ? '1' : '0'],
    ];
    const lines = fields
        .filter(([, value]) => value !== '0')
        .map(([name, value]) => `    .${name} = ${value},\n`);
    return `const cld_move_options options = {${lines.length ? `\n${lines.join('')}` : '0'}};\n`;
}

/**
 * @param {Point} press
 * @returns {(to: Point) => void}
 */
function grabBrush(press) {
    const tool = chosen('brush');
    if (tool === 'body' || tool === 'crate')
        return (to) => wasm.lab_put(tool === 'crate', to.x, to.y);
    let from = press;
    return (to) => {
        const dabs = 1 + Math.floor(Math.hypot(to.x - from.x, to.y - from.y) / BRUSH_SPACING);
        for (let dab = 1; dab <= dabs; dab++) {
            const x = from.x + ((to.x - from.x) * dab) / dabs;
            const y = from.y + ((to.y - from.y) * dab) / dabs;
            wasm.lab_paint(x, y, tool.charCodeAt(0));
        }
        from = to;
    };
}

function showFlags() {
    const bits = wasm.lab_flags();
    for (const [index, flag] of [...element('flags', HTMLElement).children].entries()) {
        const isSet = Boolean(bits & (1 << index));
        flag.classList.toggle('set', isSet);
        flag.ariaLabel = `${flag.textContent}: ${isSet}`;
    }
}

function drawLab() {
    wasm.lab_draw();
    showFlags();
    setText('motion', printedBy(wasm.lab_print));
    showListing('options', optionsCode());
}

/** @returns {import('./view.js').View} */
export function labView() {
    element('lab-options', HTMLElement).addEventListener('input', setOptions);
    offerCopy('options');
    return {
        action: 'Jump',
        takesKeys: true,
        start() {
            wasm.lab_start();
            setOptions();
        },
        step: (keys) => wasm.lab_update(keys),
        draw: drawLab,
        grab: grabBrush,
    };
}
