// Questions about the tree of items.

/** @import { Item, Open, Path } from "./types.mjs" */

/** @param {Item} item @param {string} name */
export function fieldOf(item, name) {
    return item.fields.find(([known]) => known === name)?.[1] ?? "";
}

/** @param {Item} root @param {Path} path @returns {Item | undefined} */
export function itemAt(root, path) {
    return path.reduce((/** @type {Item | undefined} */ item, index) => item?.children[index], root);
}

/** It and all the items in it. @param {Item} item @param {Path} path @returns {[Item, Path][]} */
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

/** On one line. @param {Item} item */
export function summary(item) {
    return fieldOf(item, "source").replace(/\s+/g, " ");
}

/** The parts of the drawing that an item stands for. The arrow to a sequence's next step has no item of its own. @param {Open} view @param {Path} path */
export function keysOf({ parts, outline }, path) {
    const isState = !path.length || itemAt(outline, path)?.role === "state";
    return Object.keys(parts).filter((key) => isSame(path, parts[key].item) && (!isState || key[0] === "s"));
}

/** Those of the item, or else of the nearest around it that is drawn. @param {Open} view @param {Path} path @returns {string[]} */
export function nearestKeys(view, path) {
    const keys = keysOf(view, path);
    return keys.length || !path.length ? keys : nearestKeys(view, path.slice(0, -1));
}

/** `stem`, or that with the first number that no state has. @param {Open} view @param {string} stem */
export function freeName({ parts }, stem) {
    const taken = new Set(Object.values(parts).map((part) => part.name));
    let number = 1;
    while (taken.has(number > 1 ? stem + number : stem)) number++;
    return number > 1 ? stem + number : stem;
}
