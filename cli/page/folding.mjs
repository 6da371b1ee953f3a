// Folds each state that holds a sub-chart into one box. The keys of states and transitions do not change.

/** @import { Chart } from "../../inspector/page/types.mjs" */

/** @param {Chart} chart @returns {Chart} */
export function folded(chart) {
    const { states, histories, transitions } = chart;
    /**
     * For each state, the index of the state that is drawn in its place. Parents precede their children.
     * @type {number[]}
     */
    const shown = [];
    /** @param {number} index */
    const isFolded = (index) => shown[index] !== index || (!!states[index].subChart && !histories.some(({ owner }) => owner === index));
    states.forEach(({ parent }, index) => shown.push(parent !== null && isFolded(parent) ? shown[parent] : index));
    /** @param {string} key */
    const drawn = (key) => {
        const state = key[0] === "s" ? Number(key.slice(1)) : histories[Number(key.slice(1))].owner;
        return isFolded(state) ? `s${shown[state]}` : key;
    };
    return {
        ...chart,
        states: states.map((state, index) => ({ ...state, children: isFolded(index) ? [] : state.children, initial: state.initial.map(drawn) })),
        histories: histories.map((history) => ({ ...history, targets: isFolded(history.owner) ? [] : history.targets.map(drawn) })),
        transitions: transitions.map((transition) => ({
            ...transition,
            role: shown[transition.source] === transition.source ? transition.role : "rule",
            arms: transition.arms.map((arm) => ({ ...arm, targets: [...new Set(arm.targets.map(drawn))] })),
        })),
    };
}
