// The behaviour view: keeps its panes in step with the trace and with what is picked.

import { changesOf } from "./changes.mjs";
import { describePart, explainEntry, listChanges } from "./details.mjs";
import { byId, fill, grouped, html, inputById } from "./dom.mjs";
import { Layers } from "./layers.mjs";
import { Log } from "./log.mjs";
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
    /** The alternative that the reader asked for, in place of the one that the trace has. @type {Chart | undefined} */
    alternative;
    /** @type {Configuration} */
    active = [];

    /** @param {PageData} data */
    constructor(data) {
        this.data = data;
        this.slots = slotsOf(data);
        this.timeline = new Timeline(data.trace ?? { start: 0, dropped: 0, places: [], texts: [], active: [], entries: [] });
        const end = Math.max(this.timeline.timeAt(this.timeline.length - 1), data.replay?.frames.at(-1)?.time ?? 0);
        this.transport = new Transport(this.timeline, end, () => this.render());
        this.log = new Log(this.timeline, (position) => this.step(position));
        this.layers = new Layers(this.slots, (slot) => this.open(slot));
        this.stage = new Stage((key) => this.pick(key));
        const isNpc = data.components.length > 0;
        const candidates = this.slots.slice(0, isNpc ? data.components.length : 1);
        this.slot = candidates.reduce((best, slot) => (sizeOf(this.chartOf(slot)) > sizeOf(this.chartOf(best)) ? slot : best));

        byId("trace").hidden = !data.trace && !data.replay;
        byId("replay").hidden = !data.replay;
        if (data.trace?.dropped) byId("dropped").textContent = `${grouped(data.trace.dropped)} older entries were dropped`;
        byId("back").addEventListener("click", () => this.step(this.log.neighbour(-1)));
        byId("forward").addEventListener("click", () => this.step(this.log.neighbour(1)));
        byId("filter").addEventListener("change", () => this.filter());
        byId("alternative").addEventListener("change", () => this.open(this.slot, this.slot.charts[Number(inputById("alternative").value)]));
        this.filter();
        this.transport.go(this.timeline.positionAt(this.timeline.timeAt(-1)));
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

    /** @param {Slot} slot @param {Chart} [alternative] */
    open(slot, alternative) {
        [this.slot, this.alternative, this.picked] = [slot, alternative, ""];
        if (inputById("filter").value === "component") this.filter();
        this.render();
    }

    /** @param {string} key */
    pick(key) {
        this.picked = /^[sht]/.test(key) ? key : "";
        this.render();
    }

    /** Goes to an entry and, unlike scrubbing, to its chart. @param {number} position */
    step(position) {
        this.transport.go(position);
        const slot = position >= 0 && inputById("follow").checked && this.slotOf(this.timeline.entry(position));
        if (slot && (slot !== this.slot || this.alternative)) this.open(slot);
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
        this.log.filter(filters[inputById("filter").value]);
    }

    /** The innermost active states, or without a trace the charts. @param {Slot} slot */
    summarise(slot) {
        if (!this.data.trace) return slot.charts.map((chart) => chart.name).filter((name) => name !== slot.name).join(" | ");
        if (!slot.places.length && this.data.components.some(({ name }) => name === slot.name)) return "–";
        const [chart, active] = [this.chartOf(slot), this.active[this.placeOf(slot)] ?? new Map()];
        const leaves = chart?.states.filter((state, index) => index && active.has(index) && !state.children.some((child) => active.has(child)));
        return leaves?.map((state) => state.name).join(", ") ?? "";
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
        this.layers.update(this.slot, (slot) => this.summarise(slot), this.hops(chain));
        this.log.follow(position);
        if (this.data.replay) paintReplay(this.data.replay, time);

        const chart = this.alternative ?? this.chartOf(this.slot);
        byId("chart").classList.toggle("empty", !chart);
        byId("chart-name").textContent = chart ? this.slot.name : `${this.slot.name} has no chart to show`;
        if (!chart) return ["part", "why", "changes"].forEach((id) => fill(byId(id), []));
        this.showChart(chart);
        const place = this.placeOf(this.slot);
        this.showMoment(chart, this.timeline.data.places[place]?.chart === chart.name ? place : -1, chain[0]);
    }

    /** @param {Chart} chart */
    showChart(chart) {
        if (chart !== this.stage.chart) this.picked = "";
        else if (this.slot === this.shownSlot && byId("part").hasChildNodes()) return;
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
        fill(byId("part"), describePart(chart, this.picked || "s0"));

        /** @param {number} position */
        const go = (position) => this.step(position);
        const asked = /^s[1-9]/.test(this.picked) ? Number(this.picked.slice(1)) : newest ?? -1;
        const [since, name] = [active.get(asked), chart.states[asked]?.name];
        const hadFocus = byId("why").contains(document.activeElement);
        if (since !== undefined) fill(byId("why"), explainEntry(`Why is it in ${name}?`, this.timeline, since, go));
        else fill(byId("why"), [this.data.trace && html("p", {}, name ? `${name} is not active now.` : `No state of ${chart.name} is active now.`)]);
        if (hadFocus) byId("why").focus();
    }
}
