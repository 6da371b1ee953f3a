// Counts a population's draws.

/** @import { Member, PopulationData } from "./types.mjs" */

/** @typedef {{ low: number, width: number, counts: number[], unit: string, binOf(text: string): number }} Histogram */

const MAX_BINS = 30;
/** In seconds, from the longest down. @type {Record<string, number>} */
const TIME_UNITS = { h: 3600, min: 60, s: 1, ms: 1e-3, us: 1e-6, ns: 1e-9 };

/** A draw's value, such as `0.25` or `90min`. @param {string} text */
function quantity(text) {
    const unit = /[a-z]+$/.exec(text)?.[0] ?? "";
    return { amount: parseFloat(text) * (TIME_UNITS[unit] ?? 1), isTime: unit in TIME_UNITS };
}

/** Bins have round widths, so that whole and rounded values leave no comb. @param {string[]} texts @returns {Histogram} */
export function histogramOf(texts) {
    const quantities = texts.map(quantity).filter(({ amount }) => Number.isFinite(amount));
    const largest = Math.max(0, ...quantities.map(({ amount }) => Math.abs(amount)));
    const unit = quantities[0]?.isTime ? Object.keys(TIME_UNITS).find((name) => largest >= 2 * TIME_UNITS[name]) ?? "s" : "";
    const scale = TIME_UNITS[unit] ?? 1;
    const values = quantities.length ? quantities.map(({ amount }) => amount / scale) : [0];
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const finest = Math.max(most / MAX_BINS - least / MAX_BINS, values.every(Number.isInteger) ? 1 : 0) || 1;
    const power = 10 ** Math.floor(Math.log10(finest));
    const width = power * ([1, 2, 5].find((factor) => factor * power >= finest) ?? 10);
    /** @param {number} value Nudged, or 0.3 would fall under a bin that starts at 3 × 0.1. */
    const slot = (value) => Math.floor(value / width + 1e-9);
    const counts = Array.from({ length: slot(most) - slot(least) + 1 }, () => 0);
    for (const { amount } of quantities) counts[slot(amount / scale) - slot(least)]++;
    return { low: slot(least) * width, width, counts, unit, binOf: (text) => slot(quantity(text).amount / scale) - slot(least) };
}

/** @param {number} part @param {number} whole */
export function percent(part, whole) {
    return `${((100 * part) / (whole || 1)).toFixed(1)}%`;
}

/** How many of `members` have each trait. @param {PopulationData} population @param {Member[]} members */
export function countTraits({ traits }, members) {
    const counts = traits.map(() => 0);
    for (const member of members) for (const trait of member.traits) counts[trait]++;
    return counts;
}

/** The `members` of each configuration, commonest first. It is named by the traits that not everyone has. @param {PopulationData} population @param {Member[]} members */
export function groupByConfiguration(population, members) {
    const counts = countTraits(population, population.members);
    /** @type {Map<string, Member[]>} */
    const groups = new Map();
    for (const member of members) {
        const key = member.traits.filter((trait) => counts[trait] < population.members.length).map((trait) => population.traits[trait].name).join(", ");
        if (!groups.get(key)?.push(member)) groups.set(key, [member]);
    }
    return [...groups].sort((a, b) => b[1].length - a[1].length);
}
