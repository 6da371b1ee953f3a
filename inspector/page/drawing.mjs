// Draws a laid-out chart as SVG. Every piece of a state or a transition carries its key.

import { svg } from "./dom.mjs";
import { LINE_HEIGHT, NAME_FONT, transitionSummary } from "./labels.mjs";
import { placedHeading, routeOf } from "./layout.mjs";

/** @import { Chart } from "./types.mjs" */
/** @import { Box, Edge, Vertex } from "./graph.mjs" */
/** @import { Label } from "./labels.mjs" */
/** @import { Layout } from "./layout.mjs" */

/** @param {Chart} chart @param {Label & Box} label */
function drawLabel(chart, { key, lines, font, x, y, width, height }) {
    const isName = font === NAME_FONT;
    const top = y + (isName ? 15 : 12);
    const texts = lines.map((line, row) => svg("text", { x: x + 4, y: top + row * LINE_HEIGHT, style: `font: ${font}` }, line));
    const index = Number(key.slice(1));
    const group = svg("g", { class: isName ? "label name" : "label", "data-key": key }, svg("rect", { x, y, width, height, rx: 3 }), ...texts);
    if (isName || key[0] === "t") {
        group.setAttribute("role", "button");
        group.setAttribute("tabindex", "-1");
        group.setAttribute("aria-label", isName ? `state ${chart.states[index].name}` : transitionSummary(chart, chart.transitions[index]));
    }
    return group;
}

/** @param {Chart} chart @param {Vertex} box */
function drawVertex(chart, { id, kind, children, x, y, width, height }) {
    const [cx, cy, r] = [x + width / 2, y + height / 2, width / 2];
    if (id[0] === "s") {
        const inner = kind.startsWith("final") && svg("rect", { x: x + 3, y: y + 3, width: width - 6, height: height - 6, rx: 6 });
        const name = chart.states[Number(id.slice(1))].name;
        return svg("g", { class: `box ${kind}${children.length ? "" : " leaf"}`, "data-key": id, "data-name": name }, svg("rect", { x, y, width, height, rx: 8 }), inner);
    }
    if (id[0] === "h") {
        const { name, resumes, isDeep } = chart.histories[Number(id.slice(1))];
        const letter = svg("text", { x: cx, y: cy + 4 }, resumes ? "R" : isDeep ? "H*" : "H");
        const title = svg("title", {}, name);
        return svg("g", { class: "mark history", "data-key": id }, title, svg("circle", { cx, cy, r }), letter);
    }
    if (kind === "initial") return svg("circle", { class: "mark initial", "data-key": id, cx, cy, r });
    const outline = kind === "choice" ? `M${cx} ${y}l${r} ${r}l${-r} ${r}l${-r} ${-r}z` : `M${x} ${y}h${width}v${height}h${-width}z`;
    return svg("path", { class: `mark ${kind}`, "data-key": id, d: outline });
}

/** @param {Edge} edge */
function drawEdge(edge) {
    const route = routeOf(edge);
    const points = route.map(({ x, y }) => `${x},${y}`).join(" ");
    const tip = route[route.length - 1];
    const before = route.findLast(({ x, y }) => x !== tip.x || y !== tip.y) ?? tip;
    const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
    return svg(
        "g",
        { class: "edge", "data-key": edge.key, "data-from": edge.sources[0], "data-to": edge.targets[0] },
        svg("polyline", { class: "reach", points }),
        svg("polyline", { class: "line", points }),
        svg("path", { d: "M0 0l-8 -4v8z", transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})` }),
    );
}

/** @param {Chart} chart @param {Layout} layout */
export function drawChart(chart, { vertices, edges }) {
    // A state's labels and then its transitions', which is the order in which the arrow keys visit them.
    const labels = vertices.flatMap((box) => [
        ...placedHeading(box, edges),
        ...edges.filter((edge) => edge.sources[0] === box.id).flatMap((edge) => edge.labels),
    ]);
    return svg(
        "g",
        { "data-chart": chart.name },
        ...vertices.map((box) => drawVertex(chart, box)),
        ...edges.map(drawEdge),
        ...labels.map((label) => drawLabel(chart, label)),
    );
}
