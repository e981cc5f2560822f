// Opens the built page from the disk, on a display whose frames the test gives out.
const assert = require('node:assert/strict');
const { after, before } = require('node:test');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');

const ADDRESS = pathToFileURL(`${process.env.BUILD}/web/index.html`).href;
const DESKTOP = { viewport: { width: 1366, height: 768 } };
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const STEP_MS = 1000 / 60;
const STEPS_A_FRAME = 6;

let browser;
before(async () => {
    assert.ok(process.env.CHROMIUM, 'Chromium was not found: install it, or set CHROMIUM');
    browser = await chromium.launch({
        executablePath: process.env.CHROMIUM,
        args: ['--disable-gpu', '--disable-quic'],
    });
});
after(() => browser?.close());

/** Runs in the page, before its script. */
function takeOverFrames() {
    let now = 0;
    window.requestAnimationFrame = (callback) => {
        window.showFrame = (milliseconds) => callback((now += milliseconds));
    };
}

/** The test fails if the page throws, writes to the console or asks for any other file. */
async function watchedPage(test, device) {
    const page = await browser.newPage(device);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => faults.push(message.text()));
    page.on(
        'request',
        (request) => request.url().startsWith(ADDRESS) || faults.push(request.url()),
    );
    test.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
    });
    return page;
}

/** On the browser's own frames. */
async function openLive(test, view) {
    const page = await watchedPage(test, DESKTOP);
    await page.goto(`${ADDRESS}#${view}`);
    return page;
}

async function open(test, view, device = DESKTOP) {
    const page = await watchedPage(test, device);
    await page.addInitScript(takeOverFrames);
    await page.goto(`${ADDRESS}#${view}`);
    await page.waitForFunction(() => window.showFrame, null, { polling: 20 });
    await redraw(page);
    return page;
}

/** Shows a frame after each of these gaps, in milliseconds. */
function showFrames(page, gaps) {
    return page.evaluate((all) => all.forEach(window.showFrame), gaps);
}

function redraw(page) {
    return showFrames(page, [0]);
}

function wait(page, steps) {
    const gaps = [];
    for (let left = steps; left > 0; left -= STEPS_A_FRAME)
        gaps.push(Math.min(left, STEPS_A_FRAME) * STEP_MS);
    return showFrames(page, gaps);
}

async function holdKeys(page, keys, steps) {
    for (const key of keys) await page.keyboard.down(key);
    await wait(page, steps);
    for (const key of keys) await page.keyboard.up(key);
}

async function press(page, name) {
    await page.getByRole('button', { name, exact: true }).click();
    await redraw(page);
}

async function centreOf(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
}

/** Gives a function that says where all the fingers now are; with none, they are lifted. */
async function touchScreen(page) {
    const session = await page.context().newCDPSession(page);
    let down = 0;
    return async (...fingers) => {
        const type =
            fingers.length > down ? 'touchStart' : fingers.length ? 'touchMove' : 'touchEnd';
        down = fingers.length;
        const touchPoints = fingers.map((finger, id) => ({ ...finger, id }));
        await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    };
}

/** Where on the screen a place in the world is, when the stage shows this area. */
async function onStage(page, area, [x, y]) {
    await page.locator('#stage').scrollIntoViewIfNeeded();
    const box = await page.locator('#stage').boundingBox();
    return {
        x: box.x + ((x - area.x) / area.width) * box.width,
        y: box.y + ((y - area.y) / area.height) * box.height,
    };
}

async function drag(page, area, from, to) {
    const [start, end] = [await onStage(page, area, from), await onStage(page, area, to)];
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y);
    await page.mouse.up();
    await redraw(page);
}

/** Oldest first, each with its step. */
async function logOf(page) {
    return (await page.locator('#log li').allTextContents()).reverse();
}

function pictureOf(page) {
    return page.evaluate(() => document.querySelector('#stage').toDataURL());
}

module.exports = {
    DESKTOP,
    PHONE,
    centreOf,
    drag,
    holdKeys,
    logOf,
    onStage,
    open,
    openLive,
    pictureOf,
    press,
    redraw,
    showFrames,
    touchScreen,
    wait,
};
