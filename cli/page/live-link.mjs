// Polls the game through the relay, and keeps what it has reported.

/** @import { Answer, Breakpoint, Catalogue, Census, Found, Game, Notice, Npc, NpcName, Report, StateName } from "./live-types.mjs" */

/** In milliseconds. Polling is faster for a moment after a command, so that its result shows at once. */
const [PERIOD, EAGER_PERIOD, EAGER_FOR, SILENT_AFTER] = [250, 50, 600, 3000];
const STORED_BREAKPOINTS = "walkon-live-breakpoints";

/**
 * @typedef {object} Listener
 * @property {(body: object) => Promise<Answer>} call
 * @property {(notice: Notice) => void} notice
 * @property {() => void} changed
 */

export class Link {
    page = crypto.randomUUID();
    /** @type {"waiting" | "taken" | "linked" | "unreachable"} */
    state = "waiting";
    problem = "";
    /** The name of the game's program. */
    name = "";
    connection = "";
    /** How many messages the relay has dropped. The game counts its own separately. */
    dropped = 0;
    heardAt = 0;
    /** @type {Game | undefined} */
    game;
    /** @type {Map<string, Catalogue>} */
    catalogues = new Map();
    /** @type {Census | undefined} */
    census;
    /** @type {Found | undefined} */
    found;
    /** @type {Npc | undefined} */
    npc;
    /** The NPC that was watched before the game restarted, to watch it again. @type {NpcName | null} */
    wanted = null;

    counted = "";
    /** @type {StateName | null} */
    question = null;
    /** Whether the page shows the watched NPC's data, so that the game must send it. */
    fields = false;
    /** @type {Breakpoint[]} */
    breakpoints = JSON.parse(sessionStorage.getItem(STORED_BREAKPOINTS) ?? "[]");

    /** @type {object[]} */
    commands = [];
    takesOver = true;
    isPolling = false;
    eagerUntil = 0;
    wake = () => {};

    /** @param {Listener} listener */
    constructor(listener) {
        this.listener = listener;
    }

    /** Takes over the game from any other page, and polls for as long as this page is open. */
    async start() {
        this.takesOver = true;
        if (this.isPolling) return this.hurry();
        this.isPolling = true;
        for (;;) {
            await this.poll();
            const period = this.commands.length ? 0 : performance.now() < this.eagerUntil ? EAGER_PERIOD : PERIOD;
            await new Promise((resolve) => {
                this.wake = () => resolve(undefined);
                setTimeout(this.wake, period);
            });
        }
    }

    hurry() {
        this.eagerUntil = performance.now() + EAGER_FOR;
        this.wake();
    }

    /** @param {"pause" | "resume" | "step" | "next" | "unwatch"} name */
    run(name) {
        this.commands.push({ do: name });
        this.hurry();
    }

    /** @param {string} group @param {object} order */
    order(group, order) {
        this.commands.push({ do: "order", group, order });
        this.hurry();
    }

    /** @param {Breakpoint[]} breakpoints */
    setBreakpoints(breakpoints) {
        this.breakpoints = breakpoints;
        sessionStorage.setItem(STORED_BREAKPOINTS, JSON.stringify(breakpoints));
        this.hurry();
    }

    /** Whether the game is connected but has stopped reporting, as when it is halted in a debugger. */
    isSilent() {
        return this.state === "linked" && performance.now() - this.heardAt > SILENT_AFTER;
    }

    async poll() {
        const { page, takesOver, counted, question, fields, breakpoints } = this;
        const known = [...this.catalogues.values()].filter(({ generation }) => generation === this.game?.generation).map(({ group }) => group);
        const wish = { known, counted, question, fields, breakpoints };
        this.takesOver = false;
        try {
            this.accept(await this.listener.call({ page, takesOver, wish, commands: this.commands.splice(0) }));
        } catch (error) {
            this.takesOver ||= takesOver;
            this.accept({ state: "waiting", problem: error instanceof Error ? error.message : String(error) });
            this.state = "unreachable";
        }
        this.listener.changed();
    }

    /** @param {Answer} answer */
    accept(answer) {
        this.state = answer.state;
        this.problem = (answer.state === "waiting" && answer.problem) || "";
        const connection = answer.state === "linked" ? answer.connection : "";
        if (connection !== this.connection) {
            this.wanted = this.game?.watched ?? this.wanted;
            this.game = this.census = this.found = this.npc = undefined;
            this.catalogues.clear();
            this.connection = connection;
            this.heardAt = performance.now();
            this.hurry();
        }
        if (answer.state !== "linked") return;
        [this.name, this.dropped] = [answer.game, answer.dropped];
        for (const report of answer.reports) this.read(report);
    }

    /** @param {Report} report */
    read(report) {
        this.heardAt = performance.now();
        if (report.kind === "game") this.readGame(report);
        else if (report.kind === "catalogue") this.catalogues.set(report.group, report);
        else if (report.kind === "census") this.census = report;
        else if (report.kind === "found") this.found = report;
        else if (report.kind === "notice") this.listener.notice(report);
        else this.npc = isSame(this.npc, report) ? { ...this.npc, ...report } : report;
    }

    /** @param {Game} game */
    readGame(game) {
        this.game = game;
        for (const group of this.catalogues.keys()) if (!game.groups.includes(group)) this.catalogues.delete(group);
        if (!isSame(this.npc, game.watched)) this.npc = undefined;
        if (game.watched) {
            this.wanted = null;
        } else if (this.wanted && game.groups.includes(this.wanted.group)) {
            this.order(this.wanted.group, { do: "watch", id: this.wanted.id });
            this.wanted = null;
        }
    }
}

/** @param {NpcName | null | undefined} one @param {NpcName | null | undefined} other */
export function isSame(one, other) {
    return one?.group === other?.group && one?.id === other?.id;
}
