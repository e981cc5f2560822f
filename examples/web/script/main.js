// Runs the view that the address names: its time, its pointer and its picture.
import { runClock } from './clock.js';
import { element, setText } from './dom.js';
import { eventsView } from './events.js';
import { gameView } from './games.js';
import { listenToKeys, releaseKeys, takeKeys } from './keys.js';
import { labView } from './lab.js';
import { firstRefusal, forgetRefusals, loadLibrary, printedBy } from './library.js';
import { addToLog, clearLog } from './log.js';
import { playgroundView } from './playground.js';
import { placeOf, stage } from './stage.js';
import { swarmView } from './swarm.js';

const FIRST_VIEW = gameView(0, 'Jump');
const VIEWS = new Map([
    ['platformer', FIRST_VIEW],
    ['top-down', gameView(1, 'Dig')],
    ['bullets', gameView(2, 'Fire')],
    ['playground', playgroundView()],
    ['lab', labView()],
    ['events', eventsView()],
    ['swarm', swarmView()],
]);

let view = FIRST_VIEW;
let stepCount = 0;
let paused = false;
let needsDrawing = true;

/** @param {boolean} wanted */
function setPaused(wanted) {
    paused = wanted;
    setText('pause', paused ? 'Resume' : 'Pause');
}

function takeStep() {
    forgetRefusals();
    const news = printedBy(() => view.step?.(takeKeys()));
    addToLog(++stepCount, news);
    needsDrawing = true;
}

function restartView() {
    forgetRefusals();
    releaseKeys();
    clearLog();
    stepCount = 0;
    view.start();
    needsDrawing = true;
}

/** @param {string} name */
function showPartsOf(name) {
    document.body.dataset.view = name;
    for (const part of document.querySelectorAll('[data-views]'))
        part.toggleAttribute('hidden', !part.matches(`[data-views~="${name}"]`));
    for (const link of document.querySelectorAll('nav a'))
        link.ariaCurrent = link.matches(`[href="#${name}"]`) ? 'page' : null;
}

function openView() {
    const asked = location.hash.slice(1);
    view = VIEWS.get(asked) ?? FIRST_VIEW;
    showPartsOf(VIEWS.has(asked) ? asked : 'platformer');
    if (view.action) setText('action', view.action);
    stage.classList.toggle('draggable', Boolean(view.grab));
    setPaused(false);
    restartView();
}

/** @param {number} stepsDue */
function runFrame(stepsDue) {
    if (view.step && !paused) for (let i = 0; i < stepsDue; i++) takeStep();
    if (!needsDrawing) return;
    needsDrawing = false;
    view.draw();
    setText('steps', `step ${stepCount}`);
    setText('refusal', firstRefusal());
}

function listenToTransport() {
    /** @type {(id: string, action: () => void) => void} */
    const onClick = (id, action) => element(id, HTMLElement).addEventListener('click', action);
    onClick('pause', () => setPaused(!paused));
    onClick('restart', restartView);
    onClick('step', () => {
        setPaused(true);
        takeStep();
    });
}

/** One pointer at a time drags, until it is lifted. */
function listenToDrags() {
    /** @type {((to: import('./stage.js').Point) => void) | undefined} */
    let drag;
    /** @param {PointerEvent} event */
    function follow(event) {
        if (!drag || !event.isPrimary) return;
        drag(placeOf(event));
        needsDrawing = true;
    }
    stage.addEventListener('pointerdown', (event) => {
        if (!event.isPrimary || event.button !== 0) return;
        stage.setPointerCapture(event.pointerId);
        drag = view.grab?.(placeOf(event));
        follow(event);
    });
    stage.addEventListener('pointermove', follow);
    stage.addEventListener('lostpointercapture', (event) => {
        if (event.isPrimary) drag = undefined;
    });
}

addEventListener('error', (event) => setText('refusal', `The page has stopped. ${event.message}`));
await loadLibrary();
addEventListener('hashchange', openView);
addEventListener('input', () => (needsDrawing = true));
addEventListener('resize', () => (needsDrawing = true));
listenToKeys(() => view.takesKeys);
listenToTransport();
listenToDrags();
openView();
runClock(runFrame);
