// Pans and zooms the chart.

const [MIN_SCALE, MAX_SCALE, MAX_FITTED_SCALE] = [0.02, 5, 1.3];
/** The smallest scale at which a chart opens. Its labels are then 9 pixels high. */
const READABLE_SCALE = 0.75;
/** A press that moves fewer pixels than this is a click. */
const DRAG_THRESHOLD = 4;

/** @typedef {Pick<Camera, "x" | "y" | "scale" | "content" | "fittedFloor" | "isFitted">} View */

export class Camera {
    x = 0;
    y = 0;
    scale = 1;
    content = { width: 1, height: 1 };
    /** Whether it follows the size of the frame, because the reader has not moved it since it was fitted. */
    isFitted = true;
    fittedFloor = MIN_SCALE;
    /** What a fitted view keeps in sight. @type {Element | undefined} */
    subject;

    /** @param {HTMLElement} frame @param {HTMLElement} scene */
    constructor(frame, scene) {
        this.frame = frame;
        this.scene = scene;
        new ResizeObserver(() => this.isFitted && this.fit(this.content, this.fittedFloor)).observe(frame);
        frame.addEventListener("wheel", (event) => {
            event.preventDefault();
            const { left, top } = frame.getBoundingClientRect();
            this.zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 500)), event.clientX - left, event.clientY - top);
        }, { passive: false });
        let last = { x: 0, y: 0 };
        frame.addEventListener("pointerdown", (event) => (last = { x: event.clientX, y: event.clientY }));
        frame.addEventListener("pointermove", ({ buttons, clientX, clientY, pointerId }) => {
            const [dx, dy] = [clientX - last.x, clientY - last.y];
            if (buttons !== 1 || (!frame.hasPointerCapture(pointerId) && Math.hypot(dx, dy) < DRAG_THRESHOLD)) return;
            frame.setPointerCapture(pointerId);
            last = { x: clientX, y: clientY };
            this.pan(dx, dy);
        });
    }

    /** Shows all of `content`, or as much of it as there is room for at the scale `floor`. */
    fit(content = this.content, floor = MIN_SCALE) {
        const { clientWidth, clientHeight } = this.frame;
        [this.content, this.fittedFloor] = [content, floor];
        this.scale = Math.max(floor, Math.min(clientWidth / content.width, clientHeight / content.height, MAX_FITTED_SCALE));
        [this.x, this.y] = [(clientWidth - content.width * this.scale) / 2, (clientHeight - content.height * this.scale) / 2].map((margin) => Math.max(0, margin));
        this.pan(0, 0);
        this.isFitted = true;
        if (this.subject?.isConnected) this.reveal(this.subject);
    }

    /** @param {{ width: number, height: number }} content */
    fitReadably(content) {
        this.fit(content, READABLE_SCALE);
    }

    /** @returns {View} */
    get view() {
        const { x, y, scale, content, fittedFloor, isFitted } = this;
        return { x, y, scale, content, fittedFloor, isFitted };
    }

    set view(view) {
        Object.assign(this, view);
        if (view.isFitted) this.fit(view.content, view.fittedFloor);
        else this.pan(0, 0);
    }

    /** @param {number} dx @param {number} dy */
    pan(dx, dy) {
        this.x += dx;
        this.y += dy;
        this.isFitted = false;
        this.scene.setAttribute("transform", `translate(${this.x} ${this.y}) scale(${this.scale})`);
        const overhang = Math.max(-this.x, -this.y, this.x + this.content.width * this.scale - this.frame.clientWidth, this.y + this.content.height * this.scale - this.frame.clientHeight);
        this.frame.classList.toggle("cropped", overhang > 1);
    }

    /** Zooms about a point of the frame. @param {number} factor */
    zoom(factor, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2) {
        const ratio = Math.min(MAX_SCALE, Math.max(MIN_SCALE, this.scale * factor)) / this.scale;
        this.scale *= ratio;
        this.pan((x - this.x) * (1 - ratio), (y - this.y) * (1 - ratio));
    }

    /** Brings `element` towards the middle if it is out of sight, but no further than the chart's edge. @param {Element} element */
    reveal(element) {
        const [it, frame] = [element.getBoundingClientRect(), this.frame.getBoundingClientRect()];
        if (it.left >= frame.left && it.right <= frame.right && it.top >= frame.top && it.bottom <= frame.bottom) return;
        /** @param {number} wanted @param {number} slack */
        const within = (wanted, slack) => (slack > 0 ? slack / 2 : Math.min(0, Math.max(slack, wanted)));
        const x = within(this.x + (frame.left + frame.right - it.left - it.right) / 2, frame.width - this.content.width * this.scale);
        const y = within(this.y + (frame.top + frame.bottom - it.top - it.bottom) / 2, frame.height - this.content.height * this.scale);
        const { isFitted } = this;
        this.pan(x - this.x, y - this.y);
        this.isFitted = isFitted;
    }
}
