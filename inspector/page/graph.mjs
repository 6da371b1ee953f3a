// Turns a chart into the nested graph that ELK lays out.

import { isTargetless, makeLabel, stateHeading, switchText, transitionText } from "./labels.mjs";

/** @import { Chart } from "./types.mjs" */
/** @import { Label } from "./labels.mjs" */

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number }} Box */
/** @typedef {Box & { id: string, kind: string, heading: Label[], children: Vertex[], layoutOptions: Record<string, string> }} Vertex */
/**
 * @typedef {object} Edge
 * @property {string} id
 * @property {string} key The transition that it draws, or nothing for an initial or default one.
 * @property {string[]} sources
 * @property {string[]} targets
 * @property {(Label & Box & { text: string })[]} labels
 * @property {{ startPoint: Point, bendPoints?: Point[], endPoint: Point }[]} [sections]
 */
/** @typedef {{ id: string, children: Vertex[], edges: Edge[], layoutOptions: Record<string, string> }} Graph */

export const INSET = 6;

/** ELK takes these from each state, and not from the graph around it. */
const SPACING = {
    "elk.spacing.nodeNode": "22",
    "elk.spacing.edgeNode": "14",
    "elk.spacing.edgeEdge": "12",
    "elk.spacing.edgeLabel": "3",
    "elk.spacing.nodeSelfLoop": "16",
    "elk.layered.spacing.nodeNodeBetweenLayers": "14",
    "elk.layered.spacing.edgeNodeBetweenLayers": "14",
    "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
    "elk.layered.edgeLabels.sideSelection": "ALWAYS_UP",
};

/** @param {string} id @param {string} kind @param {number} size @returns {Vertex} */
function vertex(id, kind, size) {
    return { id, kind, x: 0, y: 0, width: size, height: size, heading: [], children: [], layoutOptions: {} };
}

/** @param {Chart} chart @param {number} index @param {Label[]} heading @param {string} direction */
function stateVertex(chart, index, heading, direction) {
    const state = chart.states[index];
    const isRegion = state.parent !== null && chart.states[state.parent].kind === "parallel";
    const width = Math.max(60, ...heading.map((label) => label.width)) + 2 * INSET;
    const height = heading.reduce((sum, label) => sum + label.height, 2 * INSET);
    const box = { ...vertex(`s${index}`, isRegion ? `${state.kind} region` : state.kind, 0), heading, width, height };
    if (state.children.length) {
        box.layoutOptions = {
            ...SPACING,
            "elk.padding": `[top=${height + 4},left=16,bottom=16,right=16]`,
            "elk.nodeSize.constraints": "MINIMUM_SIZE",
            // ELK turns a nested graph to lay it out downwards, but does not turn this.
            "elk.nodeSize.minimum": direction === "DOWN" ? `(${height},${width})` : `(${width},${height})`,
        };
    }
    return box;
}

/** @param {Chart} chart @param {(key: string) => string} sign @param {string} direction @returns {Graph} */
export function graphOf(chart, sign, direction) {
    const boxes = chart.states.map((_, index) => stateVertex(chart, index, stateHeading(chart, index, sign), direction));
    /** @type {Edge[]} */
    const edges = [];
    /** @param {string} from @param {string} to */
    const connect = (from, to, key = "", text = "") => {
        const labels = text ? [{ ...makeLabel(key, text), text, x: 0, y: 0 }] : [];
        edges.push({ id: `e${edges.length}`, key, sources: [from], targets: [to], labels });
    };

    chart.states.forEach((state, index) => {
        if (state.children.length && state.kind !== "parallel" && state.keyword !== "select") {
            const firstStep = state.keyword === "sequence" ? state.children.find((child) => chart.states[child].kind !== "final") : undefined;
            boxes[index].children.push(vertex(`i${index}`, "initial", 10));
            for (const target of state.initial.length ? state.initial : [`s${firstStep ?? state.children[0]}`]) connect(`i${index}`, target);
        }
        boxes[index].children.push(...state.children.map((child) => boxes[child]));
    });
    chart.histories.forEach((history, index) => {
        boxes[history.owner].children.push(vertex(`h${index}`, "history", 26));
        for (const target of history.targets) connect(`h${index}`, target);
    });
    chart.transitions.forEach((transition, index) => {
        if (transition.role === "rule" || isTargetless(transition)) return;
        const { arms, source } = transition;
        const key = `t${index}`;
        const text = transition.role === "clause" ? "else" : sign(key) + transitionText(transition);
        if (arms.length === 1 && arms[0].targets.length === 1) {
            connect(`s${source}`, arms[0].targets[0], key, text + switchText(arms[0].onlyIf));
            return;
        }
        boxes[chart.states[source].parent ?? 0].children.push(vertex(key, arms.length > 1 ? "choice" : "fork", 24));
        connect(`s${source}`, key, key, text);
        for (const { weight, onlyIf, targets, verb } of arms) {
            const note = (weight ?? "") + switchText(onlyIf);
            if (!targets.length) connect(key, `s${source}`, key, `${note} ${verb ? `→ ${verb}` : "stays"}`);
            for (const target of targets) connect(key, target, key, note);
        }
    });

    const layoutOptions = {
        ...SPACING,
        "elk.algorithm": "layered",
        "elk.direction": direction,
        "elk.edgeRouting": "ORTHOGONAL",
        "elk.hierarchyHandling": "INCLUDE_CHILDREN",
        "elk.json.shapeCoords": "ROOT",
        "elk.json.edgeCoords": "ROOT",
    };
    return { id: "graph", children: [boxes[0]], edges, layoutOptions };
}
