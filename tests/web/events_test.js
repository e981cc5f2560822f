// The log of events, and the swarm.
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { drag, holdKeys, logOf, open, wait } = require('./browser.js');

const AREA = { x: 0, y: 0, width: 400, height: 240 };

/** The lines about these two, without their names. */
async function storyOf(page, a, b) {
    const lines = (await logOf(page)).filter((line) => line.includes(a) && line.includes(b));
    return lines.map((line) => line.replace(/ [a-z ]+ and [a-z ]*[a-z]/, ''));
}

test('a pair enters, stays with a count, and leaves', async (t) => {
    const page = await open(t, 'events');
    for (const place of [
        [300, 150],
        [20, 100],
        [300, 150],
    ]) {
        await drag(page, AREA, place, place);
        await wait(page, 10);
    }
    assert.deepEqual(await storyOf(page, 'player', 'pond'), [
        '1 ENTER',
        '2 STAY × 9',
        '11 LEAVE',
        '21 ENTER',
        '22 STAY × 9',
    ]);
});

test('a coin that its listener removes still leaves', async (t) => {
    const page = await open(t, 'events');
    await holdKeys(page, ['ArrowRight'], 40);
    assert.deepEqual(await storyOf(page, 'player', 'coin'), ['25 ENTER', '25 LEAVE']);
});

test('the fast shot meets a player that it jumps over', async (t) => {
    const page = await open(t, 'events');
    await drag(page, AREA, [85, 40], [85, 40]);
    await wait(page, 10);
    assert.deepEqual(await storyOf(page, 'player', 'shot'), ['2 ENTER', '3 LEAVE']);
});

/** Two circles of radius 3 overlap if one's centre is within 6 of the other's. */
function expectedPairs(count) {
    return (((count * (count - 1)) / 2) * Math.PI * 6 ** 2) / (1274 * 698);
}

test("the slider sets the swarm's count, and its step is timed", async (t) => {
    const page = await open(t, 'swarm');
    const figure = async (id) => parseFloat((await page.textContent(id)).replace(',', ''));
    for (const count of [20000, 4000]) {
        await page.getByLabel('Number of circles').fill(String(count));
        await wait(page, 12);
        assert.equal(await figure('#circles'), count);
        assert.ok(Math.abs((await figure('#pairs')) / expectedPairs(count) - 1) < 0.1);
        assert.ok((await figure('#step-time')) > 0);
        assert.equal(await page.textContent('#refusal'), '');
    }
});
