// The case library's dialog: finding a chart to insert, and storing the open one.

import { button, fill, html } from "../../inspector/page/dom.mjs";
import { checkbox, form, messageOf, showDialog, textInput } from "./controls.mjs";
import { freeName } from "./items.mjs";

/** @import { Editor } from "./edit.mjs" */

/**
 * A search result. `chart` is null if the case cannot be inserted, as for an NPC.
 * @typedef {{ name: string, description: string | null, score: number | null, reasons: string,
 *   chart: string | null }} Hit
 */

const DESCRIPTORS = "alertness = 4, role = guard";

/** @param {Editor} editor */
export function showLibrary(editor) {
    const { shell, view, stateKey } = editor;
    const hits = html("ul", { class: "hits" });
    /** @param {Hit} hit */
    const row = ({ name, description, score, reasons, chart }) => {
        const insert = () => {
            dialog.close();
            shell.report(editor.addTo(stateKey, `state ${freeName(view, chart?.split("<")[0].split("::").at(-1) ?? "New")} = ${chart};`));
        };
        const title = html("summary", {}, html("b", {}, name), score !== null && ` ${Math.round(score * 100)}%`, html("small", {}, ` ${description ?? ""}`));
        return html("li", {}, html("details", {}, title, html("pre", {}, reasons || chart)), chart && button({ "data-name": `insert ${name}` }, insert, `Insert in ${view.parts[stateKey].name}`));
    };
    /** @param {Record<string, string>} values */
    const find = async ({ text = "", descriptors = "", structure }) => {
        /** @type {Hit[]} */
        const found = await shell.call("find", { path: view.path, text, descriptors, byStructure: !!structure });
        fill(hits, found.length ? found.map(row) : [html("li", {}, "No other chart is found. Store one below.")]);
    };
    /** @param {Record<string, string>} values */
    const store = async ({ name, description, traits }) => {
        await shell.change("store", { name, description, descriptors: traits });
        dialog.close();
        shell.say(`${name || view.name} is stored in walkon-cases.json.`);
    };
    const dialog = showDialog("Case library", [
        form([textInput("Words", "text", "", "walks a beat"), textInput("Descriptors", "descriptors", "", DESCRIPTORS), checkbox(`Built like ${view.name} so far`, "structure")], "Find", find),
        hits,
        html("h2", {}, `Store ${view.name}`),
        form([textInput("Name", "name", view.name), textInput("Description", "description", "", "what it does, beyond its doc comments"), textInput("Descriptors", "traits", "", DESCRIPTORS)], "Store", store),
    ]);
    find({}).catch((error) => fill(hits, [html("li", { class: "error" }, messageOf(error))]));
}
