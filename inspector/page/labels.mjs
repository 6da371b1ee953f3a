// What is written on a chart, and how much room it takes.

import { piecesOf } from "./dom.mjs";

/** @import { Chart, Code, Transition } from "./types.mjs" */

/** A few lines of text that belong to the part `key`. @typedef {{ key: string, lines: string[], font: string, width: number, height: number }} Label */

export const LINE_HEIGHT = 15;
export const NAME_FONT = "600 14px system-ui, sans-serif";
export const TEXT_FONT = "12px system-ui, sans-serif";
/** A long label grows wider as well as taller, to about this many letters a line for each of its lines. */
const LABEL_ASPECT = 8;
/** Longer code is cut short on the chart. The details have all of it. */
const MAX_CODE_LENGTH = 160;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** Wraps `text` near `columns`, and never inside a name. @param {string} key @param {string} text @returns {Label} */
export function makeLabel(key, text, columns = 22, font = TEXT_FONT) {
    const limit = Math.max(columns, Math.sqrt(text.length * LABEL_ASPECT));
    /** @type {string[]} */
    const lines = [];
    for (const word of text.match(/\S+/gu) ?? []) {
        for (const [index, piece] of (word.length > limit ? piecesOf(word) : [word]).entries()) {
            const last = lines.length - 1;
            if (last >= 0 && (lines[last].length < 6 || lines[last].length + piece.length < limit)) lines[last] += index ? piece : ` ${piece}`;
            else lines.push(piece);
        }
    }
    ruler.font = font;
    const width = Math.ceil(Math.max(0, ...lines.map((line) => ruler.measureText(line).width))) + 8;
    return { key, lines, font, width, height: lines.length * LINE_HEIGHT + (font === NAME_FONT ? 5 : 2) };
}

/** @param {string} code */
function abridged(code) {
    return code.length > MAX_CODE_LENGTH ? `${code.slice(0, MAX_CODE_LENGTH).replace(/\s*[\p{L}\p{N}_]*$/u, "")} …` : code;
}

/** @param {string | null} switches */
export function switchText(switches) {
    return switches ? ` ‹${switches}›` : "";
}

/** @param {(Code | null)[]} blocks */
function emissionText(blocks) {
    const events = new Set(blocks.flatMap((block) => block?.emits ?? []));
    return events.size ? ` ↑${[...events].join(", ")}` : "";
}

/** @param {Transition} transition */
export function transitionText({ role, trigger, guards, onlyIf, action, avoidsRepeats }) {
    if (role === "step") return "then";
    const conditions = guards.map((guard) => ` [${abridged(guard.text)}]${switchText(guard.onlyIf)}`).join("");
    return trigger + conditions + (avoidsRepeats ? " no_repeat" : "") + switchText(onlyIf) + emissionText([action]);
}

/** @param {Transition} transition */
export function isTargetless(transition) {
    return transition.arms.every((arm) => arm.targets.length === 0);
}

/** @param {Chart} chart @param {string} target */
export function targetName(chart, target) {
    return (target[0] === "s" ? chart.states : chart.histories)[Number(target.slice(1))].name;
}

/** Such as `on Hit → Angry`. @param {Chart} chart @param {Transition} transition */
export function transitionCourse(chart, transition) {
    const arms = transition.arms.map((arm) => arm.targets.map((target) => targetName(chart, target)).join(", ") || (arm.verb ?? "stays"));
    const leadsOn = !isTargetless(transition) || transition.arms.some((arm) => arm.verb);
    const ending = leadsOn ? ` ${transition.role === "clause" ? "else" : "→"} ${arms.join(" or ")}` : "";
    return transitionText(transition) + ending;
}

/** Such as `Idle: on Hit → Angry`. @param {Chart} chart @param {Transition} transition */
export function transitionSummary(chart, transition) {
    return `${chart.states[transition.source].name}: ${transitionCourse(chart, transition)}`;
}

/** A state's name, its clauses, its actions, and the transitions that do not leave it. @param {Chart} chart @param {number} index @param {(key: string) => string} sign */
export function stateHeading(chart, index, sign) {
    const state = chart.states[index];
    const key = `s${index}`;
    const parent = state.parent === null ? undefined : chart.states[state.parent];
    const steps = parent?.keyword === "sequence" ? parent.children.filter((child) => chart.states[child].kind !== "final") : [];
    const number = steps.includes(index) ? `${steps.indexOf(index) + 1}. ` : "";
    const kind = state.kind === "parallel" ? " ∥" : state.keyword === state.kind ? "" : ` (${state.keyword})`;
    const name = sign(key) + number + state.name + (state.subChart ? ` = ${state.subChart}` : "") + kind;
    const columns = state.children.length ? 70 : 28;
    const labels = [makeLabel(key, name, 40, NAME_FONT), ...state.settings.map((text) => makeLabel(key, abridged(text), columns))];
    for (const word of /** @type {const} */ (["entry", "advance", "during", "exit"])) {
        if (state[word].length) labels.push(makeLabel(key, word + (emissionText(state[word]) || " {…}"), columns));
    }
    chart.transitions.forEach((transition, place) => {
        if (transition.source === index && transition.role !== "rule" && (transition.role === "clause" || isTargetless(transition))) {
            labels.push(makeLabel(`t${place}`, sign(`t${place}`) + transitionCourse(chart, transition), columns));
        }
    });
    return labels;
}
