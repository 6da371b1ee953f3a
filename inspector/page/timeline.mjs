// Answers questions about a trace. A position is the index of the last entry that has happened, or -1.

import { Clock } from "./clock.mjs";
import { lastAtMost } from "./dom.mjs";

/** @import { TraceData } from "./types.mjs" */

/** `cause` is negative if it was dropped. @typedef {{ index: number, time: number, kind: string, place: number, cause: number | null, text: string, subject: number }} Entry */
/** For each place, its active states, each with the position at which it was entered. @typedef {Map<number, number>[]} Configuration */

const KEYFRAME_INTERVAL = 512;
/** How far past an event to look for those that took it. They do so within one step. */
const EFFECT_HORIZON = 2000;

export class Timeline {
    /** @type {Configuration[]} */
    keyframes = [];

    /** @param {TraceData} data @param {number | null} timeOfDay */
    constructor(data, timeOfDay = null) {
        this.data = data;
        this.clock = new Clock(timeOfDay, data.start);
        this.length = data.entries.length;
        /** @type {Configuration} */
        const active = data.places.map(() => new Map());
        for (const [place, state] of data.active) active[place].set(state, -1);
        for (let index = 0; index <= this.length; index++) {
            if (index % KEYFRAME_INTERVAL === 0) this.keyframes.push(active.map((states) => new Map(states)));
            if (index < this.length) this.apply(active, index);
        }
    }

    /** @param {number} index @returns {Entry} */
    entry(index) {
        const [time, kind, place, distance, text, subject] = this.data.entries[index];
        const { texts } = this.data;
        return { index, time, kind: texts[kind], place, cause: distance ? index - distance : null, text: texts[text], subject };
    }

    /** @param {Configuration} active @param {number} index */
    apply(active, index) {
        const { kind, place, subject } = this.entry(index);
        if (kind === "entered") active[place].set(subject, index);
        else if (kind === "exited") active[place].delete(subject);
    }

    /** @param {number} position @returns {Configuration} */
    activeAt(position) {
        const keyframe = Math.floor((position + 1) / KEYFRAME_INTERVAL);
        const active = this.keyframes[keyframe].map((states) => new Map(states));
        for (let index = keyframe * KEYFRAME_INTERVAL; index <= position; index++) this.apply(active, index);
        return active;
    }

    /** @param {number} position */
    timeAt(position) {
        return position < 0 ? this.data.start : this.data.entries[position][0];
    }

    /** @param {number} time */
    positionAt(time) {
        return lastAtMost(this.length, (index) => this.timeAt(index), time);
    }

    /** An entry and then its causes, nearest first. @param {number} index @param {number} limit */
    chain(index, limit) {
        const chain = [];
        for (let next = index; next >= 0 && chain.length < limit; next = chain[chain.length - 1].cause ?? -1) chain.push(this.entry(next));
        return chain;
    }

    /** The transitions that an event set off. @param {number} index */
    effects(index) {
        const later = Array.from({ length: Math.min(EFFECT_HORIZON, this.length - index - 1) }, (_, offset) => this.entry(index + 1 + offset));
        return later.filter((entry) => entry.cause === index && entry.kind === "transition");
    }

    /** @param {Entry} entry */
    who(entry) {
        const { component, chart } = this.data.places[entry.place];
        return component ?? chart ?? "game";
    }
}
