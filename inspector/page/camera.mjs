// Pans and zooms the chart.

const [MIN_SCALE, MAX_SCALE, MAX_FITTED_SCALE] = [0.02, 5, 1.3];
/** A press that moves fewer pixels than this is a click. */
const DRAG_THRESHOLD = 4;

export class Camera {
    x = 0;
    y = 0;
    scale = 1;
    content = { width: 1, height: 1 };
    isFitted = true;

    /** @param {HTMLElement} frame @param {HTMLElement} scene */
    constructor(frame, scene) {
        this.frame = frame;
        this.scene = scene;
        new ResizeObserver(() => this.isFitted && this.fit()).observe(frame);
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

    fit(content = this.content) {
        const { clientWidth, clientHeight } = this.frame;
        this.content = content;
        this.scale = Math.max(MIN_SCALE, Math.min(clientWidth / content.width, clientHeight / content.height, MAX_FITTED_SCALE));
        [this.x, this.y] = [(clientWidth - content.width * this.scale) / 2, (clientHeight - content.height * this.scale) / 2];
        this.pan(0, 0);
        this.isFitted = true;
    }

    /** @param {number} dx @param {number} dy */
    pan(dx, dy) {
        this.x += dx;
        this.y += dy;
        this.isFitted = false;
        this.scene.setAttribute("transform", `translate(${this.x} ${this.y}) scale(${this.scale})`);
    }

    /** Zooms about a point of the frame. @param {number} factor */
    zoom(factor, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2) {
        const ratio = Math.min(MAX_SCALE, Math.max(MIN_SCALE, this.scale * factor)) / this.scale;
        this.scale *= ratio;
        this.pan((x - this.x) * (1 - ratio), (y - this.y) * (1 - ratio));
    }

    /** Brings `element` to the middle if it is out of sight. @param {Element} element */
    reveal(element) {
        const [it, frame] = [element.getBoundingClientRect(), this.frame.getBoundingClientRect()];
        if (it.left < frame.left || it.right > frame.right || it.top < frame.top || it.bottom > frame.bottom) {
            this.pan((frame.left + frame.right - it.left - it.right) / 2, (frame.top + frame.bottom - it.top - it.bottom) / 2);
        }
    }
}
