// Paints the game's own picture of a moment.

import { byId, lastAtMost } from "./dom.mjs";

/** @import { ReplayData, Shape } from "./types.mjs" */

const REPLAY_PIXELS = 960;
/** Text is set at this size and scaled, since browsers round tiny fonts. */
const TEXT_PIXELS = 32;

/** @param {CanvasRenderingContext2D} pen @param {Shape} shape */
function paintShape(pen, [kind, color, numbers, text]) {
    if (!numbers.every(Number.isFinite)) return;
    const [x, y, ...rest] = numbers;
    pen.save();
    pen.fillStyle = pen.strokeStyle = color;
    pen.beginPath();
    if (kind === "circle") pen.arc(x, y, Math.abs(rest[0]), 0, 2 * Math.PI);
    else if (kind === "rectangle") {
        pen.translate(x, y);
        pen.rotate(rest[2]);
        pen.rect(-rest[0] / 2, -rest[1] / 2, rest[0], rest[1]);
    } else if (kind === "line") {
        pen.lineWidth = rest[2];
        pen.moveTo(x, y);
        pen.lineTo(rest[0], rest[1]);
        pen.stroke();
    } else if (kind === "polygon") {
        for (let index = 0; index < numbers.length; index += 2) pen.lineTo(numbers[index], numbers[index + 1]);
    } else {
        pen.translate(x, y);
        pen.scale(rest[0] / TEXT_PIXELS, rest[0] / TEXT_PIXELS);
        pen.fillText(text ?? "", 0, 0);
    }
    pen.fill();
    pen.restore();
}

/** @param {ReplayData} replay @param {number} time */
export function paintReplay({ size, backdrop, frames }, time) {
    const canvas = /** @type {HTMLCanvasElement} */ (byId("replay"));
    const frame = lastAtMost(frames.length, (index) => frames[index].time, time);
    const scale = REPLAY_PIXELS / Math.max(...size);
    [canvas.width, canvas.height] = size.map((length) => length * scale);
    canvas.dataset.frame = String(frame);
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(scale, scale);
    pen.fillStyle = pen.strokeStyle = getComputedStyle(canvas).color;
    pen.font = `600 ${TEXT_PIXELS}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const shape of [...backdrop, ...(frames[frame]?.shapes ?? [])]) paintShape(pen, shape);
}
