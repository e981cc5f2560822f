// The mover lab.
const assert = require('node:assert/strict');
const { readFileSync } = require('node:fs');
const { test } = require('node:test');
const { PHONE, drag, holdKeys, onStage, open, press, wait } = require('./browser.js');

const AREA = { x: 0, y: 0, width: 384, height: 240 };

function flagsOf(page) {
    return page.locator('#flags .set').allTextContents();
}

async function positionOf(page) {
    return (await page.textContent('#motion'))
        .match(/position: \((.*), (.*)\)/)
        .slice(1)
        .map(Number);
}

async function paint(page, brush, from, to = from) {
    await page.getByRole('radio', { name: brush, exact: true }).check();
    await drag(page, AREA, from, to);
}

/** Sets the controls with these ids, and gives the keys back to the stage. */
async function setOptions(page, options) {
    for (const [id, value] of Object.entries(options)) {
        if (typeof value === 'boolean') await page.setChecked(`#${id}`, value);
        else if (typeof value === 'string') await page.selectOption(`#${id}`, value);
        else await page.fill(`#${id}`, String(value));
    }
    await page.focus('#stage');
}

test('a wall that is painted blocks the body, and one that is erased does not', async (t) => {
    const page = await open(t, 'lab');
    await paint(page, 'Wall', [24, 216], [24, 184]);
    await holdKeys(page, ['ArrowLeft'], 40);
    assert.deepEqual(await positionOf(page), [38, 212]);
    assert.deepEqual(await flagsOf(page), ['on_floor', 'on_wall']);
    assert.match(
        await page.textContent('#motion'),
        /hit at .*normal \(1.00, -?0.00\), tile \(1, 13\)/,
    );
    await paint(page, 'Erase', [24, 216], [24, 184]);
    await holdKeys(page, ['ArrowLeft'], 40);
    assert.deepEqual(await positionOf(page), [22, 212]);
});

test('a finger paints a one-way, which a jump passes and lands on', async (t) => {
    const page = await open(t, 'lab', PHONE);
    await paint(page, 'Body', [352, 212]);
    await page.getByRole('radio', { name: 'One-way' }).tap();
    const { x, y } = await onStage(page, AREA, [360, 200]);
    await page.touchscreen.tap(x, y);
    await wait(page, 5);
    await page.getByRole('button', { name: 'Jump' }).tap();
    await wait(page, 60);
    assert.match(await page.textContent('#motion'), /floor: .*tile \(22, 12\)/);
});

test('a body that is walled in is stuck', async (t) => {
    const page = await open(t, 'lab');
    for (const y of [168, 184, 200, 216]) await paint(page, 'Wall', [24, y], [88, y]);
    await wait(page, 1);
    assert.deepEqual(await flagsOf(page), ['stuck']);
});

/** With and without the option, the body starts at a place, rests, and has keys held. */
const TRIALS = [
    { option: { response: 'CLD_STOP' }, at: [56, 212], keys: ['KeyA'], steps: 10 },
    { option: { top_down: true }, at: [56, 212], keys: ['KeyW'], steps: 10 },
    { option: { 'up-x': 1 }, at: [56, 212], keys: [], steps: 10 },
    { option: { 'up-y': 1 }, at: [56, 212], keys: [], steps: 10 },
    { option: { max_slope: 10 }, at: [136, 212], keys: ['KeyD'], steps: 20 },
    { option: { snap: 4 }, at: [200, 180], keys: ['KeyD'], steps: 14 },
    { option: { step_height: 5 }, at: [104, 212], keys: ['KeyD'], steps: 10 },
    { option: { nudge: 6 }, at: [301, 190], keys: ['Space'], steps: 15 },
    { option: { was_on_floor: true }, also: { snap: 40 }, at: [264, 190], keys: [], steps: 1 },
    { option: { lip: -1 }, at: [70, 212], keys: ['KeyD'], steps: 10 },
    { option: { drop_through: true }, at: [136, 100], keys: [], steps: 10 },
    { option: { flat_ceilings: true }, at: [74, 212], keys: ['Space'], steps: 12 },
    { option: { even_pace: true }, at: [136, 212], keys: ['KeyD'], steps: 20 },
    { option: { pushes: true }, at: [310, 100], keys: ['KeyD'], steps: 15 },
    { option: { ignore: true }, at: [280, 212], keys: ['KeyD'], steps: 20 },
];

async function endOfTrial(page, { at, keys, steps }, options) {
    await page.evaluate(() => document.getElementById('lab-options').reset());
    await press(page, 'Restart');
    await setOptions(page, options);
    await paint(page, 'Body', at);
    await wait(page, 4);
    await holdKeys(page, keys, steps);
    return positionOf(page);
}

test('each option changes where the body ends, and is in the C', async (t) => {
    const page = await open(t, 'lab');
    for (const { option, also, ...trial } of TRIALS) {
        const [field] = Object.keys(option)[0].split('-');
        const without = await endOfTrial(page, trial, { ...also });
        assert.ok(!(await page.textContent('#options')).includes(`.${field} = `), field);
        assert.notDeepEqual(await endOfTrial(page, trial, { ...also, ...option }), without, field);
        assert.ok((await page.textContent('#options')).includes(`.${field} = `), field);
    }
});

test('the options that are tried are all that the header has', () => {
    const [, struct] = readFileSync('collide.h', 'utf8').match(/struct cld_move_options {([^}]*)}/);
    const fields = struct.replace(/\/\*[^]*?\*\//g, '').match(/\w+(?=[;,])/g);
    const tried = TRIALS.map(({ option }) => Object.keys(option)[0].split('-')[0]);
    assert.deepEqual(new Set([...tried, 'ignore_count']), new Set(fields));
});

test('an option that is refused shows the message, and the body waits', async (t) => {
    const page = await open(t, 'lab');
    await wait(page, 30);
    await page.fill('#max_slope', '120');
    await holdKeys(page, ['KeyA'], 10);
    assert.match(await page.textContent('#refusal'), /^cld_move: /);
    assert.deepEqual(await positionOf(page), [56, 212]);
    await page.fill('#max_slope', '60');
    await holdKeys(page, ['KeyA'], 10);
    assert.equal(await page.textContent('#refusal'), '');
    assert.deepEqual(await positionOf(page), [41, 212]);
});
