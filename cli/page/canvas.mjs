// The inspector's stage, for a chart that changes while it is shown.

import { fill, svg } from "../../inspector/page/dom.mjs";
import { Stage } from "../../inspector/page/stage.mjs";

/** @import { Chart } from "../../inspector/page/types.mjs" */

export class Canvas extends Stage {
    /** A layer above the drawing, for drag handles and the drag line. */
    overlay = svg("g", {});
    badgeLayer = svg("g", {});
    /** @type {Map<string, string>} */
    badgeTexts = new Map();
    /** @type {string | undefined} */
    direction;
    shown = { path: "", picture: "" };

    /**
     * Draws `chart`. A new version of the chart that is shown keeps the camera's position and the layout's direction.
     * @param {string} path
     * @param {Chart} chart
     */
    async update(path, chart) {
        // Ignore locations: they are not drawn, and most edits change their line numbers.
        const picture = JSON.stringify(chart, (key, value) => (key === "location" ? undefined : value));
        const { shown } = this;
        if (shown.path === path && shown.picture === picture) return;
        this.shown = { path, picture };
        this.frame.setAttribute("aria-busy", "true");
        const steadiness = { direction: shown.path === path ? this.direction : undefined };
        const { drawing, width, height, direction } = await this.draw(chart, { marks: new Map(), removed: [], hasBase: false }, steadiness);
        if (this.shown.path !== path || this.shown.picture !== picture) return;
        this.direction = direction;
        if (this.scene.contains(document.activeElement)) this.frame.focus();
        fill(this.scene, [drawing, this.badgeLayer, this.overlay]);
        if (shown.path !== path) this.camera.fitReadably({ width, height });
        else if (this.camera.isFitted) this.camera.fit({ width, height }, this.camera.fittedFloor);
        else this.camera.content = { width, height };
        this.frame.setAttribute("aria-busy", "false");
        this.mark(this.marks);
        this.watch(this.subject);
        this.badges(this.badgeTexts);
        this.frame.dispatchEvent(new Event("drawn"));
    }

    /**
     * Replaces all the marks, clearing each kind that `marks` does not mention.
     * @param {Record<string, string[]>} marks
     */
    mark(marks) {
        super.mark({ ...Object.fromEntries(Object.keys(this.marks).map((name) => [name, []])), ...marks });
    }

    /** The bounding box of the state `key` in the drawing. @param {string} key */
    boxOf(key) {
        const box = this.scene.querySelector(`.box[data-key="${CSS.escape(key)}"] > rect`);
        return box instanceof SVGRectElement && !this.isBusy() ? box.getBBox() : undefined;
    }

    /** Shows a short text on the corner of each state in `texts`. @param {Map<string, string>} texts */
    badges(texts) {
        this.badgeTexts = texts;
        fill(this.badgeLayer, [...texts].map(([key, text]) => {
            const [box, width] = [this.boxOf(key), 10 + 7 * text.length];
            if (!box) return null;
            const [x, y] = [box.x + box.width - width + 5, box.y - 9];
            return svg("g", { class: "badge", "data-badge": key }, svg("rect", { x, y, width, height: 16, rx: 8 }), svg("text", { x: x + width / 2, y: y + 12 }, text));
        }));
    }
}
