// The page as a whole, and its build.
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { test } = require('node:test');
const { DESKTOP, PHONE, open, pictureOf, wait } = require('./browser.js');

const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 740, height: 360 } };

/** Runs in the page. */
function faultsOfLayout(screenWidth) {
    const faults = [];
    for (const part of document.querySelectorAll('a, button, input, select, canvas, .card')) {
        const box = part.getBoundingClientRect();
        const words = [part.ariaLabel, part.labels?.[0]?.textContent];
        if (!part.matches('select')) words.push(part.textContent);
        if (!words.some((text) => text?.trim())) faults.push(`no label: ${part.outerHTML}`);
        if (box.left < 0 || box.right > screenWidth) faults.push(`cut off: ${part.outerHTML}`);
    }
    return faults;
}

for (const [name, device] of Object.entries({ DESKTOP, PHONE, PHONE_ON_ITS_SIDE })) {
    test(`each tab draws, fits and has labelled controls: ${name}`, async (t) => {
        const page = await open(t, '', device);
        const pictures = new Set();
        for (const link of await page.getByRole('link').all()) {
            await link.click();
            await link.and(page.locator('[aria-current=page]')).waitFor();
            await wait(page, 2);
            pictures.add(await pictureOf(page));
            assert.deepEqual(await page.evaluate(faultsOfLayout, device.viewport.width), []);
            assert.ok((await page.locator('#stage').boundingBox()).height < device.viewport.height);
        }
        assert.equal(pictures.size, 7);
    });
}

test('an address that names no tab opens the first, and is not shown', async (t) => {
    const page = await open(t, '<b>"nowhere"]');
    assert.equal(await page.textContent('[aria-current=page]'), 'Platformer');
    assert.doesNotMatch(await page.innerText('body'), /nowhere/);
});

test('the module in the page is the one that was linked, whatever its length', () => {
    const html = readFileSync(`${process.env.BUILD}/web/index.html`, 'utf8');
    const linked = readFileSync(`${process.env.BUILD}/web-objects/page.wasm`);
    assert.ok(html.includes(`\n${linked.toString('base64')}\n`));
    for (const input of ['\xff', '\0\xff', 'abc', 'abcd'].map((text) =>
        Buffer.from(text, 'latin1'),
    )) {
        const command = 'od -An -v -tu1 | awk -f examples/web/base64.awk';
        const { stdout } = spawnSync(command, { shell: true, input, encoding: 'utf8' });
        assert.equal(stdout, `${input.toString('base64')}\n`);
    }
});

test('make web says so if clang or lld is missing', () => {
    const withoutLinker = 'sh tests/web/clang_without_lld.sh';
    for (const [clang, cause] of [
        ['no-such-clang', /needs clang and lld, and no-such-clang was not found/],
        [withoutLinker, /needs clang and lld, and lld's wasm-ld was not found/],
    ]) {
        const settings = [`BUILD=${process.env.BUILD}/no-web`, `WEB_CC=${clang}`];
        const { status, stderr } = spawnSync('make', ['web', ...settings], { encoding: 'utf8' });
        assert.notEqual(status, 0);
        assert.match(stderr, cause);
    }
});
