// The playground, and the C that it offers.
const assert = require('node:assert/strict');
const { execSync, spawnSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { test } = require('node:test');
const { PHONE, drag, onStage, open, press, redraw, touchScreen } = require('./browser.js');

const AREA = { x: -200, y: -140, width: 400, height: 280 };
const PROGRAM = `${process.env.BUILD}/web-objects/scene`;
/** Links the library that is already built, which takes a small part of the time. */
const PREBUILT = `-DCOLLIDE_IMPLEMENTATION_INCLUDED ${process.env.BUILD}/examples/support/collide.o`;

/** On stderr, a refusal has the library's name before it and its status after it. */
function compileAndRun(code, library) {
    const flags = '-std=c99 -Wall -Wextra -Wshadow -pedantic -Werror -I.';
    execSync(`${process.env.CC} ${flags} ${library} -x c - -lm -o ${PROGRAM}`, { input: code });
    const { status, stdout, stderr } = spawnSync(PROGRAM, { encoding: 'utf8' });
    assert.equal(status, 0);
    return {
        answer: stdout,
        refusal: stderr.split('\n')[0].replace(/^collide\S*: | \([a-z ]+\)$/g, ''),
    };
}

/** Sets the question and the fields, by their ids, and gives what the page then shows. */
function show(page, question, fields) {
    return page.evaluate(
        ([asked, values]) => {
            for (const [id, value] of Object.entries(values)) {
                const field = document.getElementById(id);
                field.value = value;
                field.dispatchEvent(new Event('input', { bubbles: true }));
            }
            document.querySelector(`[name=question][value=${asked}]`).click();
            window.showFrame(0);
            const text = (id) => document.getElementById(id).textContent;
            return { code: text('program'), answer: text('answer'), refusal: text('refusal') };
        },
        [question, fields],
    );
}

function valuesOf(page, selector) {
    return page.locator(selector).evaluateAll((all) => all.map(({ value }) => value));
}

let seed = 1;
function randomBetween(low, high) {
    seed = (seed * 48271) % 2147483647;
    return Number((low + ((high - low) * seed) / 2147483647).toFixed(2));
}

function randomPose(name, kind) {
    const pose = { x: randomBetween(-45, 45), y: randomBetween(-45, 45) };
    if (kind !== 'tiles') {
        pose.angle = randomBetween(-180, 180);
        pose.scale = randomBetween(0.5, 1.8);
    }
    const fields = Object.entries({ kind, ...pose });
    return Object.fromEntries(fields.map(([field, value]) => [`${name}-${field}`, value]));
}

/** Each pair is asked for its contact, and for the other questions in turn. */
function* scenesOf(kinds, questions) {
    const others = questions.filter((question) => question !== 'contact');
    for (const [i, a] of kinds.entries()) {
        for (const [j, b] of kinds.entries()) {
            const fields = { ...randomPose('a', a), ...randomPose('b', b) };
            yield ['contact', fields];
            const question = others[(i + j) % others.length];
            const apart = question === 'sweep' || question === 'distance';
            yield [question, apart ? { ...fields, 'a-x': -150 } : fields];
        }
    }
}

test("the C for every pair of kinds compiles, and gives the page's answer", async (t) => {
    const page = await open(t, 'playground');
    const kinds = await valuesOf(page, '#a-kind option');
    const questions = await valuesOf(page, '[name=question]');
    const answered = new Set();
    for (const [question, fields] of scenesOf(kinds, questions)) {
        const { code, ...shown } = await show(page, question, fields);
        assert.deepEqual(compileAndRun(code, PREBUILT), shown, code);
        if (/^overlap|\(-?\d+\.\d+, /.test(shown.answer)) answered.add(question);
    }
    assert.deepEqual([...answered].sort(), questions.sort());
});

test('the kinds on offer are all that the header has', async (t) => {
    const page = await open(t, 'playground');
    const [, list] = readFileSync('collide.h', 'utf8').match(/enum cld_kind {([^}]*)}/);
    const made = new Set(['0\n']); // CLD_INVALID
    for (const kind of await valuesOf(page, '#a-kind option')) {
        const { code } = await show(page, 'overlap', { 'a-kind': kind });
        const probe = code.replace('ask_overlap(a, b);', '$& printf("%d\\n", (int)a.kind);');
        made.add(compileAndRun(probe, PREBUILT).answer.replace(/.*\n/, ''));
    }
    assert.equal(made.size, list.match(/CLD_\w+/g).length);
    assert.deepEqual(
        await valuesOf(page, '#b-kind option'),
        await valuesOf(page, '#a-kind option'),
    );
});

test('what the button copies is a whole program', async (t) => {
    const page = await open(t, 'playground');
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await press(page, 'Copy the C');
    await page.getByText('Copied').waitFor();
    const code = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(compileAndRun(code, '').answer, await page.textContent('#answer'));
});

const TWO_CIRCLES = {
    'a-kind': 'circle',
    'a-x': -100,
    'a-y': 0,
    'a-angle': 0,
    'a-scale': 1,
    'b-kind': 'circle',
    'b-x': 100,
    'b-y': 0,
    'b-angle': 0,
    'b-scale': 1,
};

test('the answer follows a finger while it drags a shape', async (t) => {
    const page = await open(t, 'playground', PHONE);
    assert.match((await show(page, 'distance', TWO_CIRCLES)).answer, /^distance: 110.000/);
    const touch = await touchScreen(page);
    await touch(await onStage(page, AREA, [-100, 0]));
    await touch(await onStage(page, AREA, [-40, 0]));
    await page.waitForFunction(() => document.getElementById('a-x').value !== '-100', null, {
        polling: 20,
    });
    await redraw(page);
    assert.match(await page.textContent('#answer'), /^distance: 50.000/);
});

test('the handles turn and scale a shape, and aim a ray and a sweep', async (t) => {
    const page = await open(t, 'playground');
    await show(page, 'distance', { ...TWO_CIRCLES, 'a-kind': 'box' });
    await drag(page, AREA, [-100, -72], [-28, 0]);
    assert.match(await page.textContent('#answer'), /^distance: 115.000/);
    await drag(page, AREA, [-28, 0], [8, 0]);
    assert.match(await page.textContent('#answer'), /^distance: 95.000/);

    await show(page, 'ray', { ...TWO_CIRCLES, 'from-x': 0, 'from-y': 0, 'to-x': 0, 'to-y': 100 });
    await drag(page, AREA, [0, 100], [110, 0]);
    assert.match(await page.textContent('#answer'), /^a: no hit\nb: hit at t = 0.500/);

    await show(page, 'sweep', { 'delta-x': 0, 'delta-y': 100 });
    await drag(page, AREA, [-100, 100], [120, 0]);
    assert.match(await page.textContent('#answer'), /^hit at t = 0.500/);
});

test('a box that lies on another has a manifold of two contacts', async (t) => {
    const page = await open(t, 'playground');
    const boxes = { ...TWO_CIRCLES, 'a-kind': 'box', 'b-kind': 'box', 'a-x': 80, 'a-y': -76 };
    const { answer } = await show(page, 'manifold', boxes);
    assert.match(answer, /^contacts: 2\n.*\n(depth 4.000, point: \((40|140).000, .*\n){2}$/);
});

test("a refusal shows the library's message until its cause is gone", async (t) => {
    const page = await open(t, 'playground');
    for (const [question, fields, call] of [
        ['distance', { 'a-kind': 'concave' }, 'cld_distance'],
        ['contact', { 'b-kind': 'tiles', 'b-angle': 30 }, 'cld_rotate'],
        ['manifold', { 'b-kind': 'mask' }, 'cld_manifold'],
        ['contact', { 'a-scale': -1 }, 'cld_scale'],
        ['contact', { 'a-x': '1e30' }, 'cld_translate'],
    ]) {
        const { code, ...shown } = await show(page, question, fields);
        assert.ok(shown.refusal.startsWith(call), shown.refusal);
        assert.ok(await page.getByRole('alert').isVisible());
        assert.deepEqual(compileAndRun(code, PREBUILT), shown);
        assert.equal((await show(page, question, TWO_CIRCLES)).refusal, '');
    }
});

test('a field that is empty, tiny or past all floats still gives a program', async (t) => {
    const page = await open(t, 'playground');
    for (const typed of ['', '1e-44', '1e99', '-0', '16777218', '0.0625']) {
        const { code, ...shown } = await show(page, 'ray', { 'a-y': typed, 'from-x': typed });
        assert.deepEqual(compileAndRun(code, PREBUILT), shown, code);
    }
});
