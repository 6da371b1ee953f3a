// The list of suggestions under a text box.

import { fill, html } from "../../inspector/page/dom.mjs";

/** @typedef {{ text: string, note?: string }} Offer */

const MAX_SHOWN = 80;

export class Suggestions {
    list = html("ul", { class: "suggestions", role: "listbox", hidden: "" });
    /** @type {Offer[]} */
    shown = [];
    chosen = -1;

    /** @param {HTMLTextAreaElement} box @param {(before: string) => Offer[]} offers */
    constructor(box, offers) {
        this.box = box;
        this.offers = offers;
        box.addEventListener("input", () => this.show(this.word() !== "" || !box.value));
        box.addEventListener("click", () => this.show(!box.value));
        box.addEventListener("blur", () => this.show(false));
        // Keep the focus in the text box when a suggestion is clicked.
        this.list.addEventListener("mousedown", (event) => event.preventDefault());
    }

    /** The partial word, including dots, before the caret. */
    word() {
        return this.box.value.slice(0, this.box.selectionStart).match(/[\p{L}\p{N}_.]*$/u)?.[0] ?? "";
    }

    /** @param {boolean} isWanted */
    show(isWanted) {
        const word = this.word().toLowerCase();
        this.shown = isWanted ? this.offers(this.box.value.slice(0, this.box.selectionStart - this.word().length)).filter(({ text }) => text.toLowerCase().includes(word) && text !== this.word()).slice(0, MAX_SHOWN) : [];
        this.chosen = -1;
        this.list.hidden = !this.shown.length;
        fill(this.list, this.shown.map((offer) => {
            const row = html("li", { role: "option", title: offer.note ?? "" }, html("code", {}, offer.text), html("small", {}, offer.note));
            row.addEventListener("click", () => this.take(offer));
            return row;
        }));
    }

    /** @param {Offer} offer */
    take({ text }) {
        const { box } = this;
        const start = box.selectionStart - this.word().length;
        box.setRangeText(text, start, box.selectionEnd, "end");
        box.dispatchEvent(new Event("input"));
        this.show(false);
        // Select the placeholder arguments, so that typing replaces them.
        const open = text.indexOf("(");
        if (open > 0) box.setSelectionRange(start + open + 1, start + text.lastIndexOf(")"));
        if (text.includes("()")) box.setSelectionRange(start + text.length, start + text.length);
    }

    /** Handles a key for the list of suggestions. Returns whether it has used the key. @param {KeyboardEvent} event */
    press({ key }) {
        const isOnLastLine = !this.box.value.slice(this.box.selectionEnd).includes("\n");
        if (key === "ArrowDown" && !this.shown.length && isOnLastLine) this.show(true);
        if (!this.shown.length) return false;
        if (key === "ArrowDown" || key === "ArrowUp") {
            this.chosen = key === "ArrowDown" ? (this.chosen + 1) % this.shown.length : (this.chosen < 1 ? this.shown.length : this.chosen) - 1;
            [...this.list.children].forEach((row, index) => row.setAttribute("aria-selected", String(index === this.chosen)));
            this.list.children[this.chosen].scrollIntoView({ block: "nearest" });
        } else if ((key === "Enter" || key === "Tab") && this.chosen >= 0) {
            this.take(this.shown[this.chosen]);
        } else {
            if (key === "Escape" || key === "Enter") this.show(false);
            return key === "Escape";
        }
        return true;
    }
}
