// Starts the page, and owns what its views share: tabs, theme and shortcuts.

import { Behaviour } from "./behaviour.mjs";
import { byId } from "./dom.mjs";
import { layOutInBackground } from "./layout.mjs";
import { keepForReload, preference, setPreference } from "./memory.mjs";
import { makePanesResizable } from "./panes.mjs";
import { PopulationView } from "./population.mjs";

/** @import { PageData } from "./types.mjs" */

/** @type {PageData} */
const pageData = JSON.parse(byId("data").textContent ?? "");
document.title = byId("title").textContent = pageData.title;
document.documentElement.style.colorScheme = preference("theme") ?? "";
layOutInBackground(byId("elk").textContent ?? "");
makePanesResizable();

/** The views on offer. Each is built when it is first opened. @type {Map<string, () => unknown>} */
const views = new Map();
/** @type {Behaviour | undefined} */
let behaviour;
const { population: populationData } = pageData;
if (pageData.charts.length || pageData.components.length) views.set("behaviour", () => (behaviour = new Behaviour(pageData)));
if (populationData) views.set("population", () => new PopulationView(populationData));

/** @param {string} wanted */
function openView(wanted) {
    for (const name of views.keys()) {
        byId(name).hidden = name !== wanted;
        byId(`${name}-tab`).setAttribute("aria-current", String(name === wanted));
    }
    views.get(wanted)?.();
    views.set(wanted, () => {});
}

for (const name of views.keys()) {
    byId(`${name}-tab`).hidden = views.size < 2;
    byId(`${name}-tab`).addEventListener("click", () => openView(name));
}
const lastView = keepForReload("view", () => [...views.keys()].find((name) => !byId(name).hidden));
if (views.size) openView(lastView && views.has(lastView) ? lastView : [...views.keys()][0]);

byId("theme").addEventListener("click", () => {
    const { style } = document.documentElement;
    const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    setPreference("theme", style.colorScheme);
    behaviour?.render();
});
byId("help").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("about")).showModal());

document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLElement && event.target.matches("input:is([type=text], [type=search]), dialog *")) {
        if (event.key === "Escape") event.target.blur();
        return;
    }
    const control = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(event.key)}"]`);
    if (!(control instanceof HTMLElement) || control.closest("[hidden]")) return;
    // Otherwise a menu that has the focus would pick the option that starts with this letter.
    event.preventDefault();
    control.click();
});
