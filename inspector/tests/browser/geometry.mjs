// Finds what is wrong with a drawn chart, from the browser's own measurements.

/** Runs in the page, so it must not refer to anything outside itself. @param {Element} scene @returns {string[]} */
export function findFaults(scene) {
    /** @param {string} selector */
    const all = (selector) => /** @type {SVGGraphicsElement[]} */ ([...scene.querySelectorAll(selector)]);
    /** @typedef {{ x: number, y: number, width: number, height: number }} Box */
    /** @param {Box} a @param {Box} b Touching, to within a pixel, is not overlapping. */
    const overlap = (a, b) => a.x + 1 < b.x + b.width && b.x + 1 < a.x + a.width && a.y + 1 < b.y + b.height && b.y + 1 < a.y + a.height;
    /** @param {Box} a @param {Box} b */
    const holds = (a, b) => a.x - 1 <= b.x && a.y - 1 <= b.y && a.x + a.width + 1 >= b.x + b.width && a.y + a.height + 1 >= b.y + b.height;

    const texts = all(".label text").map((text) => ({ name: text.textContent, label: text.parentNode, box: text.getBBox() }));
    const states = all(".box").map((state) => ({ name: state.dataset.name, key: state.dataset.key, box: state.getBBox() }));
    const marks = all(".mark").map((mark) => ({ name: "a mark", key: mark.dataset.key, box: mark.getBBox() }));
    const faults = states.length ? [] : ["no state is drawn"];

    for (const [index, text] of texts.entries()) {
        for (const other of texts.slice(0, index)) {
            if (other.label !== text.label && overlap(text.box, other.box)) faults.push(`"${text.name}" overlaps "${other.name}"`);
        }
        for (const { name, box } of [...states, ...marks]) {
            if (overlap(text.box, box) && !holds(box, text.box)) faults.push(`"${text.name}" lies on the border of ${name}`);
        }
    }
    for (const [index, state] of states.entries()) {
        for (const { name, box } of states.slice(0, index)) {
            if (overlap(state.box, box) && !holds(box, state.box)) faults.push(`${state.name} overlaps ${name}`);
        }
    }
    for (const edge of all(".edge")) {
        const { from, to } = edge.dataset;
        const points = [.../** @type {SVGPolylineElement} */ (edge.querySelector(".line")).points];
        const ends = [from, to].map((key) => [...states, ...marks].find((part) => part.key === key)?.box);
        for (const [index, point] of [points[0], points[points.length - 1]].entries()) {
            const [end, dot] = [ends[index], { x: point.x, y: point.y, width: 0, height: 0 }];
            if (!end || !holds(end, dot) || overlap(end, dot)) faults.push(`${from} → ${to} has a loose end`);
        }
        for (const [index, b] of points.slice(1).entries()) {
            const a = points[index];
            const segment = { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
            if (Math.min(segment.width, segment.height) > 0.6) faults.push(`${from} → ${to} slants`);
            // An edge may be inside a state only to reach something else that is inside it.
            const strangers = [...states, ...marks].filter(({ box }) => !ends.some((end) => end && end !== box && holds(box, end)));
            for (const { name, box } of [...strangers, ...texts]) {
                if (overlap(segment, box)) faults.push(`${from} → ${to} passes through ${name}`);
            }
        }
    }
    return faults;
}
