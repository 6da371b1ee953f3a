// Where the trace stands, and the controls that scrub and play it.

import { byId, grouped, inputById } from "./dom.mjs";
import { clock } from "./timeline.mjs";

/** @import { Timeline } from "./timeline.mjs" */

/** The first speed on offer that plays the trace within this many seconds is preselected. */
const COMFORTABLE_LENGTH = 180;

export class Transport {
    position = -1;
    /** The pending animation frame, while it plays. */
    request = 0;
    scrubber = inputById("scrubber");
    speed = /** @type {HTMLSelectElement} */ (byId("speed"));

    /** @param {Timeline} timeline @param {number} end The last time that there is anything to see. @param {() => void} changed */
    constructor(timeline, end, changed) {
        this.timeline = timeline;
        this.end = end;
        this.changed = changed;
        this.time = timeline.timeAt(-1);
        const speeds = [...this.speed.options].map((option) => Number(option.value)).filter((speed) => speed >= 1);
        this.speed.value = String(speeds.find((speed) => (end - this.time) / speed <= COMFORTABLE_LENGTH) ?? speeds.at(-1));
        this.scrubber.max = String(timeline.length);
        this.scrubber.addEventListener("input", () => this.go(Number(this.scrubber.value) - 1));
        byId("play").addEventListener("click", () => (this.request ? this.pause() : this.play()));
    }

    /** @param {number} position */
    go(position) {
        this.pause();
        this.set(position, this.timeline.timeAt(position));
    }

    /** @param {number} position @param {number} time */
    set(position, time) {
        [this.position, this.time] = [position, time];
        const text = `${clock(time)} · ${grouped(position + 1)} of ${grouped(this.timeline.length)} played`;
        this.scrubber.value = String(position + 1);
        this.scrubber.setAttribute("aria-valuetext", text);
        byId("position").textContent = text;
        this.changed();
    }

    play() {
        if (this.time >= this.end) this.go(-1);
        byId("play").textContent = "Pause";
        let before = performance.now();
        const advance = () => {
            const now = performance.now();
            const time = Math.min(this.end, this.time + ((now - before) / 1000) * Number(this.speed.value));
            before = now;
            this.set(this.timeline.positionAt(time), time);
            if (time < this.end) this.request = requestAnimationFrame(advance);
            else this.pause();
        };
        this.request = requestAnimationFrame(advance);
    }

    pause() {
        cancelAnimationFrame(this.request);
        this.request = 0;
        byId("play").textContent = "Play";
    }
}
