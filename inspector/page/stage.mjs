// The pane that shows one chart: its drawing, its marks, and picking its parts.

import { Camera } from "./camera.mjs";
import { CHANGE_SIGNS } from "./changes.mjs";
import { byId, fill, svg } from "./dom.mjs";
import { drawChart } from "./drawing.mjs";
import { layOut } from "./layout.mjs";

/** @import { Chart } from "./types.mjs" */
/** @import { View } from "./camera.mjs" */
/** @import { Changes } from "./changes.mjs" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const [PAN_STEP, ZOOM_STEP] = [60, 1.25];

export class Stage {
    frame = byId("stage");
    scene = byId("scene");
    camera = new Camera(this.frame, this.scene);
    /** @type {Map<Chart, Promise<{ drawing: Element, width: number, height: number }>>} */
    drawings = new Map();
    /** @type {Chart | undefined} */
    chart;
    /** How the reader left each chart. @type {Map<Chart, View>} */
    views = new Map();
    /** The key of the part to keep in sight. */
    subject = "";
    /** The keys that have each class. @type {Record<string, string[]>} */
    marks = {};

    /** @param {(key: string) => void} pick */
    constructor(pick) {
        /** @param {Event} event */
        const pickTarget = ({ target }) => pick((target instanceof Element && target.closest("[data-key]")?.getAttribute("data-key")) || "");
        this.frame.addEventListener("click", pickTarget);
        this.frame.addEventListener("keydown", (event) => {
            if (event.ctrlKey || event.metaKey || event.altKey) return;
            const arrow = ARROWS[event.key];
            if (arrow && event.shiftKey) this.camera.pan(arrow[0] * PAN_STEP, arrow[1] * PAN_STEP);
            else if (arrow) this.moveFocus(-arrow[0] - arrow[1]);
            else if (event.key === "Enter" || event.key === " ") pickTarget(event);
            else return;
            event.preventDefault();
        });
        byId("zoom-in").addEventListener("click", () => this.camera.zoom(ZOOM_STEP));
        byId("zoom-out").addEventListener("click", () => this.camera.zoom(1 / ZOOM_STEP));
        byId("fit").addEventListener("click", () => this.camera.fit());
    }

    /** @param {number} step */
    moveFocus(step) {
        const stops = [...this.scene.querySelectorAll("g")].filter((part) => part.hasAttribute("tabindex"));
        const place = stops.findIndex((part) => part === document.activeElement);
        const next = stops.at((Math.max(place, step < 0 ? 0 : -1) + step) % stops.length);
        if (!next) return;
        next.focus({ preventScroll: true });
        this.camera.reveal(next);
    }

    /** @param {Chart} chart @param {Changes} changes */
    async draw(chart, { marks }) {
        /** @param {string} key */
        const sign = (key) => {
            const change = marks.get(key);
            return change ? CHANGE_SIGNS[change] : "";
        };
        try {
            const layout = await layOut(chart, sign, { width: this.frame.clientWidth, height: this.frame.clientHeight });
            const drawing = drawChart(chart, layout);
            for (const part of drawing.querySelectorAll("[data-key]")) {
                const change = marks.get(part.getAttribute("data-key") ?? "");
                if (change) part.classList.add(change);
            }
            return { ...layout, drawing };
        } catch (error) {
            return { drawing: svg("text", { y: 20 }, `${chart.name} could not be laid out: ${error}`), width: 900, height: 30 };
        }
    }

    /** @param {Chart} chart @param {Changes} changes */
    async show(chart, changes) {
        if (chart === this.chart) return;
        if (this.chart && !this.isBusy()) this.views.set(this.chart, this.camera.view);
        this.chart = chart;
        this.frame.setAttribute("aria-busy", "true");
        const pending = this.drawings.get(chart) ?? this.draw(chart, changes);
        this.drawings.set(chart, pending);
        const { drawing, width, height } = await pending;
        if (chart !== this.chart) return;
        if (this.scene.contains(document.activeElement)) this.frame.focus();
        fill(this.scene, [drawing]);
        const view = this.views.get(chart);
        if (view) this.camera.view = view;
        else this.camera.fitReadably({ width, height });
        this.frame.setAttribute("aria-busy", "false");
        this.mark(this.marks);
        this.watch(this.subject);
    }

    isBusy() {
        return this.frame.getAttribute("aria-busy") === "true";
    }

    /** Keeps a part in sight, unless the reader has chosen what to look at. @param {string} key */
    watch(key) {
        this.subject = key;
        const label = (!this.isBusy() && this.scene.querySelector(`.label[data-key="${key}"]`)) || undefined;
        if (label && label !== this.camera.subject && this.camera.isFitted) this.camera.reveal(label);
        this.camera.subject = label;
    }

    /** @param {Record<string, string[]>} marks */
    mark(marks) {
        this.marks = marks;
        if (this.isBusy()) return;
        for (const part of this.scene.querySelectorAll("[data-key]")) {
            const key = part.getAttribute("data-key") ?? "";
            for (const [name, keys] of Object.entries(marks)) part.classList.toggle(name, keys.includes(key));
        }
    }
}
