// What the three modes share: the server, the list of machines, and the one that is open.

import { button, byId, fill, html, inputById } from "../../inspector/page/dom.mjs";
import { Canvas } from "./canvas.mjs";
import { ask, choice, messageOf, redraw, showDialog, textInput } from "./controls.mjs";
import { folded } from "./folding.mjs";
import { ReloadNews } from "./reloads.mjs";

/** @import { Machine, Mode, Open, View } from "./types.mjs" */

const POLL_MILLISECONDS = 300;

export class Shell {
    panel = byId("panel");
    footer = byId("footer");
    stage = new Canvas((key) => this.mode?.pick(key));
    reloads = new ReloadNews(this);
    /** @type {Mode | undefined} */
    mode;
    /** @type {Machine[]} */
    machines = [];
    /** @type {string[]} */
    files = [];
    /** @type {Open | undefined} */
    view;
    /** How many times the open file has been changed outside this page. */
    outsideChanges = 0;
    /** How many of the page's own changes are under way. */
    unfinished = 0;
    isUnfolded = false;
    wanted = "";
    stamp = "";
    /**
     * The end of the queue of calls that read or change the source, which run one at a time.
     * @type {Promise<unknown>}
     */
    turn = Promise.resolve();
    address = new URLSearchParams(location.hash.slice(1));

    constructor() {
        this.wanted = this.address.get("open") ?? "";
        byId("filter").addEventListener("input", () => this.listMachines());
        addEventListener("refused", (event) => this.say(/** @type {CustomEvent} */ (event).detail, true));
        byId("unfold").addEventListener("click", () => this.drawChart(!this.isUnfolded));
        byId("create").addEventListener("click", () => this.create());
        for (const name of ["undo", "redo"]) byId(name).addEventListener("click", () => this.report(this.change(name, {})));
        // A restarted server's address may differ only in the token after `#`, which by itself would not reload the
        // page.
        addEventListener("hashchange", () => location.reload());
    }

    /** @param {string} name @param {object} body @returns {Promise<any>} */
    async call(name, body) {
        const request = { method: "POST", headers: { "x-walkon-token": this.address.get("token") ?? "" }, body: JSON.stringify(body) };
        const response = await fetch(`/api/${name}`, request).catch(() => {
            throw new Error("The workbench has stopped. Run `cargo walkon open` again.");
        });
        const { answer, error } = await response.json().catch(() => ({ error: `the server has refused that: ${response.statusText}` }));
        if (error) throw new Error(error);
        return answer;
    }

    /** @template T @param {() => Promise<T>} work */
    inTurn(work) {
        const result = this.turn.then(work);
        this.turn = result.catch(() => {});
        return result;
    }

    /** Makes a call that writes a file, and shows the result. @param {string} name @param {object} body @param {(answer: any) => void} [then] Runs before the page is redrawn. */
    change(name, body, then) {
        const [seen, path] = [this.outsideChanges, this.view?.path];
        document.body.setAttribute("aria-busy", "true");
        const done = this.inTurn(async () => {
            if (seen !== this.outsideChanges || path !== this.view?.path) throw new Error("the file has just been changed elsewhere, so nothing was written");
            const answer = await this.call(name, { path, version: this.view?.version, ...body });
            this.say("");
            then?.(answer);
            this.stamp = "";
            await this.read();
        });
        this.unfinished++;
        return done.finally(() => --this.unfinished || document.body.removeAttribute("aria-busy"));
    }

    async poll() {
        for (;;) {
            await this.inTurn(async () => {
                const before = this.view;
                await this.read();
                if (before?.path === this.view?.path && before?.version !== this.view?.version) this.outsideChanges++;
            });
            await this.reloads.read();
            await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
        }
    }

    /** Fetches the view. If the source cannot be read, keeps the last good view and shows the error above it. */
    async read() {
        const problem = byId("problem");
        try {
            /** @type {{ stamp: string, view: View } | null} */
            const answer = await this.call("view", { path: this.wanted, known: this.stamp });
            problem.hidden = true;
            if (!answer) return;
            const { machines, open } = answer.view;
            // If the open chart has been renamed, find it by its file and line.
            const heir = machines.find(({ file, line }) => file === this.view?.file && line === this.view.line) ?? machines[0];
            if (!open && heir) {
                this.wanted = heir.path;
                await this.read();
                return;
            }
            this.stamp = answer.stamp;
            this.show(answer.view);
        } catch (error) {
            [problem.hidden, problem.textContent] = [false, messageOf(error)];
        }
    }

    /** @param {View} view */
    show({ machines, files, open, canUndo, canRedo }) {
        [this.machines, this.files, this.view] = [machines, files, open ?? undefined];
        byId("undo").toggleAttribute("disabled", !canUndo);
        byId("redo").toggleAttribute("disabled", !canRedo);
        byId("chart-name").textContent = open?.name ?? "";
        byId("chart-file").textContent = open ? `${open.file}:${open.line}` : "";
        document.title = `${open?.name ?? "walkon"} · workbench`;
        [byId("stage").hidden, byId("board").hidden] = [!open?.chart, !!open?.chart];
        this.remember("open", open?.path ?? "");
        this.listMachines();
        this.drawChart();
        byId("board").dispatchEvent(new Event("stale"));
        this.mode?.changed?.();
    }

    drawChart(isUnfolded = this.isUnfolded) {
        const { view } = this;
        this.isUnfolded = isUnfolded;
        byId("unfold").hidden = !view?.chart?.states.some((state) => state.subChart);
        byId("unfold").setAttribute("aria-pressed", String(isUnfolded));
        this.drawn = view?.chart ? this.stage.update(view.path, isUnfolded ? view.chart : folded(view.chart)) : undefined;
    }

    /**
     * Stores a setting in the address, so that it survives a reload of the page.
     * @param {string} name
     * @param {string} value
     */
    remember(name, value) {
        if (this.address.get(name) === value) return;
        this.address.set(name, value);
        history.replaceState(null, "", `#${this.address}`);
    }

    /** @param {string} path */
    async open(path) {
        await this.inTurn(() => {
            if (path !== this.wanted) this.say("");
            this.wanted = path;
            return this.read();
        });
        await this.drawn;
    }

    listMachines() {
        const words = inputById("filter").value.toLowerCase();
        const shown = this.machines.filter(({ path }) => path.toLowerCase().includes(words));
        redraw(byId("machines"), shown.flatMap(({ path, name, kind, file }, index) => [
            file !== shown[index - 1]?.file && html("h3", { title: file }, file.split(/[\\/]/).slice(-2).join("/")),
            button({ title: path, "data-name": path, "aria-current": String(path === this.view?.path) }, () => this.open(path), name, kind === "npc" && html("small", {}, "NPC")),
        ]));
    }

    create() {
        const fields = [
            textInput("Name", "name", "", "Sentry"),
            choice("Kind", "kind", [["chart", "a chart"], ["npc", "an NPC"]]),
            choice("At the end of", "file", this.files.map((file) => [file, file]), this.view?.file),
        ];
        ask("New chart or NPC", fields, "Create", async (values) => {
            await this.change("create", values);
            const made = this.machines.findLast(({ name, file }) => name === values.name.trim() && file === values.file);
            if (made) await this.open(made.path);
        });
    }

    /** @param {string} text @param {string[]} places Each becomes a link to the source. */
    say(text, isError = false, places = []) {
        byId("said").className = isError ? "error" : "";
        fill(byId("said"), text ? [text, ...places.map((place) => this.link(place)), button({ "aria-label": "Dismiss" }, () => this.say(""), "×")] : []);
    }

    /** Shows the error if `work` fails. @param {Promise<unknown>} work */
    report(work) {
        return work.catch((error) => this.say(messageOf(error), true));
    }

    /** @param {string} place As in `src/guard.rs:12`. */
    link(place, text = place) {
        return button({ class: "link", title: place }, () => this.showSource(place), text);
    }

    /** @param {string} place */
    showSource(place) {
        return this.report(this.call("source", { place }).then(({ file, line, first, lines }) => {
            const rows = lines.map((/** @type {string} */ text, /** @type {number} */ index) => html(first + index === line ? "mark" : "div", {}, `${String(first + index).padStart(4)}  ${text}`));
            showDialog(`${file}:${line}`, [html("div", { class: "excerpt", tabindex: 0 }, ...rows)]);
        }));
    }
}
