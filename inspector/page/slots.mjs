// The rows of the list of layers: an NPC's components, and then the charts that are in none.

/** @import { Chart, PageData, Place } from "./types.mjs" */

/**
 * @typedef {object} Slot
 * @property {string} name
 * @property {string} group
 * @property {Chart[]} charts
 * @property {number[]} places The trace's places that belong to it.
 * @property {boolean} isComponent
 * @property {boolean} mayBeSilent Whether it could be there without leaving a mark in a trace.
 */

/** @param {PageData} data @returns {Slot[]} */
export function slotsOf({ charts, components, trace }) {
    /** @param {(place: Place) => boolean} belongs */
    const placesWhere = (belongs) => (trace?.places ?? []).flatMap((place, index) => (belongs(place) ? [index] : []));
    const held = new Set(components.flatMap((component) => component.charts));
    return [
        ...components.map(({ name, layer, charts: indices, mayBeHandWritten }) => ({
            name,
            group: layer ?? "components",
            charts: indices.map((index) => charts[index]),
            places: placesWhere((place) => place.component === name),
            isComponent: true,
            mayBeSilent: mayBeHandWritten || indices.some((index) => charts[index].states.length < 2),
        })),
        ...charts.filter((_, index) => !held.has(index)).map((chart) => ({
            name: chart.name,
            group: components.length ? "other charts" : "charts",
            charts: [chart],
            places: placesWhere((place) => place.component === null && place.chart === chart.name),
            isComponent: false,
            mayBeSilent: false,
        })),
    ];
}
