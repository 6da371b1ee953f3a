// What the game reports. `walkon-live` writes these, and `part` is always an index into a catalogue's parts.

/**
 * One chart in one slot. `sources` has the index of each transition's source state.
 * @typedef {{ slot: string | null, path: string, states: string[], transitions: string[], sources: number[] }} Part
 */
/** @typedef {{ kind: "catalogue", group: string, path: string, parts: Part[], variants: string[], tuning: string, hasData: boolean, hasEvents: boolean, generation: number }} Catalogue */
/** @typedef {{ group: string, id: string }} NpcName */
/** @typedef {NpcName & { part: number, state: string | null, transition: number | null, location: string | null }} Hit */
/** `generation` changes with each reload. @typedef {{ kind: "game", frame: number, time: number, isPaused: boolean, hit: Hit | null, watched: NpcName | null, dropped: number, generation: number, groups: string[] }} Game */
/** @typedef {{ kind: "census", group: string, size: number, counts: number[][] }} Census */
/** @typedef {{ kind: "found", group: string, count: number, listed: { id: string, label: string, variant: string | null, states: string, traits: string[] }[] }} Found */
/** @typedef {{ kind: "notice", text: string, isError: boolean }} Notice */
/** @typedef {[time: number, kind: string, text: string, location: string | null, part: number | null, transition: number | null]} Entry */
/** @typedef {[kind: string, depth: number, text: string, notes: string, location: string | null]} Row */
/** @typedef {{ slot: string, state: string, name: string, pointer: string, value: string }} Field */
/** @typedef {{ part: number, state: string }} StateName */
/**
 * @typedef {object} Npc
 * @property {"npc"} kind
 * @property {string} group
 * @property {string} id
 * @property {string} label
 * @property {string | null} variant
 * @property {string[]} events The events that the NPC would handle now.
 * @property {{ part: number | null, slot: string | null, rows: Row[] }[]} machines
 * @property {(StateName & { why: Entry[], whyNot: Entry[] }) | null} answer
 * @property {[name: string, value: string][]} [traits]
 * @property {Field[] | string} [fields] The NPC's data, or the reason why it cannot be serialized.
 * @property {Entry[]} [log] Newest first. This, `moments` and `traits` come only when they have changed.
 * @property {[number: number, time: number, text: string][]} [moments]
 */
/** @typedef {Catalogue | Game | Census | Found | Notice | Npc} Report */
/**
 * `name` is a state's name or a transition's caption.
 * @typedef {{ chart: string, name: string, any: boolean }} Breakpoint
 */
/**
 * What the relay answers.
 * @typedef {{ state: "taken" } | { state: "waiting", problem: string | null } | { state: "linked", game: string, connection: string, dropped: number, reports: Report[] }} Answer
 */

export {};
