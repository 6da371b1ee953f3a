// Live's side pane: the group, its charts, and the tabs.

import { grouped, html } from "../../inspector/page/dom.mjs";
import { changeTab } from "./live-change.mjs";
import { breakTab, whyTab } from "./live-part.mjs";
import { action, choice } from "./live-patch.mjs";
import { findTab, watchTab } from "./live-watch.mjs";

/** @import { Live, Tab } from "./live.mjs" */

const TABS = { Find: findTab, Watch: watchTab, Why: whyTab, Break: breakTab, Change: changeTab };

const SETUP = `let link = walkon_live::Link::new();
let probe = link.probe("guards");`;

/** @param {Live} live */
export function panel(live) {
    const { link, catalogue } = live;
    if (!link.game || !catalogue) return html("div", { class: "live", "data-id": "absent" }, absence(live));
    const size = link.census?.group === live.group ? link.census.size : undefined;
    const groups = link.game.groups.map((name) => /** @type {[string, string]} */ ([name, name]));
    const charts = catalogue.parts.map(({ slot, path }, index) => {
        const name = path.split("::").at(-1) ?? path;
        const text = slot && slot !== name.toLowerCase() ? `${slot}: ${name}` : name;
        return action({ "aria-current": String(index === live.partIndex), title: `Draw ${path}` }, () => live.show(live.group, index), text);
    });
    const tabs = /** @type {Tab[]} */ (Object.keys(TABS)).map((tab) =>
        action({ "aria-current": String(tab === live.tab), "data-tab": tab }, () => live.turnTo(tab), tab, tab === "Break" && link.breakpoints.length > 0 && ` (${link.breakpoints.length})`),
    );
    return html(
        "div",
        { class: "live", "data-id": "linked" },
        html(
            "div",
            { class: "live-line" },
            choice({ id: "live-group", "aria-label": "Group" }, groups, live.group, (group) => live.show(group)),
            html("span", { id: "live-size", class: "live-faint" }, size !== undefined && `${grouped(size)} in the game`),
        ),
        html("div", { class: "live-line", id: "live-charts" }, html("span", { class: "live-faint" }, "Charts"), ...charts),
        live.isStale() && html("p", { class: "live-mistake", "data-id": "stale" }, "The game is running an earlier form of this chart. Its transitions show here once the game has reloaded it, or has been rebuilt."),
        html("div", { class: "live-tabs", "data-id": "tabs" }, ...tabs),
        live.mistake && html("p", { class: "live-mistake", role: "alert", id: "live-mistake", "data-id": "mistake" }, live.mistake),
        html("div", { class: "live-tab", "data-id": live.tab }, ...TABS[live.tab](live, catalogue)),
    );
}

/** The instructions that are shown while there is no game to display. @param {Live} live */
function absence({ link }) {
    const section = (/** @type {string} */ title, /** @type {(Node | false)[]} */ ...rest) => html("div", { class: "live-tab" }, html("h2", {}, title), ...rest);
    const text = (/** @type {string} */ words) => html("p", {}, words);
    if (link.state === "taken") return section("Another page has the game", action({ id: "live-take" }, () => link.start(), "Show it here"));
    if (link.state === "unreachable") return section("The workbench does not answer", text(link.problem), text("Is `cargo walkon open` still running?"));
    if (link.state === "linked") {
        const advice = link.game ? "It has to make a probe, and call `probe.serve(..)` in each frame." : "It has to call `link.frame(..)` in each frame.";
        return section(`Waiting for ${link.name}`, text(advice));
    }
    return section(
        "Waiting for a game",
        link.problem !== "" && html("p", { class: "live-mistake" }, link.problem),
        text("Run a debug build that has the link. It shows here by itself, and again after each restart."),
        html("pre", {}, SETUP),
        text("In Bevy, add a LivePlugin. docs/live.md has all the lines. In walkon's own repository, try:"),
        html("pre", {}, "cargo run -p heist -- --live"),
    );
}
