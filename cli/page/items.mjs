// Queries on the tree of source items.

/** @import { Item, Open, Path } from "./types.mjs" */

/** @param {Item} item @param {string} name */
export function fieldOf(item, name) {
    return item.fields.find(([known]) => known === name)?.[1] ?? "";
}

/** @param {Item} root @param {Path} path @returns {Item | undefined} */
export function itemAt(root, path) {
    return path.reduce((/** @type {Item | undefined} */ item, index) => item?.children[index], root);
}

/**
 * `item` and all its descendants, each with its path.
 * @param {Item} item
 * @param {Path} path
 * @returns {[Item, Path][]}
 */
export function subtree(item, path = []) {
    return [[item, path], ...item.children.flatMap((child, index) => subtree(child, [...path, index]))];
}

/** @param {Path} path @param {Path} prefix */
export function isWithin(path, prefix) {
    return prefix.every((index, level) => path[level] === index);
}

/** @param {Path} one @param {Path | null} other */
export function isSame(one, other) {
    return one.length === other?.length && isWithin(one, other);
}

/** The item's source on one line. @param {Item} item */
export function summary(item) {
    return fieldOf(item, "source").replace(/\s+/g, " ");
}

/**
 * The keys of the drawn parts for the item at `path`. A state does not get those of its implied transitions.
 * @param {Open} view
 * @param {Path} path
 */
export function keysOf({ parts, outline }, path) {
    const isState = !path.length || itemAt(outline, path)?.role === "state";
    return Object.keys(parts).filter((key) => isSame(path, parts[key].item) && (!isState || key[0] === "s"));
}

/**
 * The keys for the item at `path`, or else for its nearest ancestor that is drawn.
 * @param {Open} view
 * @param {Path} path
 * @returns {string[]}
 */
export function nearestKeys(view, path) {
    const keys = keysOf(view, path);
    return keys.length || !path.length ? keys : nearestKeys(view, path.slice(0, -1));
}

/** An unused state name: `stem`, with a number appended if it is taken. @param {Open} view @param {string} stem */
export function freeName({ parts }, stem) {
    const taken = new Set(Object.values(parts).map((part) => part.name));
    let number = 1;
    while (taken.has(number > 1 ? stem + number : stem)) number++;
    return number > 1 ? stem + number : stem;
}
