// Starts the page, and owns what its views share: tabs, theme and shortcuts.

import { Behaviour } from "./behaviour.mjs";
import { byId } from "./dom.mjs";
import { showPopulation } from "./population.mjs";

/** @import { PageData } from "./types.mjs" */

/** @type {PageData} */
const pageData = JSON.parse(byId("data").textContent ?? "");
document.title = byId("title").textContent = pageData.title;

/** The views on offer. Each is built when it is first opened. @type {Map<string, () => unknown>} */
const views = new Map();
/** @type {Behaviour | undefined} */
let behaviour;
const { population: populationData } = pageData;
if (pageData.charts.length || pageData.components.length) views.set("behaviour", () => (behaviour = new Behaviour(pageData)));
if (populationData) views.set("population", () => showPopulation(populationData));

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
if (views.size) openView([...views.keys()][0]);

byId("theme").addEventListener("click", () => {
    const { style } = document.documentElement;
    const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    behaviour?.render();
});
byId("help").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("about")).showModal());

document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("select, input[type=text], dialog *");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(event.key)}"]`);
    if (control instanceof HTMLElement && !control.closest("[hidden]")) control.click();
});
