// Lets the reader resize the panes around the chart, or hide them.

import { byId } from "./dom.mjs";
import { preference, setPreference } from "./memory.mjs";

const [MIN_PANE_SIZE, RESIZE_STEP] = [80, 20];
/** The way in which each pane's edge moves as the pane grows. @type {Record<string, [number, number]>} */
const GROWTH = { layers: [1, 0], side: [-1, 0], trace: [0, -1] };
/** @type {Record<string, [number, number]>} */
const RESIZE_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement} splitter @param {string} pane Its id, and the name of the style variable that holds its size. */
function attachSplitter(splitter, pane) {
    const [growsRight, growsDown] = GROWTH[pane];
    const size = () => (growsRight ? byId(pane).offsetWidth : byId(pane).offsetHeight);
    /** @param {string} length Empty for the usual size. */
    const setSize = (length) => {
        byId("behaviour").style.setProperty(`--${pane}`, length);
        setPreference(pane, length);
    };
    /** @param {number} from @param {number} dx @param {number} dy */
    const move = (from, dx, dy) => setSize(`${Math.max(MIN_PANE_SIZE, from + dx * growsRight + dy * growsDown)}px`);

    byId("behaviour").style.setProperty(`--${pane}`, preference(pane));
    let grip = { x: 0, y: 0, size: 0 };
    splitter.addEventListener("pointerdown", (event) => {
        event.preventDefault();
        splitter.setPointerCapture(event.pointerId);
        grip = { x: event.clientX, y: event.clientY, size: size() };
    });
    splitter.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
        if (splitter.hasPointerCapture(pointerId)) move(grip.size, clientX - grip.x, clientY - grip.y);
    });
    splitter.addEventListener("dblclick", () => setSize(""));
    splitter.addEventListener("keydown", ({ key }) => {
        const arrow = RESIZE_KEYS[key];
        if (arrow) move(size(), arrow[0] * RESIZE_STEP, arrow[1] * RESIZE_STEP);
    });
}

export function makePanesResizable() {
    for (const pane of Object.keys(GROWTH)) attachSplitter(/** @type {HTMLElement} */ (document.querySelector(`[data-pane=${pane}]`)), pane);
    byId("enlarge").addEventListener("click", () => {
        byId("enlarge").setAttribute("aria-pressed", String(byId("behaviour").classList.toggle("enlarged")));
    });
}
