// The log. Only the rows in sight exist as elements.

import { byId, fill, grouped, html, lastAtMost } from "./dom.mjs";

/** @import { Entry, Timeline } from "./timeline.mjs" */

const ROW_HEIGHT = 20;
/** Browsers cap an element's height, so a longer log scrolls faster than its bar. */
const MAX_HEIGHT = 8_000_000;

export class Log {
    frame = byId("log");
    /** The entries that pass the filter. @type {number[]} */
    rows = [];
    position = -1;

    /** @param {Timeline} timeline @param {(position: number) => void} go */
    constructor(timeline, go) {
        this.timeline = timeline;
        this.frame.addEventListener("scroll", () => this.render());
        new ResizeObserver(() => this.follow(this.position)).observe(this.frame);
        const longestName = Math.max(4, ...timeline.data.places.map(({ component, chart }) => (component ?? chart ?? "").length));
        const widths = [grouped(timeline.data.dropped + timeline.length).length, timeline.clock.text(timeline.timeAt(timeline.length - 1)).length, longestName];
        this.frame.style.setProperty("--columns", widths.map((width) => `${width + 0.5}ch`).join(" "));
        // Not `click`: during playback, the row is gone by the time that the button comes up.
        this.frame.addEventListener("mousedown", (event) => {
            const index = event.target instanceof Element && event.target.closest("[data-index]")?.getAttribute("data-index");
            if (!index || event.button !== 0) return;
            event.preventDefault();
            this.frame.focus({ preventScroll: true });
            go(Number(index));
        });
        this.frame.addEventListener("keydown", (event) => {
            const page = Math.floor(this.rowsInSight());
            const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[event.key];
            if (step === undefined) return;
            event.preventDefault();
            go(this.neighbour(step));
        });
    }

    /** @param {(entry: Entry) => boolean} passes */
    filter(passes) {
        this.rows = [];
        for (let index = 0; index < this.timeline.length; index++) if (passes(this.timeline.entry(index))) this.rows.push(index);
        byId("log-extent").style.height = `${Math.min(MAX_HEIGHT, this.rows.length * ROW_HEIGHT)}px`;
        this.follow(this.position);
    }

    currentRow() {
        return lastAtMost(this.rows.length, (row) => this.rows[row], this.position);
    }

    /** The position that is `step` rows away. @param {number} step */
    neighbour(step) {
        const row = this.currentRow();
        const isBetweenRows = row >= 0 && this.rows[row] !== this.position;
        const next = this.rows[Math.min(this.rows.length - 1, row + step + Number(isBetweenRows && step < 0))] ?? -1;
        return step > 0 ? Math.max(next, this.position) : next;
    }

    /** As `neighbour`, but it goes round at the ends. @param {1 | -1} step */
    nextMatch(step) {
        const next = this.neighbour(step);
        return next >= 0 && next !== this.position ? next : this.rows.at(step > 0 ? 0 : -1) ?? this.position;
    }

    rowsInSight() {
        return this.frame.clientHeight / ROW_HEIGHT;
    }

    pixelsPerRow() {
        const { scrollHeight, clientHeight } = this.frame;
        return scrollHeight < MAX_HEIGHT ? ROW_HEIGHT : (scrollHeight - clientHeight) / (this.rows.length - this.rowsInSight());
    }

    /** @param {number} position */
    follow(position) {
        this.position = position;
        const [row, first] = [this.currentRow(), this.frame.scrollTop / this.pixelsPerRow()];
        if (row < first || row + 1 > first + this.rowsInSight()) this.frame.scrollTop = (row - this.rowsInSight() / 2) * this.pixelsPerRow();
        this.render();
    }

    render() {
        const { timeline, frame } = this;
        const first = frame.scrollTop / this.pixelsPerRow();
        const rows = this.rows.slice(Math.floor(first), Math.ceil(first + this.rowsInSight())).map((index) => {
            const entry = timeline.entry(index);
            const [kind, isCurrent] = [`row ${entry.kind}${index > this.position ? " future" : ""}`, index === this.position];
            const cells = [grouped(timeline.data.dropped + index), timeline.clock.text(entry.time), timeline.who(entry), entry.text];
            const attributes = { id: `entry-${index}`, class: kind, role: "option", "aria-selected": String(isCurrent), "data-index": index, title: entry.text };
            return html("div", attributes, ...cells.map((cell) => html("span", {}, cell)));
        });
        fill(byId("log-rows"), this.rows.length ? rows : [html("p", {}, "No entry matches.")]);
        byId("log-rows").style.top = `${frame.scrollTop - (first % 1) * ROW_HEIGHT}px`;
        frame.setAttribute("aria-activedescendant", `entry-${this.position}`);
    }
}
