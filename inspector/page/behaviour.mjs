// The behaviour view: keeps its panes in step with the trace and with what is picked.

import { Causes } from "./causes.mjs";
import { changesOf } from "./changes.mjs";
import { describePart, listChanges } from "./details.mjs";
import { byId, fill, grouped, html, inputById } from "./dom.mjs";
import { Layers } from "./layers.mjs";
import { Log } from "./log.mjs";
import { keepForReload } from "./memory.mjs";
import { paintReplay } from "./replay.mjs";
import { slotsOf } from "./slots.mjs";
import { Stage } from "./stage.mjs";
import { Timeline } from "./timeline.mjs";
import { Transport } from "./transport.mjs";

/** @import { Hop } from "./layers.mjs" */
/** @import { Slot } from "./slots.mjs" */
/** @import { Configuration, Entry } from "./timeline.mjs" */
/** @import { Chart, PageData } from "./types.mjs" */

const MAX_HOPS = 24;
const TRANSITION_KINDS = ["transition", "timer", "refused", "held"];
const REFUSAL_KINDS = ["refused", "held"];

/** @param {Chart | undefined} chart */
function sizeOf(chart) {
    return chart ? chart.states.length + chart.transitions.length : 0;
}

export class Behaviour {
    picked = "";
    /** Whether the present move comes from a link in the chain of causes. */
    isVisiting = false;
    /** The alternative that the reader asked for, in place of the one that the trace has. @type {Chart | undefined} */
    alternative;
    /** @type {Configuration} */
    active = [];
    /** What the details show, so that they are not rebuilt under the pointer. @type {unknown[]} */
    described = [];

    /** @param {PageData} data */
    constructor(data) {
        this.data = data;
        this.slots = slotsOf(data);
        this.timeline = new Timeline(data.trace ?? { start: 0, dropped: 0, places: [], texts: [], active: [], entries: [] }, data.timeOfDay);
        const end = Math.max(this.timeline.timeAt(this.timeline.length - 1), data.replay?.frames.at(-1)?.time ?? 0);
        this.transport = new Transport(this.timeline, end, () => this.moved());
        this.log = new Log(this.timeline, (position) => this.step(position));
        this.causes = new Causes(this.timeline, (entry) => this.chartAt(entry), (position) => this.visit(position));
        this.layers = new Layers(this.slots, (slot) => this.open(slot));
        this.stage = new Stage((key) => this.pick(key));
        const isNpc = data.components.length > 0;
        const candidates = this.slots.slice(0, isNpc ? data.components.length : 1);
        /** @type {Slot} */
        this.slot = candidates.reduce((best, slot) => (sizeOf(this.chartOf(slot)) > sizeOf(this.chartOf(best)) ? slot : best));

        byId("trace").hidden = !data.trace && !data.replay;
        byId("replay").hidden = !data.replay;
        if (data.trace?.dropped) byId("dropped").textContent = `, after ${grouped(data.trace.dropped)} dropped`;
        byId("back").addEventListener("click", () => this.stepBy(-1));
        byId("forward").addEventListener("click", () => this.stepBy(1));
        byId("filter").addEventListener("change", () => this.filter());
        byId("search").addEventListener("input", () => this.filter());
        byId("search").addEventListener("keydown", ({ key, shiftKey }) => key === "Enter" && this.step(this.log.nextMatch(shiftKey ? -1 : 1)));
        byId("find").addEventListener("click", () => inputById("search").select());
        // Playback would replace a link before the click on it was over.
        byId("details").addEventListener("pointerdown", () => this.transport.pause());
        byId("alternative").addEventListener("change", () => this.open(this.slot, this.slot.charts[Number(inputById("alternative").value)]));

        const before = keepForReload("behaviour", () => ({ slot: this.slot.name, time: this.transport.time, position: this.transport.position }));
        this.slot = this.slots.find(({ name }) => name === before?.slot) ?? this.slot;
        this.filter();
        this.transport.seek(before?.time ?? 0);
        // The file may have been written anew, with another trace.
        if (before && before.position < this.timeline.length && this.timeline.timeAt(before.position) === before.time) this.transport.go(before.position);
    }

    /** @param {Slot} slot The place in which it is running, or else the first in which it ever does. */
    placeOf(slot) {
        const charted = slot.places.filter((place) => this.timeline.data.places[place].chart);
        return charted.find((place) => this.active[place]?.size) ?? charted.at(0) ?? -1;
    }

    /** @param {Slot} slot @returns {Chart | undefined} */
    chartOf(slot) {
        const name = this.timeline.data.places[this.placeOf(slot)]?.chart;
        return slot.charts.find((chart) => chart.name === name) ?? slot.charts[0];
    }

    /** @param {Entry} entry */
    slotOf(entry) {
        return this.slots.find((slot) => slot.places.includes(entry.place));
    }

    /** @param {Entry} entry */
    chartAt(entry) {
        return this.slotOf(entry)?.charts.find((chart) => chart.name === this.timeline.data.places[entry.place].chart);
    }

    /** @param {Slot} slot @param {Chart} [alternative] */
    open(slot, alternative) {
        [this.slot, this.alternative, this.picked] = [slot, alternative, ""];
        this.causes.isHeld &&= this.isVisiting;
        if (inputById("filter").value === "component") this.filter();
        this.render();
    }

    /** @param {string} key */
    pick(key) {
        this.picked = /^[sht]/.test(key) ? key : "";
        this.causes.isHeld = false;
        this.render();
    }

    moved() {
        this.causes.isHeld = this.isVisiting;
        this.render();
    }

    /** Goes to an entry and, unlike scrubbing, to its chart. @param {number} position */
    step(position) {
        const entry = position >= 0 ? this.timeline.entry(position) : undefined;
        if (entry && REFUSAL_KINDS.includes(entry.kind)) this.picked = "";
        this.transport.go(position);
        const slot = entry && inputById("follow").checked && this.slotOf(entry);
        if (slot && (slot !== this.slot || this.alternative)) this.open(slot);
    }

    /** Goes to a link of the chain of causes, and keeps the chain. @param {number} position */
    visit(position) {
        this.isVisiting = true;
        this.step(position);
        this.isVisiting = false;
    }

    /** @param {1 | -1} direction */
    stepBy(direction) {
        const stride = inputById("stride").value;
        if (stride === "row") this.step(this.log.neighbour(direction));
        else if (stride === "moment") this.transport.stepMoment(direction);
        else this.transport.seek(this.transport.time + direction * Number(stride));
    }

    filter() {
        /** @type {Record<string, (entry: Entry) => boolean>} */
        const filters = {
            all: () => true,
            component: (entry) => this.slot.places.includes(entry.place),
            entered: (entry) => entry.kind === "entered",
            refused: (entry) => REFUSAL_KINDS.includes(entry.kind),
            chose: (entry) => entry.kind === "chose",
        };
        const [isOfKind, words] = [filters[inputById("filter").value], inputById("search").value.toLowerCase().match(/\S+/g) ?? []];
        /** @param {string} line */
        const hasWords = (line) => words.every((word) => line.includes(word));
        this.log.filter((entry) => isOfKind(entry) && (!words.length || hasWords(`${this.timeline.who(entry)} ${entry.text}`.toLowerCase())));
    }

    /** The innermost active states, or without a trace the charts. @param {Slot} slot */
    summarise(slot) {
        if (!this.data.trace) return slot.charts.map((chart) => chart.name).filter((name) => name !== slot.name).join(" | ");
        if (!slot.places.length && slot.isComponent) return slot.mayBeSilent ? "–" : "absent";
        const [chart, active] = [this.chartOf(slot), this.active[this.placeOf(slot)] ?? new Map()];
        const leaves = chart?.states.filter((state, index) => index && active.has(index) && !state.children.some((child) => active.has(child)));
        return leaves?.map((state) => state.name).join(", ") || (this.isBetweenStates(this.placeOf(slot)) ? "between states" : "");
    }

    /** Whether a place is in no state, but will be in one before time moves on. @param {number} place */
    isBetweenStates(place) {
        if (this.active[place]?.size !== 0) return false;
        return this.timeline.activeAt(this.timeline.positionAt(this.transport.time))[place].size > 0;
    }

    /** Why `chart` has no active state. @param {Chart} chart @param {number} place */
    explainIdleness(chart, place) {
        const { name, places, isComponent, mayBeSilent } = this.slot;
        if (isComponent && !places.length) return mayBeSilent ? `The trace has nothing from ${name}.` : `This NPC has no ${name}.`;
        if (place < 0) return `${chart.name} is not running here.`;
        if (chart.states.length < 2) return `${chart.name} has no states.`;
        return this.isBetweenStates(place) ? `${chart.name} is between states. Step on to see it enter the next.` : `${chart.name} has not started, or has stopped.`;
    }

    /** The events that led to the current entry within its moment, and where it goes if it is one. @param {Entry[]} chain @returns {Hop[]} */
    hops(chain) {
        return chain.flatMap((entry, index) => {
            if ((entry.kind !== "emitted" && entry.kind !== "event") || entry.time !== chain[0].time) return [];
            const hop = { from: this.slotOf(entry), event: this.timeline.data.texts[entry.subject] };
            const takers = index ? [chain[index - 1]] : this.timeline.effects(entry.index);
            return takers.length ? takers.map((taker) => ({ ...hop, to: this.slotOf(taker) })) : [hop];
        }).reverse();
    }

    render() {
        const { position, time } = this.transport;
        this.active = this.timeline.activeAt(position);
        const chain = this.timeline.chain(position, MAX_HOPS);
        this.layers.update(this.slot, (slot) => this.summarise(slot), this.hops(chain), this.transport.request !== 0);
        this.log.follow(position);
        this.causes.mark(position);
        if (this.data.replay) paintReplay(this.data.replay, time);

        const chart = this.alternative ?? this.chartOf(this.slot);
        byId("chart").classList.toggle("empty", !chart);
        byId("chart-name").textContent = chart ? this.slot.name : `${this.slot.name} has no chart to show`;
        if (!chart) {
            this.shownSlot = undefined;
            fill(byId("changes"), []);
            this.describe(undefined, chain[0]);
            return this.causes.say("");
        }
        this.showChart(chart);
        const place = this.placeOf(this.slot);
        this.showMoment(chart, this.timeline.data.places[place]?.chart === chart.name ? place : -1, chain[0]);
    }

    /** @param {Chart} chart */
    showChart(chart) {
        if (chart !== this.stage.chart) this.picked = "";
        else if (this.slot === this.shownSlot) return;
        this.shownSlot = this.slot;
        const changes = changesOf(chart, this.data.charts);
        fill(byId("alternative"), this.slot.charts.map(({ name, base }, value) => html("option", { value }, base ? `${name} from ${base}` : name)));
        inputById("alternative").value = String(this.slot.charts.indexOf(chart));
        fill(byId("changes"), listChanges(chart, changes, (key) => this.pick(key)));
        void this.stage.show(chart, changes);
    }

    /** @param {Chart} chart @param {number} place @param {Entry | undefined} current */
    showMoment(chart, place, current) {
        /** @type {Map<number, number>} */
        const active = this.active[place] ?? new Map();
        const newest = [...active.keys()].at(-1);
        const here = current?.place === place ? current : undefined;
        // With nothing happening here, the transition that led to the present states stays marked.
        const latest = here?.index ?? active.get(newest ?? -1) ?? -1;
        const last = this.timeline.chain(latest, 2).find((entry) => entry.place === place && TRANSITION_KINDS.includes(entry.kind));
        const lastKey = last ? [`t${last.subject}`] : [];
        this.stage.mark({
            active: [...active.keys()].map((state) => `s${state}`),
            taken: last?.kind === "transition" ? lastKey : [],
            refused: last && REFUSAL_KINDS.includes(last.kind) ? lastKey : [],
            picked: this.picked ? [this.picked] : [],
        });
        const isRefusal = here && REFUSAL_KINDS.includes(here.kind);
        this.stage.watch(isRefusal || here?.kind === "transition" ? `t${here.subject}` : `s${newest}`);
        this.describe(chart, current);

        const asked = /^s[1-9]/.test(this.picked) ? Number(this.picked.slice(1)) : newest ?? -1;
        const [since, name] = [active.get(asked), chart.states[asked]?.name];
        if (since !== undefined) this.causes.explain(`Why is it in ${name}?`, since);
        else if (!this.data.trace) this.causes.say("");
        else this.causes.say(name && active.size ? `${name} is not active now.` : this.explainIdleness(chart, place));
    }

    /** Shows the picked part, or else what the current entry refused, or else the chart. @param {Chart | undefined} shown @param {Entry | undefined} current */
    describe(shown, current) {
        const refusal = !this.picked && current && REFUSAL_KINDS.includes(current.kind) ? current : undefined;
        const [chart, key] = refusal ? [this.chartAt(refusal), `t${refusal.subject}`] : [shown, this.picked || "s0"];
        const wanted = [chart, key, refusal?.index];
        if (this.causes.isHeld || wanted.every((each, index) => each === this.described[index])) return;
        this.described = wanted;
        fill(byId("part"), chart ? [...describePart(chart, key), refusal && html("p", { class: "refusal" }, refusal.text)] : []);
        if (refusal || this.picked) byId("details").scrollTop = 0;
    }
}
