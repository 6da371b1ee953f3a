// Lays a chart out across and down, and keeps the one that fits the screen better.

import { INSET, graphOf } from "./graph.mjs";

/** @import { Chart } from "./types.mjs" */
/** @import { Box, Edge, Graph, Point, Vertex } from "./graph.mjs" */
/** @import { Label } from "./labels.mjs" */

/** @typedef {{ vertices: Vertex[], edges: Edge[], width: number, height: number }} Layout */

/** Above this many states and transitions, a second layout is not worth the wait. */
const SMALL_CHART = 120;

/** @typedef {{ layout(graph: Graph): Promise<Graph & Box> }} Engine */

const { ELK } = /** @type {{ ELK: new (options?: { workerFactory(): Worker }) => Engine }} */ (/** @type {unknown} */ (window));
/** @type {Engine | undefined} */
let ownEngine;
/** @type {Engine} */
const inThisThread = { layout: (graph) => (ownEngine ??= new ELK()).layout(graph) };
let elk = inThisThread;

/** Moves layout to a worker, so that the page need not wait for it. If the worker fails, layout comes back. @param {string} source The text of elkjs's bundle. */
export function layOutInBackground(source) {
    try {
        // In a worker, the bundle begins to answer messages when the first engine is made.
        const worker = new Worker(URL.createObjectURL(new Blob([source, ";new ELK();"], { type: "text/javascript" })));
        const engine = new ELK({ workerFactory: () => worker });
        /** @type {Promise<void>} */
        const failure = new Promise((resolve) => worker.addEventListener("error", () => resolve()));
        elk = { layout: async (graph) => (await Promise.race([failure, engine.layout(graph)])) ?? inThisThread.layout(graph) };
    } catch {
        elk = inThisThread;
    }
}

/** @param {Edge} edge @returns {Point[]} */
export function routeOf(edge) {
    return (edge.sections ?? []).flatMap((section) => [section.startPoint, ...(section.bendPoints ?? []), section.endPoint]);
}

/**
 * The lines at the top of a state. ELK knows them only as padding, which it feels free to route through, so they
 * slide to the first gap between the edges.
 * @param {Vertex} box @param {Edge[]} edges @returns {(Label & Box)[]}
 */
export function placedHeading(box, edges) {
    const routes = box.children.length ? edges.map(routeOf) : [];
    /** @param {number} x */
    const placedAt = (x) => {
        let y = box.y + INSET;
        return box.heading.map((label) => ({ ...label, x, y: (y += label.height) - label.height }));
    };
    const last = box.x + box.width - Math.max(...box.heading.map((label) => label.width));
    for (let x = box.x + INSET; x < last; x += INSET) {
        if (!placedAt(x).some((label) => routes.some((route) => crosses(route, label)))) return placedAt(x);
    }
    return placedAt(box.x + INSET);
}

/** @param {Vertex} box @returns {Vertex[]} */
function withDescendants(box) {
    return [box, ...box.children.flatMap(withDescendants)];
}

/** @param {Point[]} route @param {Box} box */
function crosses(route, { x, y, width, height }) {
    return route.slice(1).some((to, index) => {
        const from = route[index];
        const isLevel = Math.max(from.y, to.y) > y && Math.min(from.y, to.y) < y + height;
        return isLevel && Math.max(from.x, to.x) > x && Math.min(from.x, to.x) < x + width;
    });
}

/** @param {Layout} layout */
function countFaults({ vertices, edges }) {
    const routes = edges.map(routeOf);
    const labels = [...vertices.flatMap((box) => placedHeading(box, edges)), ...edges.flatMap((edge) => edge.labels)];
    return labels.filter((label) => routes.some((route) => crosses(route, label))).length;
}

/** @param {Chart} chart @param {(key: string) => string} sign @param {{ width: number, height: number }} room */
export async function layOut(chart, sign, room) {
    const isSmall = chart.states.length + chart.transitions.length <= SMALL_CHART;
    const candidates = [];
    let failure;
    for (const direction of isSmall ? ["RIGHT", "DOWN"] : ["RIGHT"]) {
        try {
            const { children, edges, width, height } = await elk.layout(graphOf(chart, sign, direction));
            const layout = { vertices: children.flatMap(withDescendants), edges, width, height };
            candidates.push({ layout, faults: countFaults(layout), scale: Math.min(room.width / width, room.height / height) });
        } catch (error) {
            failure = error;
        }
    }
    if (!candidates.length) throw failure;
    return candidates.sort((a, b) => a.faults - b.faults || b.scale - a.scale)[0].layout;
}
