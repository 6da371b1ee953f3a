// Draws how one range came out across a population.

import { histogramOf, percent } from "./census.mjs";
import { grouped, html } from "./dom.mjs";

/** @import { Member, PopulationData } from "./types.mjs" */

/** @param {PopulationData} population @param {number} gene */
export function drawHistogram({ genes, members, texts }, gene) {
    const values = members.flatMap(({ draws }) => (draws[gene] ? [texts[draws[gene][0]]] : []));
    const { low, width, counts, unit, binOf } = histogramOf(values);
    /** @param {number} bin */
    const edge = (bin) => `${Number((low + bin * width).toPrecision(6))}${unit}`;
    const tallest = Math.max(...counts);
    const bars = counts.map((count, bin) => {
        return html("i", { style: `height: ${percent(count, tallest)}`, title: `${edge(bin)} to ${edge(bin + 1)}: ${grouped(count)}`, "data-count": count });
    });
    const { name } = genes[gene];
    const figure = html(
        "figure",
        { "data-gene": name },
        html("figcaption", {}, name, values.length < members.length && html("small", {}, `drawn for ${grouped(values.length)}`)),
        html("div", { class: "bars", role: "img", "aria-label": `${name} from ${edge(0)} to ${edge(counts.length)}: ${counts.join(", ")}` }, ...bars),
        html("div", { class: "axis" }, html("small", {}, edge(0)), html("small", {}, edge(counts.length))),
    );
    /** @param {Member | undefined} member */
    const mark = (member) => {
        const draw = member?.draws[gene];
        bars.forEach((bar, bin) => bar.classList.toggle("picked", bin === (draw && binOf(texts[draw[0]]))));
    };
    return { figure, mark };
}
