// Updates elements in place. Live redraws several times a second, and replacing elements would lose the focus,
// half-typed text or a click in progress.

import { html } from "../../inspector/page/dom.mjs";

/** @import { Child } from "../../inspector/page/dom.mjs" */
/** @typedef {Record<string, string | number>} Attributes */

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onsubmit"]);

/**
 * Updates the children of `parent` to match `children`. A node is reused only for the same tag and `data-id`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
    const wanted = children.flatMap((child) => (child ? [typeof child === "string" ? new Text(child) : child] : []));
    const kinds = new Set(wanted.map(kindOf));
    for (const old of [...parent.childNodes]) if (!kinds.has(kindOf(old))) old.remove();
    wanted.forEach((child, index) => {
        const old = parent.childNodes[index];
        if (old && kindOf(old) === kindOf(child)) update(old, child);
        else parent.insertBefore(child, old ?? null);
    });
    while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Node} node */
function kindOf(node) {
    return `${node.nodeName} ${node instanceof HTMLElement ? (node.dataset.id ?? "") : ""}`;
}

/** @param {Node} old @param {Node} model */
function update(old, model) {
    if (!(old instanceof HTMLElement && model instanceof HTMLElement)) {
        if (old.nodeValue !== model.nodeValue) old.nodeValue = model.nodeValue;
        return;
    }
    for (const name of old.getAttributeNames()) if (!model.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of model.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    Object.assign(old, Object.fromEntries(HANDLERS.map((name) => [name, model[name]])));
    const value = "value" in model ? model.value : undefined;
    patch(old, [...model.childNodes]);
    const isTyping = old === document.activeElement && !old.matches("select");
    if (old.matches("input, textarea, select") && "value" in old && old.value !== value && !isTyping) old.value = value;
}

/**
 * A button. It uses `onclick`, which `patch` can copy, rather than a listener.
 * @param {Attributes} attributes
 * @param {(() => void) | false} action The click handler, or false to disable the button.
 * @param {Child[]} children
 */
export function action(attributes, action, ...children) {
    const element = html("button", { type: "button", ...attributes, ...(action ? {} : { disabled: "" }) }, ...children);
    element.onclick = action || null;
    return element;
}

/** @param {Attributes} attributes @param {[value: string, text: string][]} options @param {string} value @param {(value: string) => void} choose */
export function choice(attributes, options, value, choose) {
    const items = options.map(([own, text]) => html("option", { value: own }, text));
    const element = /** @type {HTMLSelectElement} */ (html("select", attributes, ...items));
    element.value = value;
    element.onchange = ({ target }) => choose(/** @type {HTMLSelectElement} */ (target).value);
    return element;
}

/** @param {"input" | "textarea"} tag @param {Attributes} attributes @param {string} value @param {(value: string) => void} [type] */
export function entry(tag, attributes, value, type) {
    const kind = tag === "input" ? { type: "text" } : undefined;
    const element = /** @type {HTMLInputElement} */ (html(tag, { ...kind, spellcheck: "false", autocomplete: "off", ...attributes }));
    element.value = value;
    element.oninput = ({ target }) => type?.(/** @type {HTMLInputElement} */ (target).value);
    return element;
}

/** @param {Attributes} attributes @param {(form: HTMLFormElement) => void} submit @param {Child[]} children */
export function form(attributes, submit, ...children) {
    const element = html("form", attributes, ...children);
    element.onsubmit = (event) => {
        event.preventDefault();
        submit(/** @type {HTMLFormElement} */ (event.target));
    };
    return element;
}
