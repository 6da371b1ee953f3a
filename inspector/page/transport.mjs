// Where the trace stands, and the controls that scrub and play it.

import { byId, grouped, inputById } from "./dom.mjs";

/** @import { Timeline } from "./timeline.mjs" */

/** The first speed on offer that plays the trace within this many seconds is preselected. */
const COMFORTABLE_LENGTH = 180;
/** The clock rounds to milliseconds, so a time that is read off it may be this much too early. */
const CLOCK_ROUNDING = 0.0005;

export class Transport {
    position = -1;
    /** The pending animation frame, while it plays. */
    request = 0;
    scrubber = inputById("scrubber");
    timeField = inputById("time");
    speed = /** @type {HTMLSelectElement} */ (byId("speed"));

    /** @param {Timeline} timeline @param {number} end The last time that there is anything to see. @param {() => void} changed */
    constructor(timeline, end, changed) {
        this.timeline = timeline;
        this.end = end;
        this.changed = changed;
        this.time = timeline.timeAt(-1);
        const speeds = [...this.speed.options].map((option) => Number(option.value)).filter((speed) => speed >= 1);
        this.speed.value = String(speeds.find((speed) => (end - this.time) / speed <= COMFORTABLE_LENGTH) ?? speeds.at(-1));
        const start = this.time;
        this.scrubber.max = String(Math.ceil((end - start) * 1000));
        this.scrubber.addEventListener("input", () => this.seek(start + Number(this.scrubber.value) / 1000));
        this.scrubber.addEventListener("keydown", (event) => {
            const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
            if (!direction || event.altKey || event.metaKey) return;
            event.preventDefault();
            this.stepMoment(direction);
        });
        this.timeField.size = timeline.clock.text(end).length;
        this.timeField.title = `Type a time, such as ${timeline.clock.example}, and press Enter`;
        this.timeField.addEventListener("focus", () => {
            this.pause();
            this.timeField.select();
        });
        this.timeField.addEventListener("blur", () => this.showTime());
        this.timeField.addEventListener("input", () => this.timeField.setCustomValidity(""));
        this.timeField.addEventListener("keydown", ({ key }) => key === "Enter" && this.seekTypedTime());
        byId("play").addEventListener("click", () => (this.request ? this.pause() : this.play()));
    }

    /** @param {number} position */
    go(position) {
        this.pause();
        this.set(position, this.timeline.timeAt(position));
    }

    /** Goes to a time, with all that happened at it complete. @param {number} time */
    seek(time) {
        const { timeline } = this;
        const within = Math.min(this.end, Math.max(timeline.timeAt(-1), time));
        const position = timeline.positionAt(within + CLOCK_ROUNDING);
        this.pause();
        this.set(position, Math.max(within, timeline.timeAt(position)));
    }

    /** Goes to the next or the previous time at which anything happened. @param {number} direction */
    stepMoment(direction) {
        const { timeline, position, time } = this;
        if (direction > 0) this.seek(position + 1 < timeline.length ? timeline.timeAt(position + 1) : this.end);
        else this.seek(timeline.timeAt(timeline.positionAt(time - 2 * CLOCK_ROUNDING)));
    }

    seekTypedTime() {
        const time = this.timeline.clock.read(this.timeField.value);
        if (time === undefined) {
            this.timeField.setCustomValidity(`Write a time such as ${this.timeline.clock.example}.`);
            this.timeField.reportValidity();
            return;
        }
        this.seek(time);
        byId("log").focus();
    }

    showTime() {
        this.timeField.value = this.timeline.clock.text(this.time);
        this.timeField.setCustomValidity("");
    }

    /** @param {number} position @param {number} time */
    set(position, time) {
        [this.position, this.time] = [position, time];
        this.showTime();
        this.scrubber.value = String(Math.round((time - this.timeline.timeAt(-1)) * 1000));
        this.scrubber.setAttribute("aria-valuetext", this.timeField.value);
        byId("position").textContent = `${grouped(position + 1)} of ${grouped(this.timeline.length)} played`;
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
