// The edit mode: the picked item, and the commands that edit it.

import { byId, html } from "../../inspector/page/dom.mjs";
import { drawBoard } from "./board.mjs";
import { ask, checkbox, choice, named, redraw, showDialog, takeDrafts, textInput } from "./controls.mjs";
import { foreignForm, itemForm, problems } from "./form.mjs";
import { Gestures } from "./gestures.mjs";
import { fieldOf, freeName, isSame, isWithin, itemAt, keysOf, nearestKeys, subtree, summary } from "./items.mjs";

/** @import { Shell } from "./shell.mjs" */
/** @import { Item, Member, Open, Path } from "./types.mjs" */

/** @typedef {{ label: string, key: string, run: () => unknown }} Command */

export class Editor {
    /** @type {Path} */
    path = [];
    /** The key of the picked part if it is declared elsewhere, in a base, a sub-chart or a rule. Otherwise empty. */
    foreign = "";
    /** @type {Member[]} */
    members = [];
    /** The picked item as last drawn, so that it can be found again after the file is changed elsewhere. */
    seen = { machine: "", version: "", source: "", siblings: 0 };
    /** The owner of the side pane's drafts. It changes with each pick. */
    owner = "0";
    /** Whether the next view results from the page's own edit, which has already set the pick. */
    hasEdited = false;
    /** Whether an edit that may move items is in progress, so that the page's item paths may be stale. */
    isReshaping = false;

    /** @param {Shell} shell */
    constructor(shell) {
        this.shell = shell;
        this.gestures = new Gestures(this);
        byId("board").addEventListener("stale", () => drawBoard(this));
    }

    get isOn() {
        return this.shell.mode === this;
    }

    /** The open chart or NPC. It is always defined here, since commands are offered only while one is open. */
    get view() {
        return /** @type {Open} */ (this.shell.view);
    }

    get item() {
        return itemAt(this.view.outline, this.path) ?? this.view.outline;
    }

    get isFromFile() {
        return / from scxml /.test(summary(this.view.outline));
    }

    /** Picks the item at `path`. Returns the unwritten drafts of the previous pick. @param {Path} path */
    setPick(path, foreign = "") {
        const unwritten = takeDrafts(this.owner);
        [this.path, this.foreign, this.owner] = [path, foreign, String(Number(this.owner) + 1)];
        return unwritten;
    }

    /** Finds the picked item again after an outside change. A draft must never end up on a different item. */
    followItem() {
        const { view, path, seen } = this;
        const namesakes = subtree(view.outline).filter(([item]) => summary(item) === seen.source).map(([, place]) => place);
        const isInPlace = itemAt(view.outline, path.slice(0, -1))?.children.length === seen.siblings;
        const same = namesakes.length === 1 ? namesakes[0] : isInPlace && namesakes.find((place) => isSame(place, path));
        if (same) {
            this.path = same;
            return;
        }
        const unwritten = this.setPick(isInPlace ? path : path.slice(0, -1));
        // A modal dialog also captures any keys that the user is still typing.
        if (unwritten.length) showDialog("Not written", [html("p", {}, "The item has been changed elsewhere while you typed this:"), html("label", { class: "field" }, html("span", {}), html("textarea", { rows: 4 }, unwritten.join("\n")))]);
    }

    enter() {
        this.changed();
    }

    leave() {
        this.gestures.showHandle();
    }

    changed() {
        const { view } = this.shell;
        if (!view) return;
        if (view.path !== this.seen.machine) this.setPick([]);
        else if (!this.hasEdited && view.version !== this.seen.version && !this.foreign) this.followItem();
        this.hasEdited = false;
        while (!itemAt(view.outline, this.path)) this.path = this.path.slice(0, -1);
        if (view.parts[this.foreign]?.item !== null) this.foreign = "";
        if (view.kind === "chart" && (view.path !== this.seen.machine || view.version !== this.seen.version)) {
            this.shell.call("members", { path: view.path }).then((members) => (this.members = members), () => (this.members = []));
        }
        this.draw();
    }

    draw() {
        const { shell, view } = this;
        this.seen = { machine: view.path, version: view.version, source: summary(this.item), siblings: itemAt(view.outline, this.path.slice(0, -1))?.children.length ?? 0 };
        redraw(shell.panel, this.foreign ? foreignForm(this) : itemForm(this));
        redraw(shell.footer, problems(this));
        /** @param {boolean} isError */
        const blamed = (isError) => view.messages.filter((message) => message.isError === isError).flatMap(({ item }) => nearestKeys(view, item));
        const picked = this.foreign ? [this.foreign] : nearestKeys(view, this.path).filter((key) => key !== "s0");
        shell.stage.mark({ picked, faulty: blamed(true), doubtful: blamed(false), foreign: Object.keys(view.parts).filter((key) => !view.parts[key].item) });
        shell.stage.watch(picked[0] ?? "");
        this.gestures.showHandle();
        drawBoard(this);
    }

    /** @param {string} key */
    pick(key) {
        const part = this.view.parts[key.replace(/^i/, "s")];
        this.setPick(part?.item ?? [], part && !part.item ? key : "");
        this.draw();
    }

    /** @param {Path} path */
    pickItem(path) {
        this.setPick(path);
        if (this.isOn) this.draw();
        else byId("edit-tab").click();
    }

    /**
     * Sends an edit to the server. If `follows`, then picks the item that the edit has made or changed.
     * @param {object} edit
     */
    async apply(edit, follows = true) {
        if (this.isReshaping) throw new Error("the last edit was still under way, so nothing was written");
        this.isReshaping = follows;
        const done = this.shell.change("edit", { edit }, ({ item, note, places }) => {
            this.hasEdited = true;
            if (follows) this.setPick(item);
            this.shell.say([note, places.length ? "This is left for you to change:" : ""].filter(Boolean).join(" "), false, places);
        });
        await done.finally(() => follows && (this.isReshaping = false));
    }

    /** @param {object} edit */
    run(edit) {
        return this.shell.report(this.apply(edit));
    }

    /** @param {string} field */
    focus(field) {
        const box = named(this.shell.panel, field);
        box?.focus();
        if (box instanceof HTMLTextAreaElement) box.select();
    }

    /**
     * The index for `text` in `item`: header lines go first, and transitions and blocks before the inner states.
     * @param {Item} item
     * @param {string} text
     */
    placeFor({ children, holds }, text) {
        if (holds !== "chart" || /^(#\[.*\]\s*)?(state|parallel|sequence|select|final|failure|add|remove|replace|redirect|guard|scale|reset|move|apply|maybe)\b/.test(text)) return children.length;
        const isHeader = /^(context|events|semantics|limits)\b/.test(text);
        const next = children.findIndex((child) => (isHeader ? child.word !== "context" : child.role === "state"));
        return next < 0 ? children.length : next;
    }

    /** @param {Path} path @param {string} text */
    add(path, text) {
        const item = itemAt(this.view.outline, path) ?? this.view.outline;
        return this.apply({ do: "insert", at: [...path, this.placeFor(item, text.trim())], text });
    }

    /**
     * Adds `text` to the state `key`. A state of the base gets an `add to` edit, and one of a sub-chart is refused.
     * @param {string} key
     * @param {string} text
     */
    async addTo(key, text) {
        const { item, name } = this.view.parts[key];
        if (item && itemAt(this.view.outline, item)?.holds === "chart") return this.add(item, text);
        if (!this.view.chart?.base) throw new Error(`${name} is written in another chart: open that to change it`);
        await this.add([], `add to ${name} { ${text} }`);
        this.pickItem([...this.path, 0]);
    }

    /** The key of the picked state, or of the state that contains the picked item. */
    get stateKey() {
        if (this.foreign) return this.foreign[0] === "s" ? this.foreign : "s0";
        for (let path = this.path; ; path = path.slice(0, -1)) {
            const key = keysOf(this.view, path).find((key) => key[0] === "s");
            if (key || !path.length) return key ?? "s0";
        }
    }

    /** @param {string} key */
    addState(key) {
        const title = `A state in ${this.view.parts[key].name}`;
        ask(title, [textInput("Name", "name", freeName(this.view, "New"))], "Add", ({ name }) => this.addTo(key, `state ${name.trim()} {}`));
    }

    /**
     * Adds a transition. Its trigger is a timer, which is valid whatever events the chart has.
     * @param {string} from
     * @param {string} to
     */
    connect(from, to) {
        return this.addTo(from, `after 1s => ${this.view.parts[to].name};`);
    }

    /** @param {Path} item @param {Path} parent */
    moveInto(item, parent) {
        const [moved, holder] = [item, parent].map((path) => itemAt(this.view.outline, path) ?? this.view.outline);
        return this.apply({ do: "move", item, to: [...parent, this.placeFor(holder, summary(moved))] });
    }

    /** @param {string} name */
    rename(name, keepsSaves = false) {
        return this.apply({ do: "rename", item: this.path, name, keeps_saves: keepsSaves });
    }

    askForName() {
        const old = fieldOf(this.item, "name");
        const fields = [textInput("New name", "name", old), this.item.keepsSaves && checkbox(`Keep old saves and seeds, with #[was(${old})]`, "was")];
        ask(`Rename ${old}`, fields, "Rename", ({ name, was }) => this.rename(name, !!was));
    }

    askForTarget() {
        const { view, stateKey } = this;
        const targets = Object.entries(view.parts).filter(([key, { name }]) => name && key !== "s0");
        const names = [...targets.map(([, { name }]) => name), "succeed", "fail"];
        ask(`A transition from ${view.parts[stateKey].name}`, [choice("To", "to", names.map((name) => [name, name]))], "Add", async ({ to }) => {
            await this.addTo(stateKey, `after 1s => ${to};`);
            setTimeout(() => this.focus("trigger"));
        });
    }

    askForParent() {
        const { view, path } = this;
        const holds = itemAt(view.outline, path.slice(0, -1))?.holds;
        const parents = subtree(view.outline).filter(([item, place]) => item.holds === holds && !isWithin(place, path));
        const options = parents.map(([item, place]) => /** @type {[string, string]} */ ([JSON.stringify(place), `${summary(item)}`]));
        ask("Move", [choice("Into", "parent", options, JSON.stringify(path.slice(0, -1)))], "Move", ({ parent }) => this.moveInto(path, JSON.parse(parent)));
    }

    makeInitial() {
        const [parent, text] = [this.path.slice(0, -1), `initial ${fieldOf(this.item, "name")};`];
        const old = itemAt(this.view.outline, parent)?.children.findIndex((child) => child.word === "initial") ?? -1;
        return old < 0 ? this.shell.report(this.add(parent, text)) : this.run({ do: "set", item: [...parent, old], field: "source", text });
    }

    /** The commands that apply to the picked item. @returns {Command[]} */
    commands() {
        const { item, path, view } = this;
        const [parent, index] = [path.slice(0, -1), path.at(-1) ?? -1];
        const [isInner, isState] = [!this.foreign && index >= 0, !this.foreign && item.role === "state"];
        const canHold = !!view.chart && !this.isFromFile && (this.foreign ? this.foreign[0] === "s" && !!view.chart.base : item.holds === "chart");
        const extract = () => ask("Extract a sub-chart", [textInput("Its name", "name", `${fieldOf(item, "name")}Chart`)], "Extract", ({ name }) => this.apply({ do: "extract", item: path, name }));
        /** @type {[boolean, string, string, () => unknown][]} */
        const all = [
            [canHold, "Add state", "s", () => this.addState(this.stateKey)],
            [canHold, "Add transition…", "t", () => this.askForTarget()],
            [!this.foreign && item.canRename, "Rename…", "F2", () => this.askForName()],
            [isState && (!parent.length || itemAt(view.outline, parent)?.word === "state"), "Make initial", "i", () => this.makeInitial()],
            [isState && item.word === "state" && item.children.some((child) => child.role === "state"), "Extract…", "x", extract],
            [isInner && index > 0, "Earlier", "Alt+ArrowUp", () => this.run({ do: "move", item: path, to: [...parent, index - 1] })],
            [isInner && !!itemAt(view.outline, [...parent, index + 1]), "Later", "Alt+ArrowDown", () => this.run({ do: "move", item: path, to: [...parent, index + 2] })],
            [isInner, "Move…", "m", () => this.askForParent()],
            [isInner, "Duplicate", "d", () => this.run({ do: "duplicate", item: path })],
            [isInner, "Delete", "Delete", () => this.run({ do: "remove", item: path })],
        ];
        return all.filter(([fits]) => fits).map(([, label, key, run]) => ({ label, key, run }));
    }

    /** @param {KeyboardEvent} event */
    press({ key, altKey }) {
        // Ignore keys during an edit, since a key acts on the pick and the edit may change that.
        if (!this.shell.view || document.body.hasAttribute("aria-busy")) return false;
        const name = (altKey ? "Alt+" : "") + (key === "Backspace" ? "Delete" : key.length > 1 ? key : key.toLowerCase());
        const command = this.commands().find((each) => each.key === name);
        if (command) command.run();
        else if (name === "F2") this.focus(this.item.fields[0][0]);
        else if (name === "a") this.focus("add");
        else if (name === "Escape") this.pickItem(this.path.slice(0, -1));
        else return false;
        return true;
    }
}
