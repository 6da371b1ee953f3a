// The simulate mode. The server replays all the steps on each request, so the simulation reflects edits of the chart.

import { button, html } from "../../inspector/page/dom.mjs";
import { messageOf, redraw } from "./controls.mjs";

/** @import { Shell } from "./shell.mjs" */

/** @typedef {{ do: "fire", event: string } | { do: "pass", time: string } | { do: "wait" } | { do: "set", input: string, value: Setting }} Step */
/** @typedef {boolean | number | string} Setting */
/** @typedef {{ name: string, kind: string, value: Setting, counts: boolean }} Input */
/**
 * @typedef {object} Run
 * @property {{ time: number, lines: string[], taken: string[] }[]} frames One for the start, and one for each step.
 * @property {string[]} active
 * @property {{ name: string, keys: string[] }[]} events Each event, with the keys of the transitions that wait for it.
 * @property {{ key: string, text: string, left: number }[]} timers
 * @property {Input[]} inputs
 * @property {boolean} canWait
 * @property {boolean} isFinished
 */

/** @param {number} seconds */
function timeText(seconds) {
    return `${Number(seconds.toFixed(3))}s`;
}

/** @param {Step | undefined} step */
function stepText(step) {
    if (step?.do === "set") return `${step.input} = ${step.value}`;
    return !step ? "start" : step.do === "fire" ? step.event : step.do === "pass" ? `pass ${step.time}` : "wait";
}

export class Simulator {
    /** @type {Step[]} */
    steps = [];
    /** How many of the steps are played. The later ones are kept until a new step replaces them. */
    position = 0;
    seed = 1;
    time = "1s";
    machine = "";
    /** @type {Run | undefined} */
    run;
    /** The frames of all the steps, including those after `position`. @type {Run["frames"]} */
    frames = [];
    /** @type {Promise<unknown>} */
    turn = Promise.resolve();
    showsAllInputs = false;

    /** @param {Shell} shell */
    constructor(shell) {
        this.shell = shell;
    }

    enter() {
        this.changed();
    }

    leave() {}

    changed() {
        const { view } = this.shell;
        this.play(() => (view?.path === this.machine ? [this.steps.slice(0, this.position), this.position] : [[], 0]), true);
    }

    /** @param {Step} step */
    take(step) {
        this.play(() => [[...this.steps.slice(0, this.position), step], this.position + 1]);
    }

    /**
     * Simulates the steps that `plan` returns, up to its position. A step that the server refuses is not kept.
     * @param {() => [Step[], number]} plan
     */
    play(plan, isNew = false) {
        const { shell } = this;
        this.turn = this.turn.then(async () => {
            const [[steps, position], path] = [plan(), shell.view?.path ?? ""];
            try {
                if (shell.view?.kind !== "chart") throw new Error("Open one of its charts to simulate it.");
                /** @type {Run} */
                const run = await shell.call("simulate", { path, seed: this.seed, steps: steps.slice(0, position) });
                this.frames = position === steps.length ? run.frames : this.frames;
                [this.steps, this.position, this.run, this.machine] = [steps, position, run, path];
                if (shell.mode === this) this.draw(run);
            } catch (error) {
                if (shell.mode !== this) return;
                if (!isNew) return shell.say(messageOf(error), true);
                this.run = undefined;
                redraw(shell.panel, [html("p", {}, messageOf(error))]);
                redraw(shell.footer, []);
                shell.stage.mark({});
            }
        });
    }

    /** A click on a transition fires its event, or waits for its timer. @param {string} key */
    pick(key) {
        const [event, timer] = [this.run?.events.find(({ keys }) => keys.includes(key)), this.run?.timers.find((each) => each.key === key)];
        if (event) this.take({ do: "fire", event: event.name });
        else if (timer) this.take({ do: "pass", time: `${Math.ceil(timer.left * 1e6)}us` });
    }

    /** @param {KeyboardEvent} event */
    press({ key }) {
        const distance = { ",": -1, ".": 1 }[key];
        if (distance) this.play(() => [this.steps, Math.max(0, Math.min(this.steps.length, this.position + distance))]);
        return !!distance;
    }

    /** @param {Input} input */
    control({ name, kind, value }) {
        const box = /** @type {HTMLInputElement} */ (html("input", { type: typeof value === "boolean" ? "checkbox" : "text", "data-name": name }));
        [box.checked, box.value] = [value === true, String(value)];
        box.addEventListener("change", () => {
            const given = typeof value === "boolean" ? box.checked : typeof value === "number" ? Number(box.value) : box.value;
            if (typeof given === "number" && !Number.isFinite(given)) this.shell.say(`“${box.value}” is not a number`, true);
            else if (box.isConnected) this.take({ do: "set", input: name, value: given });
        });
        return html("label", { class: "input" }, box, html("code", {}, name), html("small", {}, kind));
    }

    /** @param {Run} run */
    draw({ frames, active, events, timers, inputs, canWait, isFinished }) {
        const { shell } = this;
        const now = frames[frames.length - 1];
        shell.say("");
        shell.stage.mark({ active, taken: now.taken, possible: [...events.flatMap(({ keys }) => keys), ...timers.map(({ key }) => key)].filter((key) => !now.taken.includes(key)) });
        shell.stage.watch(active.at(-1) ?? "");
        const time = /** @type {HTMLInputElement} */ (html("input", { type: "text", class: "time", value: this.time, "data-name": "time", "aria-label": "Time to pass" }));
        const pass = () => this.take({ do: "pass", time: (this.time = time.value) });
        time.addEventListener("keydown", ({ key }) => key === "Enter" && pass());
        const restart = (/** @type {number} */ seed) => () => this.play(() => ((this.seed = seed), [[], 0]));
        const others = html("details", this.showsAllInputs ? { open: "" } : {}, html("summary", {}, "Those of other states"), ...inputs.filter(({ counts }) => !counts).map((input) => this.control(input)));
        others.addEventListener("toggle", () => (this.showsAllInputs = others.hasAttribute("open")));
        redraw(shell.panel, [
            html("h2", {}, `${isFinished ? "Finished at" : "At"} ${timeText(now.time)}`),
            html("div", { class: "buttons" }, button({ "data-name": "restart" }, restart(this.seed), "Start again"), button({ "data-name": "reseed" }, restart(this.seed + 1), "With other draws")),
            events.length > 0 && html("h3", {}, "Events"),
            html("div", { class: "buttons events" }, ...events.map(({ name, keys }) => button({ class: keys.length ? "possible" : "", "data-name": `fire ${name}` }, () => this.take({ do: "fire", event: name }), name))),
            html("h3", {}, "Time"),
            html("div", { class: "buttons" }, time, button({ "data-name": "pass" }, pass, "Pass"), button({ "data-name": "wait", ...(canWait ? {} : { disabled: "" }) }, () => this.take({ do: "wait" }), "To the next timer")),
            html("ul", {}, ...timers.map(({ text, left }) => html("li", { class: "input" }, html("code", {}, text), html("small", {}, `${timeText(left)} left`)))),
            inputs.length > 0 && html("h3", {}, "What the Rust would say"),
            ...inputs.filter(({ counts }) => counts).map((input) => this.control(input)),
            inputs.some(({ counts }) => !counts) && others,
        ]);
        const rows = this.frames.map(({ time, lines }, index) => button(
            { class: index > this.position ? "future" : "", "aria-current": String(index === this.position), "data-name": `step ${index}` },
            () => this.play(() => [this.steps, index]),
            html("small", {}, timeText(time)), html("span", {}, stepText(this.steps[index - 1])), html("span", {}, lines.join(" · ") || "nothing happens"),
        ));
        redraw(shell.footer, [html("ol", { class: "steps", "aria-label": "Steps. Click one to go back to it." }, ...rows.map((row) => html("li", {}, row)))]);
        rows[this.position].scrollIntoView({ block: "nearest" });
    }
}
