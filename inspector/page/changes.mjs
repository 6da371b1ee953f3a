// What a derived chart did to its base.

import { transitionCourse, transitionSummary } from "./labels.mjs";

/** @import { Chart, Transition } from "./types.mjs" */

/** `edited` is one of the other two, where the base is not there to tell which. @typedef {"added" | "changed" | "edited"} Change */
/** @typedef {{ marks: Map<string, Change>, removed: string[], hasBase: boolean }} Changes */

export const CHANGE_SIGNS = { added: "+ ", changed: "Δ ", edited: "* " };

/** Edits leave a transition's place in the source as it was. @param {Chart} chart @param {Transition} transition */
function origin(chart, { source, location, unscaledTrigger }) {
    return [source ? chart.states[source].name : "", location, unscaledTrigger].join("\n");
}

/** With whole guards, which a label may cut short. @param {Chart} chart @param {Transition} transition */
function meaning(chart, transition) {
    return [transitionCourse(chart, transition), ...transition.guards.map((guard) => guard.text)].join("\n");
}

/** @param {Chart} chart @param {Chart[]} charts @returns {Changes} */
export function changesOf(chart, charts) {
    const namesakes = charts.filter((other) => other !== chart && other.name === chart.base);
    const base = namesakes.find((other) => other.module === chart.module) ?? namesakes[0];
    /** @type {Changes} */
    const changes = { marks: new Map(), removed: [], hasBase: Boolean(base) };
    if (!chart.base) return changes;
    if (!base) {
        chart.states.forEach((state, index) => index && state.isOwn && changes.marks.set(`s${index}`, "added"));
        chart.transitions.forEach(({ role, source, isOwn }, index) => {
            if (isOwn && role !== "rule") changes.marks.set(`t${index}`, changes.marks.has(`s${source}`) ? "added" : "edited");
        });
        return changes;
    }

    const oldStates = new Map(base.states.slice(1).map((state) => [state.name, state]));
    chart.states.forEach((state, index) => {
        const old = index ? oldStates.get(state.name) : base.states[0];
        const [before, after] = [old, state].map((it) => JSON.stringify([it?.settings, it?.entry, it?.advance, it?.during, it?.exit]));
        if (!old || before !== after) changes.marks.set(`s${index}`, old ? "changed" : "added");
        oldStates.delete(state.name);
    });
    const unmatched = base.transitions.filter(({ role }) => role !== "rule");
    chart.transitions.forEach((transition, index) => {
        if (transition.role === "rule") return;
        const place = unmatched.findIndex((old) => origin(base, old) === origin(chart, transition));
        const old = place < 0 ? undefined : unmatched.splice(place, 1)[0];
        if (!old) changes.marks.set(`t${index}`, "added");
        else if (old.madeBy !== transition.madeBy || meaning(base, old) !== meaning(chart, transition)) changes.marks.set(`t${index}`, "changed");
    });
    changes.removed = [...[...oldStates.keys()].map((name) => `state ${name}`), ...unmatched.map((old) => transitionSummary(base, old))];
    return changes;
}
