// The side pane: the source of the picked part, and what a derived chart changed.

import { button, html, wrappable } from "./dom.mjs";
import { switchText, targetName, transitionSummary } from "./labels.mjs";

/** @import { Changes } from "./changes.mjs" */
/** @import { Child } from "./dom.mjs" */
/** @import { Chart, Code } from "./types.mjs" */

/** A doc comment, with its code spans as code and its links as their text. @param {string} docs @returns {Child[]} */
function docParagraphs(docs) {
    const plain = docs.replace(/\[(`[^`]*`)\](\([^)]*\))?|\[([^\]]*)\]\([^)]*\)/g, "$1$3");
    return plain.split(/^```.*\n?/m).flatMap((block, index) => {
        if (index % 2) return [html("pre", {}, html("code", {}, block))];
        return block.split(/\n\s*\n/).filter((text) => text.trim()).map((text) => {
            return html("p", {}, ...text.split(/`+([^`]+)`+/).map((piece, place) => (place % 2 ? html("code", {}, piece) : piece)));
        });
    });
}

/** @param {string} term @param {string | null} text @param {string} [location] @returns {Child[]} */
function fact(term, text, location) {
    return text ? [html("dt", {}, term), html("dd", {}, html("code", {}, ...wrappable(text)), location && html("small", {}, ...location.split(/(?<=\/)/).flatMap((piece) => [piece, html("wbr", {})])))] : [];
}

/** @param {string} term @param {(Code | null)[]} blocks */
function codeFacts(term, blocks) {
    return blocks.flatMap((code) => (code ? fact(term, code.text + switchText(code.onlyIf), code.location) : []));
}

/** @param {Chart} chart @param {string} key @returns {Child[]} */
export function describePart(chart, key) {
    const index = Number(key.slice(1));
    if (key[0] === "h") {
        const { name, isDeep, resumes, owner } = chart.histories[index];
        return [html("h2", {}, `${resumes ? "Resume" : isDeep ? "Deep history" : "History"} ${name}`), html("dl", {}, ...fact("of", chart.states[owner].name))];
    }
    if (key[0] === "s") {
        const { name, docs, settings, entry, advance, during, exit, madeBy } = chart.states[index];
        const facts = [...settings.flatMap((text) => fact("clause", text)), ...codeFacts("entry", entry), ...codeFacts("advance", advance), ...codeFacts("during", during), ...codeFacts("exit", exit), ...fact("made by", madeBy)];
        return [html("h2", {}, name), ...docParagraphs(docs), html("dl", {}, ...facts)];
    }
    const { role, source, trigger, location, guards, onlyIf, arms, action, madeBy } = chart.transitions[index];
    const facts = [
        ...fact(role === "transition" ? "trigger" : role, trigger, location),
        ...codeFacts("guard", guards),
        ...fact("only if", onlyIf),
        ...arms.flatMap((arm) => {
            const targets = arm.targets.map((target) => targetName(chart, target)).join(", ") || (arm.verb ?? "");
            return fact(role === "clause" ? "else" : "to", (arm.weight ? `${arm.weight} => ${targets || "stays"}` : targets) + switchText(arm.onlyIf));
        }),
        ...codeFacts("action", [action]),
        ...fact("made by", madeBy),
    ];
    return [html("h2", {}, `${role === "clause" ? "Clause" : "Transition"} of ${chart.states[source].name}`), html("dl", {}, ...facts)];
}

/** @param {Chart} chart @param {Changes} changes @param {(key: string) => void} pick @returns {Child[]} */
export function listChanges(chart, { marks, removed, hasBase }, pick) {
    if (!chart.base) return [];
    const items = [...marks].map(([key, change]) => {
        const index = Number(key.slice(1));
        const text = key[0] === "s" ? `state ${chart.states[index].name}` : transitionSummary(chart, chart.transitions[index]);
        return html("li", {}, button({}, () => pick(key), html("small", { class: change }, change === "edited" ? "added or changed" : change), ...wrappable(text)));
    });
    const losses = removed.map((text) => html("li", {}, html("small", { class: "removed" }, "removed"), ...wrappable(text)));
    const hint = !hasBase && html("p", {}, `Add .chart::<${chart.base}>() to the inspector to see what was removed.`);
    return [html("h2", {}, `Changes from ${chart.base}`), html("ul", {}, ...items, ...losses), hint];
}
