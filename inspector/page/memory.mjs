// What outlasts a reload. A browser may refuse to store anything, and then the page starts afresh.

/** A choice that holds for every page, such as the theme. @param {string} name */
export function preference(name) {
    try {
        return localStorage.getItem(`walkon-inspector ${name}`);
    } catch {
        return null;
    }
}

/** @param {string} name @param {string} value */
export function setPreference(name, value) {
    try {
        localStorage.setItem(`walkon-inspector ${name}`, value);
    } catch {
        // The choice holds until the page closes.
    }
}

/** Stores `current()` when this page is left, and returns what it stored last in this tab. @template T @param {string} name @param {() => T} current @returns {T | undefined} */
export function keepForReload(name, current) {
    const key = `walkon-inspector ${name} ${location.pathname}`;
    try {
        const storage = sessionStorage;
        addEventListener("pagehide", () => storage.setItem(key, JSON.stringify(current() ?? null)));
        return JSON.parse(storage.getItem(key) ?? "null") ?? undefined;
    } catch {
        return undefined;
    }
}
