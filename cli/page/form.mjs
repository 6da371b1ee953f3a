// The edit mode's side pane and its list of problems.

import { button, html } from "../../inspector/page/dom.mjs";
import { transitionSummary } from "../../inspector/page/labels.mjs";
import { choice, textBox } from "./controls.mjs";
import { fieldOf, isSame, isWithin, itemAt, summary } from "./items.mjs";
import { HINTS, KINDS, itemOffers, wordOffers } from "./templates.mjs";

/** @import { Editor } from "./edit.mjs" */
/** @import { Item, Message, Path } from "./types.mjs" */

/** @param {Message} message */
function severity({ isError }) {
    return isError ? "error" : "warning";
}

/** @param {Editor} editor */
function commandBar(editor) {
    const buttons = editor.commands().map(({ label, key, run }) => button({ "data-name": label, title: key.replace("Arrow", "").toUpperCase() }, run, label));
    return html("div", { class: "buttons" }, ...buttons);
}

/** A button that picks an item. @param {Editor} editor @param {Item} item @param {Path} path */
export function itemButton(editor, item, path) {
    const message = editor.view.messages.find((each) => isWithin(each.item, path));
    const text = `${item.word === "variant" ? fieldOf(item, "attributes") : ""} ${summary(item)}`.trim();
    const attributes = { class: `${item.role} ${message ? severity(message) : ""}`, title: text, "data-name": `item ${path}`, "aria-current": String(isSame(path, editor.path)) };
    return button(attributes, () => editor.pickItem(path), text);
}

/** @param {Editor} editor @param {string} name @param {string} value */
function field(editor, name, value) {
    const { view, item, path, shell } = editor;
    /** @param {string} text */
    const set = (text) => editor.apply({ do: "set", item: path, field: name, text }, false);
    if (name === "kind") {
        const kinds = choice(name, name, KINDS.map((kind) => [kind, kind]), value);
        kinds.addEventListener("change", ({ target }) => shell.report(set(/** @type {HTMLSelectElement} */ (target).value)));
        return kinds;
    }
    /** @param {string} text */
    const rename = (text) => editor.apply({ do: "rename", item: path, name: text, keeps_saves: false }, false);
    const charts = shell.machines.filter(({ kind, path }) => kind === "chart" && path !== view.path).map((chart) => chart.name);
    return textBox({
        name, value, owner: editor.owner, hint: name === "attributes" && item.word === "variant" ? "#[weight(2)]" : HINTS[name],
        write: name === "name" && item.canRename ? rename : set,
        offers: () => wordOffers(view, editor.members, charts, name),
    });
}

/** @param {Editor} editor */
export function itemForm(editor) {
    const { view, item, path, shell } = editor;
    const crumbs = path.map((_, level) => {
        const outer = itemAt(view.outline, path.slice(0, level)) ?? item;
        return button({ class: "link" }, () => editor.pickItem(path.slice(0, level)), level ? fieldOf(outer, "name") || outer.word : view.name);
    });
    const title = !path.length ? view.name : fieldOf(item, "name") || (item.role === "transition" ? "transition" : item.word);
    const named = (path.length ? fieldOf(item, "sub-chart") : (summary(item).split(" from ")[1] ?? "")).split(/[(<]/)[0].split(/[ :]/).at(-1);
    const inner = shell.machines.find((each) => each.name === named && view.uses.some((used) => used.path === each.path));
    const isCommon = (/** @type {string} */ name) => name !== "attributes" && (name !== "source" || item.role === "other" || item.role === "history");
    const fields = item.fields.filter(([name]) => name !== "source" || item.role !== "state");
    const add = textBox({
        name: "add", label: "", owner: editor.owner, hint: "Add an item: type it, or press ↓", writesOnLeaving: false,
        write: (text) => editor.add(path, text),
        offers: (before) => (before.trim() ? wordOffers(view, editor.members, [], "source") : itemOffers(view, item)),
    });
    return [
        html("div", { class: "crumbs" }, ...crumbs.flatMap((crumb) => [crumb, "›"]), html("h2", {}, title), html("small", { class: "far" }, shell.link(`${view.file}:${item.line}`, `line ${item.line}`))),
        ...view.messages.filter((message) => isSame(path, message.item)).map((message) => html("p", { class: severity(message) }, message.text)),
        ...[...fields.filter(([name]) => isCommon(name)), ...fields.filter(([name]) => !isCommon(name))].map(([name, value]) => field(editor, name, value)),
        editor.isFromFile && html("p", {}, "Its states and transitions are in its SCXML file. Only the bindings are edited here."),
        inner && html("p", {}, button({ class: "link", "data-name": "open" }, () => shell.open(inner.path), `Open ${inner.name}`)),
        commandBar(editor),
        item.holds && html("h3", {}, "Inside"),
        item.holds && add,
        html("ul", { class: "items" }, ...item.children.map((child, index) => html("li", {}, itemButton(editor, child, [...path, index])))),
    ];
}

/** The side pane for a part that is declared in a base, a sub-chart or a rule. @param {Editor} editor */
export function foreignForm(editor) {
    const { view, shell, foreign } = editor;
    const { name, place } = view.parts[foreign];
    const [file, line] = [place.slice(0, place.lastIndexOf(":")), Number(place.split(":").at(-1))];
    const [index, chart] = [Number(foreign.slice(1)), view.chart];
    const maker = (foreign[0] === "t" ? chart?.transitions : foreign[0] === "s" ? chart?.states : [])?.[index]?.madeBy ?? "";
    const home = maker.startsWith("rule ") ? undefined : shell.machines.findLast((each) => each.file === file && each.line <= line);
    const visit = async (/** @type {string} */ path) => {
        await shell.open(path);
        editor.pick(Object.entries(editor.view.parts).find(([key, part]) => key[0] === foreign[0] && part.place === place && (!part.name || name.endsWith(part.name)))?.[0] ?? "");
    };
    return [
        html("h2", {}, name || (chart && transitionSummary(chart, chart.transitions[index]))),
        html("p", {}, `This is written in ${home?.name ?? (maker || "another chart")}, at `, shell.link(place), "."),
        home && html("div", { class: "buttons" }, button({ "data-name": "visit" }, () => visit(home.path), `Edit it in ${home.name}`)),
        commandBar(editor),
    ];
}

/** @param {Editor} editor */
export function problems(editor) {
    const { messages, chart } = editor.view;
    if (!messages.length) return [chart && html("small", {}, "Click a part to edit it. Double-click for a new state. Drag a picked state's handle for a transition.")];
    const rows = messages.map((message, index) => button({ class: severity(message), "data-name": `problem ${index}` }, () => editor.pickItem(message.item), `${message.needsRebuild ? "" : `${severity(message)}: `}${message.text} `, html("small", {}, message.place)));
    return [html("ul", {}, ...rows.map((row) => html("li", {}, row)))];
}
