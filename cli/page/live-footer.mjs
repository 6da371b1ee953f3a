// The footer under the chart: the game's clock and controls, and the watched NPC's log and rewind points.

import { grouped, html } from "../../inspector/page/dom.mjs";
import { isSame } from "./live-link.mjs";
import { action } from "./live-patch.mjs";
import { nameOf, sourceLink } from "./live-watch.mjs";

/** @import { Live } from "./live.mjs" */
/** @import { Hit, Npc } from "./live-types.mjs" */

/** @param {Live} live */
export function footer(live) {
    const { link } = live;
    const { game, npc } = link;
    const run = (/** @type {"pause" | "resume" | "step" | "next"} */ name) => Boolean(game) && (() => link.run(name));
    const state = !game ? "absent" : link.isSilent() ? "silent" : game.isPaused ? "paused" : "playing";
    const words = { absent: "No game", silent: `${link.name} is not answering`, paused: `${link.name} is paused`, playing: `${link.name} is playing` };
    const dropped = link.dropped + (game?.dropped ?? 0);
    const controls = html(
        "div",
        { class: "live-line live-controls" },
        action({ id: "live-run" }, run(game?.isPaused ? "resume" : "pause"), game?.isPaused ? "Resume" : "Pause"),
        action({ id: "live-step", title: "Play one frame" }, run("step"), "Step"),
        action({ id: "live-next", title: "Play until the watched NPC takes a transition" }, Boolean(npc) && run("next"), "Next transition"),
        html("span", { id: "live-status", class: `live-${state}` }, words[state]),
        html("span", { id: "live-clock", class: "live-faint live-far" }, game && `frame ${grouped(game.frame)} · ${game.time.toFixed(1)}s`, game && dropped > 0 && ` · ${grouped(dropped)} messages dropped`),
    );
    // The area for the panes is shown even when no NPC is watched, so that the chart keeps its size.
    const panes = npc ? [log(live, npc, game?.hit ?? null), moments(live, npc)] : [html("p", {}, "The watched NPC's log shows here, with the moments that it can be rewound to.")];
    return html("div", { class: "live" }, controls, html("div", { class: "live-past" }, ...panes));
}

/** @param {Live} live @param {Npc} npc @param {Hit | null} hit */
function log(live, npc, hit) {
    const lines = (npc.log ?? []).map(([time, kind, text, location]) => html("li", { class: `live-${kind}` }, html("small", {}, `${time.toFixed(1)}s`), sourceLink(live, text, location)));
    return html(
        "section",
        {},
        html("h3", {}, `Log of ${nameOf(npc)}`, html("small", {}, " newest first")),
        hit && isSame(hit, npc) && breakpoint(live, npc, hit),
        lines.length ? html("ol", { id: "live-log" }, ...lines) : html("p", {}, "Nothing has happened since the watching began."),
    );
}

/** @param {Live} live @param {Npc} npc @param {Hit} hit */
function breakpoint(live, npc, { group, part, state, transition, location }) {
    const caption = transition === null ? undefined : live.link.catalogues.get(group)?.parts[part].transitions[transition];
    const deed = state ? `entered ${state}${caption ? " by " : ""}` : "took ";
    return html("div", { id: "live-hit", role: "status" }, `Breakpoint: ${nameOf(npc)} ${deed}`, caption && sourceLink(live, caption, location));
}

/** @param {Live} live @param {Npc} npc */
function moments(live, npc) {
    const items = (npc.moments ?? []).toReversed().map(([moment, time, text]) => {
        const rewind = () => live.link.order(npc.group, { do: "rewind", moment });
        return html("li", { "data-id": moment }, action({ title: `Put it back as it was: ${text}` }, rewind, html("small", {}, `${time.toFixed(1)}s`), html("span", {}, text || "no states")));
    });
    return html(
        "section",
        {},
        html("h3", {}, "Rewind it to"),
        items.length ? html("ol", { id: "live-moments" }, ...items) : html("p", {}, "Derive Clone on it to rewind it."),
    );
}
