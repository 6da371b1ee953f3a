// The templates and completions that the editor suggests.

import { fieldOf, subtree } from "./items.mjs";

/** @import { Offer } from "./suggest.mjs" */
/** @import { Item, Member, Open } from "./types.mjs" */

export const KINDS = ["state", "parallel", "sequence", "select", "final", "failure"];

/** Examples of what an empty field may hold. @type {Record<string, string>} */
export const HINTS = {
    guard: "a condition", target: "none: only the action runs", action: "Rust", arguments: "spot: Vec2", "sub-chart": "Walk(self.home)",
    attributes: "#[cfg(test)]", range: "1.0..=2.0", distribution: "normal(1.5, 0.2)", list: "NAMES", condition: "chance(0.5)",
};

/** @param {[string, string][]} rows @returns {Offer[]} */
const offers = (rows) => rows.map(([text, note]) => ({ text, note }));

const IN_STATES = offers([
    ["state Name {}", "a state"], ["sequence Name {}", "steps in order"], ["select Name {}", "the best child"], ["parallel Name {}", "regions"],
    ["final Name {}", "ends its parent"], ["failure Name {}", "ends it in failure"], ["state Name = Chart;", "a sub-chart"],
    ["on Event => Target;", "an event"], ["on done => Target;", "when it has ended"], ["after 1s => Target;", "a timer"], ["every 1s => {}", "a repeating timer"],
    ["when true => Target;", "a condition"], ["always => Target;", "at once"], ["defer Event;", "holds an event"],
    ["let name: f32 = 0.0;", "data"], ["entry {}", "runs on entry"], ["exit {}", "runs on exit"], ["during(dt) {}", "runs each tick"], ["advance(dt) {}", "gets the time"],
    ["initial Target;", "where to start"], ["commit for 1s;", "stays against timers"], ["restart;", "never resumed"],
]);
const BELOW_THE_TOP = offers([
    ["history Back;", "the last child"], ["deep history Back;", "at every depth"], ["resume Back;", "with data and timers"],
    ["score 1.0;", "in a select"], ["margin 0.1;", "of a select"], ["requires true;", "bars the way in"], ["cooldown 1s;", "after an exit"],
    ["retry 3 after 1s;", "after a failure"], ["claim seat: Key in pool by owner;", "a place in a pool"], ["set name = 0.0;", "a sub-chart's data"],
]);
const HEADER = offers([
    ["context cx: Context;", "what the game lends"], ["events Event { Seen, Lost }", "declares the events"], ["events Event;", "your own enum"],
    ["semantics statemate;", "STATEMATE's rules"], ["limits { steps: 256 }", "run-time limits"],
]);
const EDITS = offers([
    ["add to State {}", "adds to the base"], ["remove state State;", "an edit"], ["replace State with state Name {}", "an edit"], ["remove State on Event;", "an edit"],
    ["redirect State on Event to Target;", "an edit"], ["guard State on Event if true;", "an edit"], ["scale timers by 2.0;", "an edit"], ["reset State every 4s;", "an edit"],
    ["add beside State { state Name {} }", "an edit"], ["move State to region;", "an edit"], ["apply Rule;", "the edits of a rule"],
]);
/** @type {Record<string, Offer[]>} */
const IN_NPCS = {
    npc: offers([
        ["params {}", "parameters"], ["components {}", "slots"], ["layer name {}", "slots, under a name"], ["#[weight(1)] variant Name {}", "a variant"], ["given {}", "known at the spawn"],
        ["context Context;", "what the game lends"], ["events Event;", "what components exchange"], ["inputs Event;", "from the game"], ["outputs Event;", "to the game"],
        ["require true;", "drawn until it holds"], ["ends with slot;", "when the NPC ends"], ["mapping Name {}", "translates events"],
    ]),
    params: offers([
        ["name: f32 in 0.0..=1.0;", "a range"], ["name: f32 in 0.0..=1.0 ~ normal(0.5, 0.1);", "a bell"], ["name: bool = chance(0.5);", "odds"],
        ["name: u32 = one_of { 3 => 1, 1 => 2 };", "alternatives"], ["name: f32 = 1.0;", "a value"],
    ]),
    slots: offers([["name: Chart;", "always there"], ["name: Chart if chance(0.5);", "sometimes"], ["name: one_of { 3 => One, 1 => Other };", "one of several"]]),
    variant: offers([["set name in 0.0..=1.0;", "another range"], ["set name = 1.0;", "a value"], ["replace slot: Chart;", "another component"], ["add slot: Chart;", "one more"], ["remove slot;", "one fewer"]]),
};
const DISTRIBUTIONS = offers([["uniform", "all alike"], ["normal(mean, sd)", "a bell"], ["triangular(mode)", "a peak"], ["log_uniform", "each doubling alike"]]);

/** The items that can be put in `item`. @param {Open} view @param {Item} item */
export function itemOffers({ outline }, item) {
    if (item.holds !== "chart") return IN_NPCS[item.holds ?? ""] ?? [];
    return [...IN_STATES, ...(item !== outline ? BELOW_THE_TOP : [...HEADER, ...(/\bfrom\b/.test(fieldOf(item, "source")) ? EDITS : [])])];
}

/**
 * The completions for an item's `field`.
 * @param {Open} view
 * @param {Member[]} members
 * @param {string[]} charts
 * @param {string} field
 * @returns {Offer[]}
 */
export function wordOffers(view, members, charts, field) {
    const states = Object.entries(view.parts).filter(([key, { name }]) => name && key !== "s0").map(([, { name }]) => ({ text: name, note: "state" }));
    const items = subtree(view.outline).map(([item]) => item);
    const data = items.filter((item) => item.word === "let").map((item) => ({ text: `self.${fieldOf(item, "name")}`, note: fieldOf(item, "type") }));
    /** @param {boolean} mayAct */
    const context = (mayAct) => members.filter((member) => mayAct || !member.mutates).map(({ text, type, docs }) => ({ text, note: [type, docs].filter(Boolean).join(" · ") }));
    const sensors = [...context(false), ...data, ...offers([["is_in!(State)", "bool"], ["chance!(0.5)", "bool"], ["self.elapsed()", "Duration"]])];
    const actuators = [...context(true), ...data, ...["emit", "raise", "send"].flatMap((verb) => view.events.map((event) => ({ text: `${verb}!(${event});` })))];
    const events = view.events.map((text) => ({ text, note: "event" }));
    switch (field) {
        case "target":
            return [...states, ...offers([["succeed", "ends the task"], ["fail", "ends it in failure"], ["reconsider", "chooses again"]])];
        case "trigger":
            return [...events, ...sensors];
        case "guard":
            return sensors;
        case "action":
            return actuators;
        case "sub-chart":
        case "component":
            return charts.map((text) => ({ text, note: "chart" }));
        case "distribution":
            return DISTRIBUTIONS;
        case "value":
        case "source":
            return view.kind === "npc" ? [] : [...sensors, ...states, ...events];
        default:
            return [];
    }
}
