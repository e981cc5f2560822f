// The games, and the controls that run them.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { test } = require('node:test');
const {
    PHONE,
    centreOf,
    holdKeys,
    logOf,
    open,
    openLive,
    pictureOf,
    press,
    redraw,
    showFrames,
    touchScreen,
    wait,
} = require('./browser.js');

const KEYS = {
    KEY_LEFT: 'ArrowLeft',
    KEY_RIGHT: 'ArrowRight',
    KEY_UP: 'ArrowUp',
    KEY_DOWN: 'ArrowDown',
    KEY_ACTION: 'Space',
    KEY_SAVE: 'KeyK',
    KEY_LOAD: 'KeyL',
};

function recordingOf(game) {
    const source = readFileSync(`examples/support/recordings/${game}.c`, 'utf8');
    return [...source.matchAll(/{([1-9]\d*), (.*?), (true|false)}/g)].map(
        ([, steps, keys, shown]) => ({
            steps: Number(steps),
            keys: (keys.match(/KEY_\w+/g) ?? []).map((key) => KEYS[key]),
            shown: shown === 'true',
        }),
    );
}

/** The news and the captions, without the line that the bullet game prints as it stops. */
function nativeRunOf(game) {
    const output = execFileSync(`${process.env.BUILD}/examples/${game}`, { encoding: 'utf8' });
    const lines = [...output.matchAll(/^frame (\d+): (.*)/gm)];
    return lines.map(([, step, text]) => `${step} ${text}`).filter((line) => !/unfreed/.test(line));
}

async function playRecording(page, game) {
    const captions = [];
    let step = 0;
    for (const { steps, keys, shown } of recordingOf(game)) {
        await holdKeys(page, keys, steps);
        step += steps;
        if (shown) captions.push(`${step} ${await page.textContent('#caption')}`);
    }
    return [...(await logOf(page)), ...captions].sort((a, b) => parseInt(a) - parseInt(b));
}

for (const game of ['platformer', 'top_down', 'bullets']) {
    test(`after a restart, ${game} plays by the keyboard as its native build does`, async (t) => {
        const page = await open(t, game.replace('_', '-'));
        await holdKeys(page, ['ArrowRight', 'Space'], 150);
        await press(page, 'Restart');
        const expected = nativeRunOf(game);
        assert.ok(expected.length > 4);
        assert.deepEqual(await playRecording(page, game), expected);
        assert.equal(await page.textContent('#refusal'), '');
    });
}

test("a game runs on the browser's own frames", async (t) => {
    const page = await openLive(t, 'platformer');
    await page.getByText('coins: 0').waitFor();
    await page.keyboard.down('ArrowRight');
    await page.getByText('ENTER player coin').first().waitFor();
});

test('two fingers run and jump as two keys do', async (t) => {
    const page = await open(t, 'platformer', PHONE);
    await holdKeys(page, ['KeyD'], 70);
    await holdKeys(page, ['KeyD', 'Space'], 20);
    await holdKeys(page, ['KeyA'], 10);
    await wait(page, 5);
    const byKeys = await pictureOf(page);

    await press(page, 'Restart');
    const touch = await touchScreen(page);
    const button = (name) => centreOf(page.getByRole('button', { name, exact: true }));
    await touch(await button('Right'));
    await wait(page, 70);
    await touch(await button('Right'), await button('Jump'));
    await wait(page, 20);
    await touch();
    await touch(await button('Left'));
    await wait(page, 10);
    await touch();
    await wait(page, 5);
    assert.ok((await pictureOf(page)) === byKeys);
    assert.equal(await page.textContent('#caption'), 'coins: 1');
});

test('the buttons save and load, and a restart forgets the save', async (t) => {
    const page = await open(t, 'platformer', PHONE);
    const use = async (name) => {
        await page.getByRole('button', { name, exact: true }).tap();
        await wait(page, 1);
    };
    await use('Save');
    const saved = await pictureOf(page);
    await holdKeys(page, ['ArrowRight'], 80);
    assert.equal(await page.textContent('#caption'), 'coins: 1');
    await use('Load');
    assert.ok((await pictureOf(page)) === saved);
    await use('Restart');
    await holdKeys(page, ['KeyL'], 5);
    assert.deepEqual(await logOf(page), ['2 nothing has been saved']);
});

test('a tap that is over before the next step still counts', async (t) => {
    const page = await open(t, 'platformer');
    const standing = await pictureOf(page);
    await wait(page, 5);
    assert.ok((await pictureOf(page)) === standing);
    await page.keyboard.press('Space');
    await wait(page, 5);
    assert.ok((await pictureOf(page)) !== standing);
});

test('a pause holds time, a step takes one, and a resume does not catch up', async (t) => {
    const page = await open(t, 'platformer');
    await wait(page, 10);
    await press(page, 'Pause');
    await holdKeys(page, ['Space'], 30);
    assert.equal(await page.textContent('#steps'), 'step 10');
    await press(page, 'Step');
    await wait(page, 30);
    assert.equal(await page.textContent('#steps'), 'step 11');
    await press(page, 'Resume');
    await wait(page, 2);
    assert.equal(await page.textContent('#steps'), 'step 13');
});

test('the debug overlay comes and goes while paused', async (t) => {
    const page = await open(t, 'top-down');
    await press(page, 'Pause');
    const plain = await pictureOf(page);
    for (const on of [true, false]) {
        await page.getByLabel('Debug overlay').setChecked(on);
        await redraw(page);
        assert.equal((await pictureOf(page)) !== plain, on);
    }
});

test('a second is 60 steps on any display', async (t) => {
    const page = await open(t, 'platformer');
    for (const hertz of [24, 30, 60, 75, 144, 240]) {
        await press(page, 'Restart');
        await showFrames(page, Array(hertz).fill(1000 / hertz));
        assert.equal(await page.textContent('#steps'), 'step 60', `at ${hertz} Hz`);
    }
});

test('a minute in a hidden tab is not played afterwards', async (t) => {
    const page = await open(t, 'platformer');
    await showFrames(page, [60000, 0, 0]);
    assert.equal(await page.textContent('#steps'), 'step 6');
});
