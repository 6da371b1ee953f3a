// What the server answers. It and the page are always of one release, so this has no version.

/** @import { Chart } from "../../inspector/page/types.mjs" */

/** An item's position in each body around it, from its chart or NPC. @typedef {number[]} Path */
/**
 * @typedef {object} Item One item of the source, such as a state, a transition or a parameter.
 * @property {string} word Its first.
 * @property {"state" | "transition" | "history" | "other"} role
 * @property {boolean} canRename
 * @property {boolean} keepsSaves Whether it takes `#[was]`.
 * @property {number} line
 * @property {"chart" | "npc" | "params" | "slots" | "variant" | "other" | null} holds The kind of its children.
 * @property {[name: string, text: string][]} fields
 * @property {Item[]} children
 */
/** @typedef {{ path: string, name: string, kind: "chart" | "npc", file: string, line: number }} Machine */
/** A part of the drawing. It has no item if it is written elsewhere. @typedef {{ name: string, item: Path | null, place: string }} Part */
/** @typedef {{ text: string, isError: boolean, item: Path, place: string }} Message */
/** @typedef {{ file: string, version: string, entries: [key: string, value: string][] }} Tuning */
/**
 * @typedef {object} Details
 * @property {string} version Of its file.
 * @property {Item} outline
 * @property {Chart | null} chart
 * @property {Record<string, Part>} parts
 * @property {string[]} events
 * @property {Message[]} messages
 * @property {{ slot: string, path: string }[]} uses Its components, or its base and sub-charts.
 * @property {Tuning[]} tunings
 */
/** @typedef {Machine & Details} Open */
/** @typedef {{ machines: Machine[], files: string[], open: Open | null, canUndo: boolean, canRedo: boolean }} View */
/** A field or a method of the context. @typedef {{ text: string, type: string, docs: string, mutates: boolean }} Member */
/** @typedef {{ enter(): void, leave(): void, pick(key: string): void, changed?(): void, press?(event: KeyboardEvent): boolean }} Mode */

export {};
