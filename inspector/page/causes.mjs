// The chain of causes that entered a state.

import { button, byId, fill, html, wrappable } from "./dom.mjs";

/** @import { Child } from "./dom.mjs" */
/** @import { Entry, Timeline } from "./timeline.mjs" */
/** @import { Chart } from "./types.mjs" */

const CAUSES_AT_ONCE = 40;

export class Causes {
    frame = byId("why");
    /** Whether the chain stays as it is, because the reader is following its links. */
    isHeld = false;
    /** What is shown, so that it is not rebuilt under the pointer. */
    shown = "";

    /** @param {Timeline} timeline @param {(entry: Entry) => Chart | undefined} chartAt @param {(position: number) => void} go */
    constructor(timeline, chartAt, go) {
        this.timeline = timeline;
        this.chartAt = chartAt;
        this.go = go;
    }

    /** @param {string} identity @param {() => Child[]} content */
    show(identity, content) {
        if (this.isHeld || identity === this.shown) return;
        this.shown = identity;
        const hadFocus = this.frame.contains(document.activeElement);
        fill(this.frame, content());
        if (hadFocus) this.frame.focus({ preventScroll: true });
    }

    /** @param {string} text */
    say(text) {
        this.show(text, () => [text && html("p", {}, text)]);
    }

    /** @param {string} question @param {number} index The entry to explain. */
    explain(question, index) {
        this.show(`${index} ${question}`, () => [html("h2", {}, question), html("ol", { class: "causes" }, ...this.linksFrom(index))]);
    }

    /** Marks the link at which the trace stands. @param {number} position */
    mark(position) {
        for (const link of this.frame.querySelectorAll("[data-index]")) {
            link.setAttribute("aria-current", String(this.isHeld && link.getAttribute("data-index") === String(position)));
        }
    }

    /** @param {number} index @returns {HTMLElement[]} */
    linksFrom(index) {
        const { timeline } = this;
        /** @param {Child[]} children */
        const note = (...children) => html("li", { class: "note" }, ...children);
        const items = [];
        /** @type {number | undefined} */
        let next = index;
        while (next !== undefined && next >= 0 && items.length < CAUSES_AT_ONCE) {
            const entry = timeline.entry(next);
            const where = html("small", {}, `${timeline.clock.text(entry.time)} ${timeline.who(entry)}`);
            items.push(html("li", {}, button({ "data-index": entry.index }, () => this.go(entry.index), where, ...wrappable(entry.text))));
            const origin = entry.cause === null ? this.originOf(entry) : undefined;
            if (origin) items.push(note(origin.text));
            next = entry.cause ?? origin?.earlier;
        }
        if (next === undefined) return items;
        if (next < 0) return [...items, note("What came before is older than the trace.")];
        const rest = next;
        const more = note(button({}, () => {
            this.frame.focus({ preventScroll: true });
            more.replaceWith(...this.linksFrom(rest));
        }, "Show earlier causes"));
        return [...items, more];
    }

    /** Accounts for an entry that has no cause. A condition leads on to the entry of the state that waited for it. @param {Entry} entry @returns {{ text: string, earlier?: number }} */
    originOf(entry) {
        if (entry.kind === "event") return { text: "The game sent this event." };
        if (entry.kind === "started" || entry.kind === "stopped") return { text: `The chart was ${entry.kind} here.` };
        const chart = this.chartAt(entry);
        const transition = entry.kind === "transition" ? chart?.transitions[entry.subject] : undefined;
        if (!transition || !/^(when|always|requires)\b/.test(transition.trigger)) return { text: "The trace does not say what caused this." };
        const earlier = this.timeline.activeAt(entry.index)[entry.place].get(transition.source);
        const waiting = earlier === undefined ? "" : ` It was waiting in ${chart?.states[transition.source].name} because of:`;
        return { text: `A change in the game set this off.${waiting}`, earlier };
    }
}
