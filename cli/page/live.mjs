// The Live mode: which group, chart and part are in view, and what the game's reports mark on the chart.

import { grouped } from "../../inspector/page/dom.mjs";
import { nearestKeys } from "./items.mjs";
import { footer } from "./live-footer.mjs";
import { Link, isSame } from "./live-link.mjs";
import { panel } from "./live-panel.mjs";
import { patch } from "./live-patch.mjs";

/** @import { Shell } from "./shell.mjs" */
/** @import { Catalogue, Entry, NpcName, Part } from "./live-types.mjs" */
/** @typedef {"Find" | "Watch" | "Why" | "Break" | "Change"} Tab */

const CONFIRMATION_MILLISECONDS = 5000;

export class Live {
    isOn = false;
    hasAnnouncedHit = false;
    /** @type {Tab} */
    tab = "Find";
    group = "";
    /** The slot whose chart is open, for when several slots hold the same chart. @type {string | null} */
    slot = null;
    /** The key of the state or transition that Why and Break are about. */
    picked = "";
    /** `state` is a `StateName` as JSON. */
    query = { state: "", variant: "", traits: "" };
    event = "";
    /** Tuning files that have been edited, by group. @type {Map<string, string>} */
    tunings = new Map();
    /** The last error that the game has reported for a command. */
    mistake = "";
    /** What `follow` last saw, so that each change moves the view only once. */
    seen = { path: "", hit: "", search: "", npc: /** @type {NpcName | undefined} */ (undefined) };
    /** The version of the chart that the index in `picked` refers to. @type {Part | undefined} */
    pickedIn;

    /** @param {Shell} shell */
    constructor(shell) {
        this.shell = shell;
        this.link = new Link({
            call: (body) => shell.call("live", body),
            notice: ({ text, isError }) => {
                this.mistake = isError ? text : "";
                if (!isError) this.confirm(text);
            },
            changed: () => this.refresh(),
        });
    }

    enter() {
        this.isOn = true;
        this.seen.path = "";
        void this.link.start();
        this.refresh();
    }

    /** The link stays open, so a paused game stays paused while its chart is edited. */
    leave() {
        this.isOn = false;
    }

    /** Briefly shows a confirmation that a command has been carried out. @param {string} text */
    confirm(text) {
        this.shell.say(text);
        clearTimeout(this.dismissal);
        this.dismissal = setTimeout(() => this.isOn && this.shell.say(""), CONFIRMATION_MILLISECONDS);
    }

    changed() {
        this.refresh();
    }

    /** @param {string} key */
    pick(key) {
        this.picked = /^[st]/.test(key) && key !== "s0" && !this.isStale() ? key : "";
        if (this.picked && this.tab !== "Break") this.tab = key[0] === "s" ? "Why" : "Break";
        this.link.hurry();
        this.refresh();
    }

    /** @param {Tab} tab */
    turnTo(tab) {
        [this.tab, this.mistake] = [tab, ""];
        this.link.hurry();
        this.refresh();
    }

    /** @returns {Catalogue | undefined} */
    get catalogue() {
        return this.link.catalogues.get(this.group);
    }

    /** The index of the open chart among the group's, or -1. */
    get partIndex() {
        const parts = this.catalogue?.parts ?? [];
        const holders = parts.filter((part) => part.path === this.shell.view?.path);
        return parts.indexOf(holders.find((part) => part.slot === this.slot) ?? holders[0]);
    }

    /** @returns {Part | undefined} */
    get part() {
        return this.catalogue?.parts[this.partIndex];
    }

    /** The watched NPC, if it is of the group in view. */
    get npc() {
        return this.link.npc?.group === this.group ? this.link.npc : undefined;
    }

    /** How many NPCs are in each state of the open chart. */
    get counts() {
        return this.link.census?.group === this.group ? this.link.census.counts[this.partIndex] : undefined;
    }

    /** Whether the states or transitions in the source differ from those that the game is running. */
    isStale() {
        const [part, chart] = [this.part, this.shell.view?.chart];
        if (!part || !chart) return false;
        const drawn = [chart.states.map((state) => state.name), chart.transitions.map((transition) => transition.source)];
        return JSON.stringify(drawn) !== JSON.stringify([part.states, part.sources]);
    }

    /**
     * The state's name or the transition's caption for `key` in the game's chart, as breakpoints store it.
     * @param {string} key
     */
    nameOf(key) {
        return (key[0] === "s" ? this.part?.states : this.part?.transitions)?.[Number(key.slice(1))];
    }

    /** Opens one of a group's charts: by default the one that is open, or else its largest. @param {string} group @param {number} [index] */
    async show(group, index, key = "") {
        if (group !== this.group) this.query = { state: "", variant: "", traits: "" };
        [this.group, this.mistake] = [group, ""];
        const parts = this.catalogue?.parts ?? [];
        const part = parts[index ?? this.partIndex] ?? parts.toSorted((a, b) => b.states.length - a.states.length)[0];
        if (!part) return;
        this.slot = part.slot;
        if (part.path !== this.shell.view?.path) {
            this.picked = "";
            if (this.shell.machines.some(({ path }) => path === part.path)) await this.shell.open(part.path);
            else this.mistake = `${part.path} is not in this project, so it is not drawn.`;
            this.seen.path = this.shell.view?.path ?? "";
        }
        this.picked = key || this.picked;
        this.link.hurry();
        this.refresh();
    }

    /** @param {object} order */
    order(order) {
        this.mistake = "";
        this.link.order(this.group, order);
    }

    search() {
        const { state, variant, traits } = this.query;
        this.order({ do: "find", state: state ? JSON.parse(state) : null, variant: variant || null, traits });
    }

    refresh() {
        const hit = JSON.stringify(this.link.game?.hit ?? null);
        if (!this.isOn) {
            if (hit !== "null" && hit !== this.seen.hit && !this.hasAnnouncedHit) this.shell.say("The game has stopped at a breakpoint: see Live.", false);
            this.hasAnnouncedHit = hit !== "null";
            return;
        }
        this.renumberPick();
        this.follow(hit);
        const state = this.picked[0] === "s" && this.tab === "Why" && this.nameOf(this.picked);
        this.link.question = state && this.npc ? { part: this.partIndex, state } : null;
        this.link.fields = this.tab === "Change";
        this.link.counted = this.group;
        patch(this.shell.panel, [panel(this)]);
        patch(this.shell.footer, [footer(this)]);
        this.mark();
    }

    /** A reload renumbers states and transitions, so find the picked one again by its name. */
    renumberPick() {
        const [old, part, letter] = [this.pickedIn, this.part, this.picked[0]];
        this.pickedIn = part;
        if (!letter || !part || part === old || part.path !== old?.path) return;
        const names = letter === "s" ? "states" : "transitions";
        const index = part[names].indexOf(old[names][Number(this.picked.slice(1))]);
        this.picked = index < 0 ? "" : letter + index;
    }

    /**
     * Moves the view to a new breakpoint hit, a newly watched NPC, or a chart that the user has opened.
     * @param {string} hitText
     */
    follow(hitText) {
        const { seen, link } = this;
        const [hit, groups] = [link.game?.hit, link.game?.groups ?? []];
        const path = this.shell.view?.path ?? "";
        if (!link.catalogues.size) return void (seen.npc = undefined);
        if (hitText !== seen.hit && (!hit || link.catalogues.has(hit.group))) {
            seen.hit = hitText;
            if (hit) {
                const states = link.catalogues.get(hit.group)?.parts[hit.part].states ?? [];
                [seen.npc, this.tab] = [hit, "Watch"];
                return void this.show(hit.group, hit.part, hit.state ? `s${states.indexOf(hit.state)}` : `t${hit.transition}`);
            }
        }
        if (link.npc && !isSame(link.npc, seen.npc) && link.catalogues.has(link.npc.group)) {
            [seen.npc, seen.path, this.tab] = [link.npc, path, "Watch"];
            void this.show(link.npc.group);
        } else if (path !== seen.path || !groups.includes(this.group)) {
            [seen.path, this.picked] = [path, ""];
            const candidates = [this.group, ...groups].flatMap((name) => link.catalogues.get(name) ?? []);
            const holder = candidates.find((each) => each.path === path || each.parts.some((part) => part.path === path));
            if (holder || !groups.includes(this.group)) void this.show((holder ?? candidates[0]).group);
        }
        const search = `${link.connection} ${this.group}`;
        if (search !== seen.search && this.catalogue) {
            seen.search = search;
            this.search();
        }
    }

    mark() {
        const { part, partIndex, npc, counts } = this;
        const { view } = this.shell;
        const chart = view?.chart;
        // Match states by name, which still works if the chart has been edited since the game was built.
        const drawn = new Map(chart?.states.map((state, index) => [state.name, `s${index}`]));
        const stateKeys = (/** @type {string[]} */ names) => names.flatMap((name) => drawn.get(name) ?? []);
        const fits = !this.isStale();
        const transitionKeys = (/** @type {Entry[]} */ entries) =>
            entries.flatMap(([, , , , own, transition]) => (fits && own === partIndex && transition !== null ? [`t${transition}`] : []));

        const rows = npc?.machines.find((machine) => machine.part === partIndex)?.rows ?? [];
        const taken = (npc?.log ?? []).filter(([, kind, text, , own]) => kind === "transition" && own === partIndex && !text.endsWith("=> reconsider"));
        const names = this.link.breakpoints.filter(({ chart }) => chart === part?.path).map(({ name }) => name);
        const marks = {
            active: stateKeys(rows.filter(([kind]) => kind === "state").map(([, , name]) => name)),
            taken: transitionKeys(taken.filter(([time]) => time === taken[0][0])),
            refused: transitionKeys((this.link.question && npc?.answer?.whyNot) || []),
            faulty: view?.messages.filter(({ isError }) => isError).flatMap(({ item }) => nearestKeys(view, item)) ?? [],
            picked: this.picked && fits ? [this.picked] : [],
            breaks: [...stateKeys(names), ...(part?.transitions ?? []).flatMap((name, index) => (fits && names.includes(name) ? [`t${index}`] : []))],
        };
        /** @type {[string, string][]} */
        const badges = (counts ?? []).flatMap((count, index) => stateKeys(count && part ? [part.states[index]] : []).map((key) => /** @type {[string, string]} */ ([key, grouped(count)])));
        this.shell.stage.mark(marks);
        // In Why and Break, follow the pick and not the active state, so the chart stays still while it is clicked.
        this.shell.stage.watch((this.tab === "Why" || this.tab === "Break" ? marks.picked[0] : marks.active.at(-1)) ?? "");
        this.shell.stage.badges(new Map(badges));
    }
}
