// The types of the server's answers. The server and the page are released together, so the format has no version.

/** @import { Chart } from "../../inspector/page/types.mjs" */

/** An item's index in each enclosing body, starting from its chart or NPC. @typedef {number[]} Path */
/**
 * @typedef {object} Item One item of the source, such as a state, a transition or a parameter.
 * @property {string} word The item's first word.
 * @property {"state" | "transition" | "history" | "other"} role
 * @property {boolean} canRename
 * @property {boolean} keepsSaves Whether a rename can keep old saves, with `#[was]`.
 * @property {number} line
 * @property {"chart" | "npc" | "params" | "slots" | "variant" | "other" | null} holds The kind of its children.
 * @property {[name: string, text: string][]} fields
 * @property {Item[]} children
 */
/** @typedef {{ path: string, name: string, kind: "chart" | "npc", file: string, line: number }} Machine */
/**
 * A part of the drawing. `item` is null if the part is declared elsewhere.
 * @typedef {{ name: string, item: Path | null, place: string }} Part
 */
/** @typedef {{ text: string, isError: boolean, needsRebuild?: true, item: Path, place: string }} Message */
/** @typedef {{ file: string, version: string, entries: [key: string, value: string][] }} Tuning */
/**
 * @typedef {object} Details
 * @property {string} version A hash of the machine's source file.
 * @property {Item} outline
 * @property {Chart | null} chart
 * @property {Record<string, Part>} parts
 * @property {string[]} events
 * @property {Message[]} messages
 * @property {{ slot: string, path: string }[]} uses An NPC's components, or a chart's base and sub-charts.
 * @property {Tuning[]} tunings
 */
/** @typedef {Machine & Details} Open */
/** @typedef {{ machines: Machine[], files: string[], open: Open | null, canUndo: boolean, canRedo: boolean }} View */
/**
 * @typedef {object} News The outcome of a save for one chart or NPC of the running game.
 * @property {"reloaded" | "note" | "rebuild" | "error" | "off"} kind
 * @property {string} text
 * @property {[text: string, place: string | null][]} details
 * @property {string | null} toRetune The path of an NPC whose running members still have their old numbers.
 */
/** @typedef {{ save: string, news: News[] }} Reloads */
/** A field or a method of the context. @typedef {{ text: string, type: string, docs: string, mutates: boolean }} Member */
/** @typedef {{ enter(): void, leave(): void, pick(key: string): void, changed?(): void, press?(event: KeyboardEvent): boolean }} Mode */

export {};
