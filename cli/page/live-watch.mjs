// The tabs that find an NPC and watch it.

import { grouped, html } from "../../inspector/page/dom.mjs";
import { action, choice, entry, form } from "./live-patch.mjs";

/** @import { Live } from "./live.mjs" */
/** @import { Catalogue, Npc, Row } from "./live-types.mjs" */

/** @param {Live} live @param {Catalogue} catalogue */
export function findTab(live, { parts, variants, hasData }) {
    const { query, link } = live;
    /** @type {[string, string][]} */
    const states = parts.flatMap(({ slot, states }, part) =>
        states.slice(1).map((state) => /** @type {[string, string]} */ ([JSON.stringify({ part, state }), slot ? `${slot}.${state}` : state])),
    );
    const filter = (/** @type {"state" | "variant"} */ name, /** @type {[string, string][]} */ options) =>
        choice({ id: `live-${name}` }, [["", "any"], ...options], query[name], (value) => {
            query[name] = value;
            live.search();
        });
    const traits = entry("input", { id: "live-traits", placeholder: "speed > 1.5, name = Ada" }, query.traits, (text) => (query.traits = text));
    const found = link.found?.group === live.group ? link.found : undefined;
    const listed = (found?.listed ?? []).map(({ id, label, variant, states, traits }) =>
        html(
            "li",
            { "data-id": id },
            action(
                { "aria-current": String(id === live.npc?.id) },
                () => (id === live.npc?.id ? live.turnTo("Watch") : live.order({ do: "watch", id })),
                html("strong", {}, `${label} `),
                [variants.length > 1 && variant, states, ...traits].filter(Boolean).join(" · "),
            ),
        ),
    );
    const cut = found && found.count > listed.length ? `, of which these are the first ${listed.length}` : "";
    return [
        form(
            { class: "live-fields" },
            () => live.search(),
            html("label", {}, html("span", {}, "State"), filter("state", states)),
            variants.length > 1 && html("label", {}, html("span", {}, "Variant"), filter("variant", variants.map((name) => [name, name]))),
            hasData && html("label", {}, html("span", {}, "Traits"), traits),
            html("button", { id: "live-find" }, "Find again"),
        ),
        html("p", { id: "live-found" }, found && (found.count ? `${grouped(found.count)} found${cut}. Pick one to watch it.` : "None found just now.")),
        html("ul", { id: "live-results" }, ...listed),
    ];
}

/** @param {Live} live @param {Catalogue} catalogue */
export function watchTab(live, { variants }) {
    const { npc } = live;
    if (!npc) return nobody(live);
    const traits = [variants.length > 1 && npc.variant, ...(variants.length ? (npc.traits ?? []) : []).map(([name, value]) => `${name} = ${value}`)];
    const machines = npc.machines.map(({ slot, rows }) => html("ul", { class: "live-status", "data-id": slot ?? "" }, ...rows.map((each) => row(live, each))));
    return [
        html("div", { class: "live-line" }, html("h2", { id: "live-npc" }, nameOf(npc)), action({ class: "live-far", id: "live-unwatch" }, () => live.link.run("unwatch"), "Stop watching")),
        html("p", { id: "live-npc-traits" }, traits.filter(Boolean).join(" · ")),
        ...machines,
    ];
}

/** @param {Live} live @param {Row} row */
function row(live, [kind, depth, text, notes, location]) {
    const element = html("li", { class: `live-${kind}` }, sourceLink(live, text, location), notes && html("em", {}, notes));
    element.style.paddingLeft = `${Math.max(0, depth - 1) * 9}px`;
    return element;
}

/**
 * `text`, as a link to the source at `location` if there is one.
 * @param {Live} live
 * @param {string} text
 * @param {string | null} location
 */
export function sourceLink(live, text, location) {
    return location ? action({ class: "live-source", title: location }, () => live.shell.showSource(location), text) : html("span", {}, text);
}

/** @param {Npc} npc */
export function nameOf({ group, label }) {
    return `${group} ${label}`;
}

/** The placeholder for content that needs a watched NPC. @param {Live} live */
export function nobody(live) {
    const { npc, game } = live.link;
    if (npc) return [html("p", {}, `You are watching ${nameOf(npc)}.`), action({}, () => live.show(npc.group), "Show it")];
    if (game?.watched) return [html("p", {}, "Waiting for the game to lend the watched NPC's context.")];
    return [html("p", {}, "No NPC is being watched."), action({}, () => live.turnTo("Find"), "Find one")];
}
