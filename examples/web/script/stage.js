// The canvas. Places are in the world's units; widths of lines and text are in CSS pixels.
import { element } from './dom.js';

/** @typedef {{ x: number, y: number }} Point */

export const stage = element('stage', HTMLCanvasElement);
const brush = contextOf(stage);
const pixelSheet = contextOf(document.createElement('canvas'));

let shownArea = { x: 0, y: 0, width: 1, height: 1 };
let unitsPerPixel = 1;
/** @type {{ from: Point, to: Point }[]} */
let edges = [];

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
    const context = canvas.getContext('2d');
    if (!context) throw new Error('this browser has no 2D canvas');
    return context;
}

/** @param {number} colour 0xRRGGBB */
function useColour(colour) {
    brush.fillStyle = brush.strokeStyle = `#${colour.toString(16).padStart(6, '0')}`;
}

/** @param {number} pixels */
export function inUnits(pixels) {
    return pixels * unitsPerPixel;
}

/**
 * Where in the world a pointer is.
 * @param {PointerEvent} event
 * @returns {Point}
 */
export function placeOf(event) {
    const box = stage.getBoundingClientRect();
    return {
        x: shownArea.x + ((event.clientX - box.left) / box.width) * shownArea.width,
        y: shownArea.y + ((event.clientY - box.top) / box.height) * shownArea.height,
    };
}

/** @type {(x: number, y: number, width: number, height: number) => void} */
export const beginPicture = (x, y, width, height) => {
    shownArea = { x, y, width, height };
    stage.style.setProperty('--aspect', String(width / height));
    unitsPerPixel = width / stage.clientWidth;
    const scale = devicePixelRatio / unitsPerPixel;
    const columns = Math.round(width * scale);
    const rows = Math.round(height * scale);
    if (stage.width !== columns || stage.height !== rows) {
        stage.width = columns;
        stage.height = rows;
    }
    brush.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
    brush.clearRect(x, y, width + 1, height + 1);
    brush.lineWidth = inUnits(1.5);
    brush.lineCap = brush.lineJoin = 'round';
};

/** @param {ImageData} image */
export function drawPixels(image) {
    const sheet = pixelSheet.canvas;
    if (sheet.width !== image.width || sheet.height !== image.height) {
        sheet.width = image.width;
        sheet.height = image.height;
    }
    pixelSheet.putImageData(image, 0, 0);
    brush.imageSmoothingEnabled = stage.width < 2 * image.width;
    brush.drawImage(sheet, shownArea.x, shownArea.y, shownArea.width, shownArea.height);
}

/** @type {(x1: number, y1: number, x2: number, y2: number) => void} */
export const addEdge = (x1, y1, x2, y2) => {
    edges.push({ from: { x: x1, y: y1 }, to: { x: x2, y: y2 } });
};

/**
 * The edges come in no order. A point is inside if an odd number of them lie above it, so each
 * hangs a strip down to the bottom of the view, and the even-odd rule does the rest.
 * @param {number} opacity
 */
function fillEdges(opacity) {
    const bottom = shownArea.y + shownArea.height + 1;
    brush.beginPath();
    for (const { from, to } of edges) {
        brush.moveTo(from.x, bottom);
        brush.lineTo(from.x, from.y);
        brush.lineTo(to.x, to.y);
        brush.lineTo(to.x, bottom);
    }
    brush.globalAlpha = opacity;
    brush.fill('evenodd');
    brush.globalAlpha = 1;
}

/** @type {(colour: number, opacity: number) => void} */
export const paintEdges = (colour, opacity) => {
    useColour(colour);
    if (opacity > 0 && edges.length > 2) fillEdges(opacity);
    brush.beginPath();
    for (const { from, to } of edges) {
        brush.moveTo(from.x, from.y);
        brush.lineTo(to.x, to.y);
    }
    brush.stroke();
    edges = [];
};

/** @type {(x: number, y: number, colour: number) => void} */
export const drawDot = (x, y, colour) => {
    useColour(colour);
    brush.beginPath();
    brush.arc(x, y, inUnits(3.5), 0, 2 * Math.PI);
    brush.fill();
};

/** @type {(x1: number, y1: number, x2: number, y2: number, colour: number) => void} */
export const drawArrow = (x1, y1, x2, y2, colour) => {
    const heading = Math.atan2(y2 - y1, x2 - x1);
    addEdge(x1, y1, x2, y2);
    for (const barb of [heading - 0.45, heading + 0.45])
        addEdge(x2, y2, x2 - inUnits(9) * Math.cos(barb), y2 - inUnits(9) * Math.sin(barb));
    paintEdges(colour, 0);
};

/** @type {(x: number, y: number, text: string, colour: number) => void} */
export const drawLabel = (x, y, text, colour) => {
    useColour(colour);
    brush.font = `${inUnits(13)}px system-ui, sans-serif`;
    brush.textAlign = 'center';
    brush.fillText(text, x, y);
};

/**
 * A ring that invites a drag, on a dotted stem.
 * @param {Point} root
 * @param {Point} at
 * @param {number} colour
 */
export function drawHandle(root, at, colour) {
    brush.setLineDash([inUnits(1), inUnits(5)]);
    addEdge(root.x, root.y, at.x, at.y);
    paintEdges(colour, 0);
    brush.setLineDash([]);
    brush.beginPath();
    brush.arc(at.x, at.y, inUnits(9), 0, 2 * Math.PI);
    brush.stroke();
    brush.globalAlpha = 0.3;
    brush.fill();
    brush.globalAlpha = 1;
}
