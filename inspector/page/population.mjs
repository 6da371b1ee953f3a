// The population view: histograms, shares, configurations, and the draws of the picked member.

import { configurationOf, groupByConfiguration, histogramOf } from "./census.mjs";
import { button, byId, fill, grouped, html, inputById } from "./dom.mjs";

/** @import { Member, PopulationData } from "./types.mjs" */

const MAX_CONFIGURATIONS = 25;

/** @param {number} part @param {number} whole */
function percent(part, whole) {
    return `${((100 * part) / (whole || 1)).toFixed(1)}%`;
}

/** @param {PopulationData} population @param {number} gene */
function drawHistogram({ genes, members, texts }, gene) {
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
    /** @param {Member} member */
    const mark = ({ draws }) => bars.forEach((bar, bin) => bar.classList.toggle("picked", draws[gene] !== null && binOf(texts[draws[gene][0]]) === bin));
    return { figure, mark };
}

/** @param {PopulationData} population @param {Member} member */
function drawRows({ genes, texts }, { draws }) {
    return draws.map((draw, gene) => {
        const cells = draw && [genes[gene].name, texts[draw[0]], percent(draw[2], 1000), texts[draw[1]]];
        return cells && html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
    });
}

/** @param {PopulationData} population */
export function showPopulation(population) {
    const { name, seed, isCut, genes, members } = population;
    const total = members.length;
    byId("census-title").textContent = `${name}: ${isCut ? "the first " : ""}${grouped(total)} of seed ${seed}`;
    const histograms = genes.flatMap(({ kind }, gene) => (kind === "range" && members.some(({ draws }) => draws[gene]) ? [drawHistogram(population, gene)] : []));
    fill(byId("histograms"), histograms.map(({ figure }) => figure));

    const input = inputById("member");
    let place = 0;
    /** @param {Member | undefined} member */
    const pick = (member) => {
        byId("member-note").textContent = member ? "A rank is the share of all NPCs whose draw is lower." : "This page has no NPC with that index.";
        fill(byId("draws"), member ? drawRows(population, member) : []);
        if (!member) return;
        place = members.indexOf(member);
        input.value = member.index;
        for (const { mark } of histograms) mark(member);
        const own = configurationOf(population, member);
        for (const row of byId("shares").children) row.classList.toggle("picked", own.includes(row.getAttribute("data-gene") ?? ""));
    };
    input.addEventListener("input", () => pick(members.find(({ index }) => index === input.value.trim())));
    byId("previous-member").addEventListener("click", () => pick(members.at(place - 1)));
    byId("next-member").addEventListener("click", () => pick(members[(place + 1) % total]));

    const groups = groupByConfiguration(population);
    fill(byId("shares"), genes.filter(({ kind }) => kind !== "range").map((gene) => {
        const count = groups.reduce((sum, [, group]) => sum + (configurationOf(population, group[0]).includes(gene.name) ? group.length : 0), 0);
        const bar = html("span", { class: "share" }, html("i", { style: `width: ${percent(count, total)}` }));
        return html("li", { "data-gene": gene.name }, html("span", {}, gene.name), bar, html("span", {}, percent(count, total)));
    }));
    const shown = groups.slice(0, MAX_CONFIGURATIONS);
    byId("configuration-count").textContent = `${grouped(groups.length)} in all, commonest first. Pick one for its next member.`;
    fill(byId("configurations"), shown.map(([key, group]) => {
        const next = () => pick(group[(group.indexOf(members[place]) + 1) % group.length]);
        return html("li", {}, button({}, next, html("small", {}, `${grouped(group.length)} (${percent(group.length, total)})`), key || "nothing optional"));
    }));
    pick(members[0]);
}
