// The board, shown in place of a drawing for an NPC: its parameters, slots, variants and tuning files.

import { button, byId, html } from "../../inspector/page/dom.mjs";
import { redraw } from "./controls.mjs";
import { itemButton } from "./form.mjs";
import { fieldOf } from "./items.mjs";
import { tuningSections } from "./tuning.mjs";

/** @import { Editor } from "./edit.mjs" */
/** @import { Item, Path } from "./types.mjs" */

/**
 * The row for an item, with a link to each chart that it can hold if it is a slot.
 * @param {Editor} editor
 * @param {Item} item
 * @param {Path} path
 */
function row(editor, item, path) {
    const slot = fieldOf(item, "name").split(" ").at(-1);
    const words = fieldOf(item, "component").split(/[^\p{L}\p{N}_]/u);
    const charts = editor.view.uses.filter((each) => each.slot === slot).map(({ path }) => [path, path.split("::").at(-1) ?? ""]);
    const links = charts.filter(([, name]) => words.includes(name)).map(([path, name]) => button({ class: "link", "data-name": `open ${name}` }, () => editor.shell.open(path), `Open ${name}`));
    return html("li", {}, itemButton(editor, item, path), ...links);
}

/** @param {Editor} editor */
export function drawBoard(editor) {
    const [{ view }, board] = [editor.shell, byId("board")];
    if (view?.kind !== "npc") {
        const reason = view ? "This chart cannot be drawn until its base and its sub-charts are found." : "This project has no chart yet. Make one with “New chart or NPC…”.";
        return redraw(board, [!view?.chart && html("p", {}, reason)]);
    }
    const { children } = view.outline;
    const lines = children.flatMap((item, index) => (item.holds ? [] : [row(editor, item, [index])]));
    const groups = children.map((item, index) => item.holds && html(
        "section",
        {},
        html("ul", { class: "items" }, row(editor, item, [index])),
        html("ul", { class: "items" }, ...item.children.map((child, inner) => row(editor, child, [index, inner]))),
    ));
    redraw(board, [html("ul", { class: "items" }, ...lines), ...groups, ...tuningSections(editor.shell, view)]);
}
