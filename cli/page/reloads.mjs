// The banner above the chart, in every mode, that shows how the running game has handled a save.

import { button, byId, html } from "../../inspector/page/dom.mjs";
import { redraw } from "./controls.mjs";

/** @import { Shell } from "./shell.mjs" */
/** @import { News, Reloads } from "./types.mjs" */

export class ReloadNews {
    shown = "";
    /** The save whose news the user has dismissed. */
    dismissed = "";

    /** @param {Shell} shell */
    constructor(shell) {
        this.shell = shell;
    }

    async read() {
        // Ignore errors, since the shell already reports a server that has stopped.
        /** @type {Reloads | null} */
        const answer = await this.shell.call("reloads", {}).catch(() => null);
        const news = answer && answer.save !== this.dismissed ? answer.news : [];
        const text = JSON.stringify([answer?.save, news]);
        if (text === this.shown) return;
        this.shown = text;
        const dismiss = () => {
            this.dismissed = answer?.save ?? "";
            return this.read();
        };
        redraw(byId("reloads"), news.length ? [html("div", {}, ...news.map((each) => this.row(each))), button({ "aria-label": "Dismiss", "data-name": "dismiss" }, dismiss, "×")] : []);
    }

    /** @param {News} news */
    row({ kind, text, details, toRetune }) {
        const { shell } = this;
        const retune = () => shell.report(shell.call("retune", { path: toRetune }));
        return html(
            "div",
            { class: `news ${kind}` },
            ...withCode(text),
            toRetune !== null && button({ "data-name": "retune" }, retune, "Retune the running ones"),
            details.length > 0 && html("ul", {}, ...details.map(([detail, place]) => html("li", {}, ...withCode(detail), " ", place !== null && shell.link(place)))),
        );
    }
}

/** Renders the text between backticks as code. @param {string} text */
function withCode(text) {
    return text.split("`").map((piece, index) => (index % 2 ? html("code", {}, piece) : piece));
}
