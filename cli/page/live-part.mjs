// The tabs about the picked state or transition: why and why not, and breakpoints.

import { grouped, html } from "../../inspector/page/dom.mjs";
import { action, choice } from "./live-patch.mjs";
import { nameOf, nobody, sourceLink } from "./live-watch.mjs";

/** @import { Live } from "./live.mjs" */
/** @import { Breakpoint, Entry, Npc } from "./live-types.mjs" */

/** @param {Live} live @param {boolean} hasTransitions */
function picker(live, hasTransitions) {
    const { part } = live;
    const keyed = (/** @type {string} */ letter, /** @type {string[]} */ names) => names.map((name, index) => /** @type {[string, string]} */ ([letter + index, name]));
    const options = [...keyed("s", part?.states ?? []).slice(1), ...keyed("t", (hasTransitions && part?.transitions) || [])];
    const prompt = `Click a ${hasTransitions ? "state or transition" : "state"}, or choose here`;
    return choice({ id: "live-part", "aria-label": prompt }, [["", prompt], ...options], options.some(([key]) => key === live.picked) ? live.picked : "", (key) => {
        live.picked = key;
        live.link.hurry();
        live.refresh();
    });
}

/** @param {Live} live */
export function whyTab(live) {
    const { npc, partIndex, counts } = live;
    const state = live.picked[0] === "s" && live.nameOf(live.picked);
    if (!state) return [picker(live, false), html("p", {}, "This tells why the watched NPC is in a state, or what has kept it out.")];
    const count = counts?.[Number(live.picked.slice(1))];
    const find = () => {
        live.query = { state: JSON.stringify({ part: partIndex, state }), variant: "", traits: "" };
        live.turnTo("Find");
        live.search();
    };
    return [
        picker(live, false),
        html(
            "div",
            { class: "live-line" },
            action({ id: "live-find-here" }, find, count ? `Find the ${grouped(count)} here` : "Find who is here"),
            action({}, () => live.turnTo("Break"), "Break on entry…"),
        ),
        ...(npc ? explanation(live, npc, state) : nobody(live)),
    ];
}

/** @param {Live} live @param {Npc} npc @param {string} state */
function explanation(live, npc, state) {
    const { answer } = npc;
    if (answer?.state !== state || answer.part !== live.partIndex) return [html("p", {}, "Asking the game…")];
    const rows = npc.machines.find((machine) => machine.part === answer.part)?.rows ?? [];
    const active = rows.filter(([kind]) => kind === "state" || kind === "chart").map(([, , name]) => name);
    const causes = (/** @type {string} */ id, /** @type {Entry[]} */ entries) =>
        html("ol", { id, class: "live-causes", "data-id": id }, ...entries.map(([time, kind, text, location]) => cause(live, `${time.toFixed(1)}s`, text, location, kind)));
    if (active.includes(state)) {
        const verdict = answer.why.length ? "Each line is caused by the one below it." : "It was already there when the watching began.";
        return [html("h2", { id: "live-verdict" }, `${nameOf(npc)} is in ${state}`), html("p", {}, verdict), causes("live-why", answer.why)];
    }
    return [
        html("h2", { id: "live-verdict" }, `${nameOf(npc)} is not in ${state}`),
        html("p", {}, answer.whyNot.length ? "It was kept out by:" : "No guard, clause or choice has kept it out since the watching began."),
        causes("live-why-not", answer.whyNot),
        ...waysIn(live, active),
        answer.why.length > 0 && html("h3", {}, "Why it was last there"),
        causes("live-why", answer.why),
    ];
}

/**
 * Lists the transitions that target the picked state, which helps when none of them has been tried.
 * @param {Live} live
 * @param {string[]} active
 */
function waysIn(live, active) {
    const chart = live.shell.view?.chart;
    if (!chart || live.isStale()) return [];
    const ways = chart.transitions.flatMap(({ arms, source, location }, index) => {
        const from = chart.states[source].name;
        const note = active.includes(from) ? "waiting" : `not in ${from}`;
        return arms.some((arm) => arm.targets.includes(live.picked)) ? [cause(live, note, live.nameOf(`t${index}`) ?? "", location, "way")] : [];
    });
    return ways.length ? [html("h3", {}, "Ways in"), html("ul", { class: "live-causes", id: "live-ways" }, ...ways)] : [];
}

/** @param {Live} live @param {string} note @param {string} text @param {string | null} location @param {string} kind */
function cause(live, note, text, location, kind) {
    const file = location && sourceLink(live, location.split(/[/\\]/).at(-1) ?? location, location);
    return html("li", { class: `live-${kind}` }, html("span", {}, text), html("small", {}, `${note} `, file));
}

/** @param {Live} live */
export function breakTab(live) {
    const { link, part } = live;
    const name = live.nameOf(live.picked);
    const verb = live.picked[0] === "s" ? "enters it" : "takes it";
    const change = (/** @type {Breakpoint[]} */ breakpoints) => {
        link.setBreakpoints(breakpoints);
        live.refresh();
    };
    const toggle = (/** @type {boolean} */ any, /** @type {string} */ text) => {
        if (!part || !name) return false;
        const others = link.breakpoints.filter((each) => each.chart !== part.path || each.name !== name || each.any !== any);
        const isSet = others.length < link.breakpoints.length;
        const attributes = { id: any ? "live-break-any" : "live-break-watched", "aria-pressed": String(isSet) };
        return action(attributes, () => change(isSet ? others : [...others, { chart: part.path, name, any }]), text);
    };
    const parts = [...link.catalogues.values()].flatMap((catalogue) => catalogue.parts);
    const listed = link.breakpoints.map((breakpoint) => {
        const { chart, name, any } = breakpoint;
        const isKnown = parts.some((each) => each.path === chart && (each.states.includes(name) || each.transitions.includes(name)));
        const scope = !isKnown ? "not in this game" : any ? "any NPC" : link.npc ? "the watched NPC" : "the watched NPC, once there is one";
        return html(
            "li",
            { class: "live-line" },
            html("span", {}, name, html("small", {}, `${chart.split("::").at(-1)} · ${scope}`)),
            action({ class: "live-far", "aria-label": `Remove the breakpoint on ${name}` }, () => change(link.breakpoints.filter((each) => each !== breakpoint)), "Remove"),
        );
    });
    return [
        picker(live, true),
        html("div", { class: "live-toggles" }, toggle(false, `Pause when the watched NPC ${verb}`), toggle(true, `Pause when any NPC ${verb}`)),
        html("h3", {}, "Breakpoints"),
        listed.length ? html("ul", { id: "live-breakpoints" }, ...listed) : html("p", {}, "None yet. A breakpoint pauses the game at the end of the frame that hits it."),
    ];
}
