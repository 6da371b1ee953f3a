// The data that the crate writes into the page. The two are always of one release, so it has no version.
// A key names a part of a chart by its index: `s3` is a state, `h0` a history and `t7` a transition.

/** @typedef {{ text: string, location: string, onlyIf: string | null, emits: string[] }} Code */
/**
 * @typedef {object} State
 * @property {string} name
 * @property {"state" | "parallel" | "final"} kind
 * @property {string} keyword The word that declares it, such as `sequence`.
 * @property {string[]} settings Its `score`, `margin` and `restart`.
 * @property {number | null} parent
 * @property {number[]} children
 * @property {string} docs
 * @property {string | null} subChart
 * @property {string | null} madeBy
 * @property {boolean} isOwn Whether a derived chart made it, and not its base.
 * @property {string[]} initial
 * @property {Code[]} entry
 * @property {Code[]} exit
 * @property {Code[]} advance
 * @property {Code[]} during
 */
/**
 * @typedef {object} Transition
 * @property {"transition" | "clause" | "step" | "rule"} role Nobody wrote the last two. A `step` leads on in a sequence, and a `rule` is not drawn.
 * @property {boolean} avoidsRepeats
 * @property {number} source
 * @property {string} trigger
 * @property {string} unscaledTrigger Without the factors that edits have put on its delay.
 * @property {Code[]} guards
 * @property {string | null} onlyIf
 * @property {{ weight: string | null, targets: string[], verb: string | null, onlyIf: string | null }[]} arms
 * @property {Code | null} action
 * @property {string} location
 * @property {string | null} madeBy
 * @property {boolean} isOwn Whether a derived chart made it, and not its base.
 */
/**
 * @typedef {object} Chart
 * @property {string} name
 * @property {string} module
 * @property {string | null} base
 * @property {State[]} states The first is the chart itself.
 * @property {{ name: string, owner: number, isDeep: boolean, resumes: boolean, targets: string[] }[]} histories
 * @property {Transition[]} transitions
 */
/** @typedef {{ component: string | null, chart: string | null }} Place */
/**
 * @typedef {object} TraceData
 * @property {number} start In seconds, like every time.
 * @property {number} dropped
 * @property {Place[]} places
 * @property {string[]} texts
 * @property {[place: number, state: number][]} active
 * @property {[time: number, kind: number, place: number, distanceToCause: number, text: number, subject: number][]} entries
 */
/** @typedef {[kind: string, color: string, numbers: number[], text: string | null]} Shape */
/** @typedef {{ size: [number, number], backdrop: Shape[], frames: { time: number, shapes: Shape[] }[] }} ReplayData */
/** `lower` counts the members whose number is lower. @typedef {[value: number, range: number, thousandths: number, lower: number | null]} Draw */
/** @typedef {{ index: string, draws: (Draw | null)[], traits: number[] }} Member */
/**
 * @typedef {object} PopulationData
 * @property {string} name
 * @property {string} seed
 * @property {boolean} isCut
 * @property {{ name: string, isRange: boolean }[]} genes
 * @property {{ name: string, gene: number | null, isAbsence: boolean }[]} traits With a `gene`, it is known only of those who drew that.
 * @property {string[]} texts
 * @property {Member[]} members
 */
/**
 * @typedef {object} PageData
 * @property {string} title
 * @property {Chart[]} charts
 * @property {{ name: string, layer: string | null, charts: number[], mayBeHandWritten: boolean }[]} components
 * @property {TraceData | null} trace
 * @property {number | null} timeOfDay When the trace's clock is at zero.
 * @property {ReplayData | null} replay
 * @property {PopulationData | null} population
 */

export {};
