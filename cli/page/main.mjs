// Starts the page, and owns the modes' tabs, the theme and the shortcuts.

import { byId, fill } from "../../inspector/page/dom.mjs";
import { layOutInBackground } from "../../inspector/page/layout.mjs";
import { preference, setPreference } from "../../inspector/page/memory.mjs";
import { Editor } from "./edit.mjs";
import { showLibrary } from "./library.mjs";
import { Live } from "./live.mjs";
import { Shell } from "./shell.mjs";
import { Simulator } from "./simulate.mjs";

/** @import { Mode } from "./types.mjs" */

/** The button that each key presses. @type {Record<string, string>} */
const SHORTCUTS = { "?": "help", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "fit", 1: "edit-tab", 2: "simulate-tab", 3: "live-tab" };

const { style } = document.documentElement;
style.colorScheme = preference("theme") ?? "";
layOutInBackground(await (await fetch("/inspector/vendor/elkjs/elk.bundled.js")).text());

const shell = new Shell();
const editor = new Editor(shell);
/** @type {Record<string, Mode>} */
const modes = { edit: editor, simulate: new Simulator(shell), live: new Live(shell) };

/** @param {string} name */
function switchTo(name) {
    const old = shell.mode;
    shell.mode = modes[name];
    old?.leave();
    for (const each of Object.keys(modes)) byId(`${each}-tab`).setAttribute("aria-current", String(each === name));
    for (const pane of [shell.panel, shell.footer]) fill(pane, []);
    byId("library").style.visibility = name === "edit" ? "" : "hidden";
    shell.drawChart(name !== "edit");
    shell.stage.watch("");
    shell.stage.mark({});
    shell.stage.badges(new Map());
    shell.say("");
    shell.remember("mode", name);
    shell.mode.enter();
}

for (const name of Object.keys(modes)) byId(`${name}-tab`).addEventListener("click", () => switchTo(name));
byId("library").addEventListener("click", () => showLibrary(editor));
byId("help").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("manual")).showModal());
byId("theme").addEventListener("click", () => {
    const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    setPreference("theme", style.colorScheme);
});
addEventListener("keydown", (event) => {
    const { target, key, ctrlKey, metaKey, shiftKey } = event;
    // In a text box with no typing to undo, Ctrl+Z undoes the last edit of the source.
    const isTyping = target instanceof Element && target.matches("textarea, select, input[type=text], input[type=number], input[type=search], input:not([type])");
    const isUntouched = target instanceof HTMLTextAreaElement && !target.matches("[data-typed]");
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    const history = (ctrlKey || metaKey) && (!isTyping || isUntouched) && { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    if (history) byId(history).click();
    else if (isTyping || ctrlKey || metaKey) return;
    else if (SHORTCUTS[key]) byId(SHORTCUTS[key]).click();
    else if (!shell.mode?.press?.(event)) return;
    event.preventDefault();
});

await shell.inTurn(() => shell.read());
switchTo(Object.keys(modes).find((name) => name === shell.address.get("mode")) ?? "edit");
shell.poll();
