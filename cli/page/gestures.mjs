// Editing on the drawing: double-clicks, and drags from a handle or from a state's name.

import { fill, svg } from "../../inspector/page/dom.mjs";
import { fieldOf, itemAt, keysOf } from "./items.mjs";

/** @import { Editor } from "./edit.mjs" */

const DRAG_THRESHOLD = 5;

/** The key of the state or the history under a point of the window. @param {number} x @param {number} y */
function stateAt(x, y) {
    const keys = document.elementsFromPoint(x, y).map((element) => element.closest("[data-key]")?.getAttribute("data-key") ?? "");
    return keys.find((key) => /^[sh]/.test(key)) ?? "";
}

export class Gestures {
    /** @param {Editor} editor */
    constructor(editor) {
        this.editor = editor;
        this.stage = editor.shell.stage;
        const { frame } = this.stage;
        frame.addEventListener("drawn", () => editor.isOn && editor.shell.view && editor.draw());
        frame.addEventListener("pointerdown", (event) => editor.isOn && event.button === 0 && this.press(event));
        frame.addEventListener("dblclick", ({ target, clientX, clientY }) => {
            const part = editor.isOn && target instanceof Element ? target.closest(".label, .edge, .handle") : frame;
            if (!part && !editor.isFromFile) editor.addState(stateAt(clientX, clientY).replace(/^(h.*)?$/, "s0"));
            else if (editor.isOn && !editor.foreign) editor.focus(editor.item.fields[0][0]);
        });
    }

    /** Draws the drag handle, on the picked state's edge or on the tip of the picked transition. */
    showHandle() {
        const { editor, stage } = this;
        const key = editor.isOn && editor.shell.view && !stage.isBusy() ? editor.foreign || keysOf(editor.view, editor.path)[0] : undefined;
        const box = key && key !== "s0" && (!editor.foreign || editor.view.chart?.base) && stage.boxOf(key);
        const line = key && !editor.foreign && editor.item.role === "transition" && stage.scene.querySelectorAll(`.edge[data-key="${key}"] .line`);
        const tip = line && line.length === 1 && line[0] instanceof SVGPolylineElement && [...line[0].points].at(-1);
        const point = box ? { x: box.x + box.width, y: box.y + Math.min(box.height / 2, 30) } : tip;
        fill(stage.overlay, [point && key && svg("circle", { class: "handle", "data-key": key, cx: point.x, cy: point.y, r: 7 })]);
    }

    /** @param {PointerEvent} event */
    press(event) {
        const { editor } = this;
        const grip = event.target instanceof Element && event.target.closest(".handle, .label.name");
        const key = (grip && grip.getAttribute("data-key")) || "";
        const item = editor.view.parts[key]?.item;
        if (!grip) return;
        if (!grip.matches(".handle")) {
            if (item?.length && itemAt(editor.view.outline, item)?.role === "state") this.drag(event, (target) => this.move(item, target));
        } else if (key[0] === "s") {
            this.drag(event, (target) => editor.connect(key, target).then(() => editor.focus("trigger")));
        } else {
            this.drag(event, (target) => this.retarget(target));
        }
    }

    /** @param {number[]} item @param {string} target */
    async move(item, target) {
        const { item: parent, name } = this.editor.view.parts[target];
        if (!parent || target[0] !== "s") throw new Error(`nothing can be moved into ${name} here`);
        if (String(parent) !== String(item) && String(parent) !== String(item.slice(0, -1))) await this.editor.moveInto(item, parent);
    }

    /**
     * Points the picked transition at `target`. Keeps the old target's arguments if the new one takes any.
     * @param {string} target
     */
    retarget(target) {
        const { editor } = this;
        const { item, name } = editor.view.parts[target];
        const state = item && itemAt(editor.view.outline, item);
        const given = state && fieldOf(state, "arguments") ? (fieldOf(editor.item, "target").match(/\(.*\)$/s)?.[0] ?? "") : "";
        return editor.apply({ do: "set", item: editor.path, field: "target", text: name + given });
    }

    /** @param {PointerEvent} start @param {(target: string) => Promise<unknown>} drop */
    drag(start, drop) {
        const { stage, editor } = this;
        const [band, ended] = [svg("line", { class: "band" }), new AbortController()];
        /** @param {PointerEvent} event */
        const inScene = ({ clientX, clientY }) => {
            const [{ left, top }, { x, y, scale }] = [stage.frame.getBoundingClientRect(), stage.camera];
            return [(clientX - left - x) / scale, (clientY - top - y) / scale];
        };
        const end = () => {
            ended.abort();
            band.remove();
            stage.mark({ ...stage.marks, aimed: [] });
        };
        const options = { capture: true, signal: ended.signal };
        addEventListener("pointermove", (event) => {
            // Stop the event, so that the drag does not pan the camera.
            event.stopPropagation();
            if (!band.isConnected && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < DRAG_THRESHOLD) return;
            [...inScene(start), ...inScene(event)].forEach((value, index) => band.setAttribute(["x1", "y1", "x2", "y2"][index], String(value)));
            stage.overlay.append(band);
            stage.mark({ ...stage.marks, aimed: [stateAt(event.clientX, event.clientY)] });
        }, options);
        addEventListener("pointerup", ({ clientX, clientY }) => {
            const target = band.isConnected ? stateAt(clientX, clientY) : "";
            // Swallow the click that follows a drag, which would change the pick.
            if (band.isConnected) addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
            end();
            const isHandle = start.target instanceof Element && start.target.matches(".handle");
            if (target && !(isHandle && target === "s0")) editor.shell.report(drop(target));
        }, options);
        addEventListener("pointercancel", end, options);
        addEventListener("keydown", ({ key }) => key === "Escape" && end(), options);
    }
}
