// Text boxes and dialogs.

import { button, byId, fill, html } from "../../inspector/page/dom.mjs";
import { Suggestions } from "./suggest.mjs";

/** @import { Child } from "../../inspector/page/dom.mjs" */
/** @import { Offer } from "./suggest.mjs" */

/**
 * Text that has been typed but not yet written to the source, kept so that it survives a redraw.
 * @type {Map<string, { text: string, error: string }>}
 */
const drafts = new Map();
let isRedrawing = false;

/** Removes and returns the drafts of the text boxes that belong to `owner`. @param {string} owner */
export function takeDrafts(owner) {
    const own = [...drafts].filter(([id]) => JSON.parse(id)[0] === owner);
    own.forEach(([id]) => drafts.delete(id));
    return own.map(([, { text }]) => text);
}

/** @param {unknown} error */
export function messageOf(error) {
    return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} element @returns {element is HTMLTextAreaElement | HTMLInputElement} */
function isTextBox(element) {
    return element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && element.type === "text");
}

/**
 * Replaces the content of `element`, and restores the focus and the selection in it.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function redraw(element, children) {
    const focused = element.contains(document.activeElement) ? document.activeElement : null;
    const [name, selection] = [focused?.getAttribute("data-name"), isTextBox(focused) && [focused.selectionStart, focused.selectionEnd]];
    isRedrawing = true;
    fill(element, children);
    isRedrawing = false;
    element.querySelectorAll("textarea").forEach(fitHeight);
    if (!focused) return;
    const heir = named(element, name ?? "") ?? byId("stage");
    heir.focus({ preventScroll: true });
    if (selection && isTextBox(heir)) heir.setSelectionRange(selection[0], selection[1]);
}

/** @param {HTMLElement} element @param {string} name */
export function named(element, name) {
    return /** @type {HTMLElement | null} */ (element.querySelector(`[data-name="${CSS.escape(name)}"]`));
}

/** @param {HTMLTextAreaElement} box */
function fitHeight(box) {
    box.style.height = "0";
    box.style.height = `${box.scrollHeight + 2}px`;
}

/**
 * A text box for code, which calls `write` on Enter. If that fails, the text stays and the error is shown.
 * @param {object} options
 * @param {string} options.name
 * @param {string} options.owner Distinguishes this box from others with the same name.
 * @param {(text: string) => Promise<unknown>} options.write
 * @param {string} [options.label]
 * @param {string} [options.value]
 * @param {string} [options.hint]
 * @param {boolean} [options.writesOnLeaving]
 * @param {(before: string) => Offer[]} [options.offers] Gets the text before the word at the caret.
 */
export function textBox({ name, owner, write, label = name, value = "", hint = "", writesOnLeaving = true, offers = () => [] }) {
    const id = JSON.stringify([owner, name]);
    const box = /** @type {HTMLTextAreaElement} */ (html("textarea", { rows: 1, spellcheck: "false", placeholder: hint, "data-name": name, "aria-label": name }));
    const [error, suggestions] = [html("small", { class: "error", role: "alert" }, drafts.get(id)?.error), new Suggestions(box, offers)];
    box.value = drafts.get(id)?.text ?? value;
    box.toggleAttribute("data-typed", drafts.has(id));
    let sent = "";
    const commit = async () => {
        const text = box.value;
        if (text === value || sent === `.${text}`) return;
        sent = `.${text}`;
        drafts.delete(id);
        try {
            await write(text);
        } catch (refusal) {
            drafts.set(id, { text, error: messageOf(refusal) });
            error.textContent = messageOf(refusal);
            if (!box.isConnected) dispatchEvent(new CustomEvent("refused", { detail: `“${text}” was not written: ${messageOf(refusal)}` }));
        }
    };
    box.addEventListener("input", () => {
        if (box.value === value) drafts.delete(id);
        else drafts.set(id, { text: box.value, error: "" });
        [error.textContent, sent] = ["", ""];
        box.toggleAttribute("data-typed", true);
        fitHeight(box);
    });
    box.addEventListener("keydown", (event) => {
        if (event.isComposing) return;
        if (suggestions.press(event)) return event.preventDefault();
        if (event.key === "Enter" && !event.shiftKey) {
            event.preventDefault();
            sent = error.textContent ? "" : sent;
            commit();
        } else if (event.key === "Escape") {
            [box.value, error.textContent] = [value, ""];
            drafts.delete(id);
            event.preventDefault();
            byId("stage").focus();
        }
    });
    box.addEventListener("blur", () => writesOnLeaving && !isRedrawing && box.isConnected && document.hasFocus() && commit());
    return html("label", { class: "field" }, html("span", {}, label), box, error, suggestions.list);
}

/** @param {string} label @param {string} name */
export function textInput(label, name, value = "", hint = "") {
    return html("label", { class: "field" }, html("span", {}, label), html("input", { type: "text", name, value, placeholder: hint, autocomplete: "off" }));
}

/** @param {string} label @param {string} name @param {[value: string, text: string][]} options */
export function choice(label, name, options, value = "") {
    const all = options.map(([each, text]) => html("option", each === value ? { value: each, selected: "" } : { value: each }, text));
    return html("label", { class: "field" }, html("span", {}, label), html("select", { name, "data-name": name }, ...all));
}

/** @param {string} label @param {string} name */
export function checkbox(label, name) {
    return html("label", { class: "buttons" }, html("input", { type: "checkbox", name }), label);
}

/** @param {string} title @param {Child[]} children */
export function showDialog(title, children) {
    const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
    dialog.setAttribute("aria-label", title);
    fill(dialog, [html("div", { class: "bar" }, html("h1", {}, title), button({ class: "far" }, () => dialog.close(), "Close")), ...children]);
    if (!dialog.open) dialog.showModal();
    const first = dialog.querySelector("input, select, textarea");
    if (first instanceof HTMLElement) first.focus();
    if (first instanceof HTMLInputElement) first.select();
    return dialog;
}

/**
 * A form that calls `act` on submit, and shows the error if that fails.
 * @param {Child[]} fields
 * @param {string} verb
 * @param {(values: Record<string, string>) => Promise<unknown>} act
 */
export function form(fields, verb, act) {
    const error = html("p", { class: "error", role: "alert" });
    const element = /** @type {HTMLFormElement} */ (html("form", {}, ...fields, html("div", { class: "buttons" }, html("button", { "data-name": verb }, verb)), error));
    element.addEventListener("submit", async (event) => {
        event.preventDefault();
        error.textContent = "";
        await act(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)]))).catch((refusal) => (error.textContent = messageOf(refusal)));
    });
    // Not every browser submits a form on Enter in a select element.
    element.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || !(event.target instanceof HTMLSelectElement)) return;
        event.preventDefault();
        element.requestSubmit();
    });
    return element;
}

/**
 * Shows a form in a dialog, which stays open until `act` succeeds.
 * @param {string} title
 * @param {Child[]} fields
 * @param {string} verb
 * @param {(values: Record<string, string>) => Promise<unknown>} act
 */
export function ask(title, fields, verb, act) {
    const dialog = showDialog(title, [form(fields, verb, (values) => act(values).then(() => dialog.close()))]);
}
