// The tuning files of an NPC's package.

import { html } from "../../inspector/page/dom.mjs";
import { textBox } from "./controls.mjs";
import { fieldOf } from "./items.mjs";

/** @import { Shell } from "./shell.mjs" */
/** @import { Open, Tuning } from "./types.mjs" */

/** Suggestions for the tuning keys that can be inferred from the NPC's declaration. @param {Open} view */
function keyOffers({ outline }) {
    return outline.children.flatMap((group) => {
        if (group.word === "variant") return [{ text: `weights.variant.${fieldOf(group, "name")} = 1` }];
        return group.children.flatMap((item) => {
            const name = fieldOf(item, "name");
            const odds = /^chance\(/.test(fieldOf(item, "value") || fieldOf(item, "condition")) ? [{ text: `chances.${name} = 0.5` }] : [];
            if (group.holds === "slots") return [...odds, { text: `components.${name}.` }];
            if (group.word !== "params" || odds.length) return odds;
            return [{ text: `params.${name} = ${fieldOf(item, "range") ? "{ min = 0, max = 1 }" : ""}` }];
        });
    });
}

/** @param {Shell} shell @param {Open} view @param {Tuning | undefined} tuning Without one, the first key makes a file. */
function section(shell, view, tuning) {
    const owner = tuning?.file ?? "";
    /** @param {string} key @param {string} value */
    const tune = (key, value) => shell.change("tune", { file: tuning?.file, version: tuning?.version, key, value });
    const add = async (/** @type {string} */ text) => {
        const [, key, value] = text.match(/^([^=]+)=(.*\S.*)$/s) ?? [];
        if (!key) throw new Error("write a key and its value, as in `params.sight = 12`");
        await tune(key, value);
    };
    return html(
        "section",
        {},
        html("h3", {}, tuning ? "Tuning file" : "New tuning file"),
        tuning && html("p", {}, tuning.file),
        ...(tuning?.entries ?? []).map(([key, value]) => textBox({ name: `${owner} ${key}`, label: key, owner, value, hint: "Enter removes it", write: (text) => tune(key, text) })),
        textBox({ name: `${owner} add`, label: "", owner, hint: "Add a key: type it, or press ↓", writesOnLeaving: false, write: add, offers: () => keyOffers(view) }),
    );
}

/** @param {Tuning} tuning @param {{ name: string }} machine */
function isNamedAfter({ file }, { name }) {
    return file.split(/[\\/]/).at(-1)?.split(".")[0].replace(/[-_]/g, "").toLowerCase() === name.toLowerCase();
}

/**
 * A section for each tuning file. A file does not name its NPC, so only those named after another machine are hidden.
 * @param {Shell} shell
 * @param {Open} view
 */
export function tuningSections(shell, view) {
    const files = view.tunings.filter((tuning) => isNamedAfter(tuning, view) || !shell.machines.some((other) => isNamedAfter(tuning, other)));
    return [...files, ...(files.some((tuning) => isNamedAfter(tuning, view)) ? [] : [undefined])].map((tuning) => section(shell, view, tuning));
}
