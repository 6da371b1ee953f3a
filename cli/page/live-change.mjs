// The tab that changes the running game: events, data and the tuning.

import { html } from "../../inspector/page/dom.mjs";
import { action, entry, form } from "./live-patch.mjs";
import { nameOf, nobody } from "./live-watch.mjs";

/** @import { Live } from "./live.mjs" */
/** @import { Catalogue, Field, Npc } from "./live-types.mjs" */

/** @param {Live} live @param {Catalogue} catalogue */
export function changeTab(live, catalogue) {
    const { npc } = live;
    const section = (/** @type {string} */ id, /** @type {(Node | false)[]} */ children) => html("section", { "data-id": id }, ...children);
    return [
        npc ? section(`events ${npc.id}`, events(live, npc, catalogue)) : section("nobody", nobody(live)),
        npc && section(`data ${npc.id}`, data(live, npc, catalogue)),
        section(`tuning ${live.group}`, tuning(live, catalogue)),
    ];
}

/** @param {Live} live @param {Npc} npc @param {Catalogue} catalogue */
function events(live, npc, { hasEvents }) {
    const heading = html("h3", {}, `Send ${nameOf(npc)} an event`);
    if (!hasEvents) return [heading, html("p", {}, "Add `.with_events()` in the game to send events.")];
    const offer = (/** @type {string} */ name) => () => {
        live.event = name;
        live.refresh();
        document.getElementById("live-event")?.focus();
    };
    const awaited = npc.events.filter((name) => name !== "_").map((name) => action({ class: "live-source", "data-id": name }, offer(name), name));
    return [
        heading,
        form(
            { class: "live-line" },
            () => live.order({ do: "send", event: live.event }),
            entry("input", { id: "live-event", "aria-label": "Event", placeholder: "Spotted, Hit(3) or Shout([1, 2])" }, live.event, (text) => (live.event = text)),
            html("button", {}, "Send"),
        ),
        html("p", { class: "live-line" }, awaited.length ? "It waits for" : "It waits for no event.", ...awaited),
    ];
}

/** @param {Live} live @param {Npc} npc @param {Catalogue} catalogue */
function data(live, { fields }, { hasData }) {
    const heading = html("h3", {}, "Data", html("small", {}, " Enter sets a value"));
    if (!Array.isArray(fields)) return [heading, html("p", {}, hasData ? (fields ?? "Asking the game…") : "Add `.with_data()` in the game to change data.")];
    return [heading, fields.length ? html("div", { class: "live-fields", id: "live-data" }, ...fields.map((each) => field(live, each))) : html("p", {}, "It has none.")];
}

/** @param {Live} live @param {Field} field */
function field(live, { slot, state, name, pointer, value }) {
    const path = [slot, state, name.replace(" (parameter)", "")].filter(Boolean).join(".");
    const set = (/** @type {HTMLFormElement} */ form) => live.order({ do: "set", pointer, value: form.querySelector("input")?.value });
    return form({ "data-id": pointer }, set, html("label", {}, html("span", {}, path), entry("input", { name: path }, value)));
}

/** @param {Live} live @param {Catalogue} catalogue */
function tuning(live, { group, tuning }) {
    // Strip the file's opening comments, which would fill the box.
    const text = () => live.tunings.get(group) ?? tuning.replace(/^# Tuning for .*\n(#.*\n|\n)*/, "");
    const apply = (/** @type {boolean} */ all) => () => live.order({ do: "tune", toml: text(), all });
    return [
        html("h3", {}, "Tuning", html("small", {}, " for this run, and not saved")),
        entry("textarea", { id: "live-tuning", "aria-label": "Tuning file", rows: 10, wrap: "off" }, text(), (typed) => live.tunings.set(group, typed)),
        html(
            "div",
            { class: "live-line" },
            action({ id: "live-tune-one" }, Boolean(live.npc) && apply(false), "Retune the watched"),
            action({ id: "live-tune-all" }, apply(true), "Retune all"),
        ),
    ];
}
