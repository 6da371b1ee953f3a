// Makes elements. Text only ever enters the page through here, as text nodes and attribute values.

/** @typedef {Node | string | null | false | undefined} Child */
/** @typedef {Record<string, string | number>} Attributes */

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {Child[]} children */
function furnish(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    fill(element, children);
    return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, children) {
    element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function html(tag, attributes, ...children) {
    return furnish(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
    return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Attributes} attributes @param {() => void} action @param {Child[]} children */
export function button(attributes, action, ...children) {
    const element = html("button", { type: "button", ...attributes }, ...children);
    element.addEventListener("click", action);
    return element;
}

/** Cuts code where a line may break without splitting a name or a number. @param {string} text */
export function piecesOf(text) {
    return text.split(/(?<=[(,]|::)(?![)\s])|(?<=[^.\s])(?=\.\p{L})/u);
}

/** Text whose long words wrap between their names. @param {string} text @returns {Child[]} */
export function wrappable(text) {
    return text.split(/(\S{28,})/u).flatMap((run, place) => (place % 2 ? piecesOf(run).flatMap((piece) => [piece, html("wbr", {})]) : [run]));
}

/** An element of `page.html`. @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
    return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {number} number */
export function grouped(number) {
    return number.toLocaleString("en");
}

/** The last index whose value is at most `limit`, or -1. @param {number} count @param {(index: number) => number} valueAt @param {number} limit */
export function lastAtMost(count, valueAt, limit) {
    let [low, high] = [0, count];
    while (low < high) {
        const middle = (low + high) >> 1;
        if (valueAt(middle) <= limit) low = middle + 1;
        else high = middle;
    }
    return low - 1;
}
