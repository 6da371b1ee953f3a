// The list of layers and components, with their active states and the way that an event took.

import { button, byId, fill, html, svg } from "./dom.mjs";

/** @import { Slot } from "./slots.mjs" */

/** An event on its way. It comes from the game if it has no `from`. @typedef {{ from?: Slot, to?: Slot, event: string }} Hop */

const GUTTER = 22;

export class Layers {
    /** @type {Hop[]} */
    hops = [];

    /** @param {Slot[]} slots @param {(slot: Slot) => void} pick */
    constructor(slots, pick) {
        this.isTraced = slots.some((slot) => slot.places.length);
        this.rows = new Map(slots.map((slot) => {
            const [states, event] = [html("span", { class: "states" }), html("span", { class: "event" })];
            const row = button({ "data-slot": slot.name }, () => pick(slot), html("span", {}, slot.name), states, event);
            return [slot, { row, states, event }];
        }));
        fill(byId("slots"), [...this.rows].flatMap(([{ group }, { row }], index) => [
            group !== slots[index - 1]?.group && html("h3", {}, group),
            row,
        ]));
        new ResizeObserver(() => this.drawHops()).observe(byId("layers"));
    }

    /** @param {Slot} shown @param {(slot: Slot) => string} describe @param {Hop[]} hops @param {boolean} isPlaying */
    update(shown, describe, hops, isPlaying) {
        // During playback a row that has wrapped keeps its height, or the list would shake.
        const rows = [...this.rows.values()].map(({ row }) => row);
        const heights = rows.map((row) => (isPlaying ? `${row.getBoundingClientRect().height}px` : ""));
        rows.forEach((row, index) => (row.style.minHeight = heights[index]));
        for (const [slot, { row, states, event }] of this.rows) {
            const sent = hops.findLast((hop) => hop.from === slot);
            states.textContent = describe(slot);
            event.textContent = sent ? `↑${sent.event.split(/[ ({]/)[0]}` : "";
            row.setAttribute("aria-current", String(slot === shown));
            row.classList.toggle("untraced", !slot.places.length && this.isTraced);
            row.classList.toggle("sends", Boolean(sent));
            row.classList.toggle("takes", hops.some((hop) => hop.to === slot));
        }
        this.hops = hops;
        this.drawHops();
    }

    drawHops() {
        /** @param {Slot | undefined} slot */
        const level = (slot) => {
            const row = slot && this.rows.get(slot)?.row;
            return row ? row.offsetTop + row.offsetHeight / 2 : 0;
        };
        const arrows = this.hops.filter((hop) => hop.to && hop.to !== hop.from).map((hop, index) => {
            const [from, to, lane] = [level(hop.from) + 3, level(hop.to) - 3, 4 + (index % 3) * 4];
            return svg("path", { d: `M${GUTTER} ${from}H${lane}V${to}H${GUTTER}m-5 -3l5 3l-5 3` });
        });
        fill(byId("hops"), arrows);
    }
}
