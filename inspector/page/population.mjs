// The population view: histograms, the shares of traits, those who have the picked traits, and the draws of one member.

import { countTraits, groupByConfiguration, percent } from "./census.mjs";
import { button, byId, fill, grouped, html, inputById, wrappable } from "./dom.mjs";
import { drawHistogram } from "./histograms.mjs";
import { keepForReload } from "./memory.mjs";

/** @import { Member, PopulationData } from "./types.mjs" */

const [CONFIGURATIONS_AT_ONCE, MEMBERS_AT_ONCE] = [25, 60];

/** Lists the first `count` items, with a button for more. @template T @param {HTMLElement} list @param {T[]} items @param {number} count @param {(item: T) => HTMLElement} draw */
function fillInParts(list, items, count, draw) {
    const more = button({ class: "more" }, () => {
        fillInParts(list, items, 4 * count, draw);
        const firstNew = list.querySelectorAll("button")[count];
        firstNew.focus();
    }, `Show more (${grouped(items.length - count)} left)`);
    fill(list, [...items.slice(0, count).map(draw), items.length > count && (list.matches("ol") ? html("li", {}, more) : more)]);
}

export class PopulationView {
    /** The traits that the reader has picked. @type {Set<number>} */
    wanted = new Set();
    /** The members that have them all. @type {Member[]} */
    matches = [];
    /** @type {Member | undefined} */
    member;

    /** @param {PopulationData} population */
    constructor(population) {
        const { name, seed, isCut, genes, members } = population;
        this.population = population;
        /** How many members drew each gene. */
        this.drawn = genes.map((_, gene) => members.filter(({ draws }) => draws[gene]).length);
        this.histograms = genes.flatMap(({ isRange }, gene) => (isRange && this.drawn[gene] ? [drawHistogram(population, gene)] : []));
        byId("census-title").textContent = `${name}: ${isCut ? "the first " : ""}${grouped(members.length)} of seed ${seed}`;
        fill(byId("histograms"), this.histograms.map(({ figure }) => figure));
        this.shares = this.drawShares();
        fill(byId("shares"), [...this.shares.values()]);

        /** @param {string | undefined} wanted */
        const find = (wanted) => members.find(({ index }) => index === wanted);
        const input = inputById("member");
        input.addEventListener("input", () => this.pick(find(input.value.trim())));
        byId("previous-member").addEventListener("click", () => this.pickNext(this.matches, -1));
        byId("next-member").addEventListener("click", () => this.pickNext(this.matches, 1));
        this.listMatches();
        this.pick(find(keepForReload("member", () => this.member?.index)) ?? members[0]);
    }

    /** The row of each trait. */
    drawShares() {
        const { traits, members } = this.population;
        const counts = countTraits(this.population, members);
        // What everyone has says least, and comes last.
        const order = [...traits.keys()].sort((a, b) => Number(counts[a] === members.length) - Number(counts[b] === members.length));
        return new Map(order.flatMap((trait) => {
            const { name, gene, isAbsence } = traits[trait];
            if (isAbsence && !counts[trait]) return [];
            const share = percent(counts[trait], members.length);
            const caveat = gene !== null && this.drawn[gene] < members.length && html("small", {}, `drawn for ${grouped(this.drawn[gene])}`);
            const cells = [html("span", {}, ...wrappable(name), caveat), html("span", { class: "share" }, html("i", { style: `width: ${share}` })), html("span", {}, share)];
            const toggle = button({ "aria-pressed": "false" }, () => {
                if (!this.wanted.delete(trait)) this.wanted.add(trait);
                toggle.setAttribute("aria-pressed", String(this.wanted.has(trait)));
                this.listMatches();
                this.pick(this.member && this.matches.includes(this.member) ? this.member : this.matches[0] ?? this.member);
            }, ...cells);
            return [/** @type {const} */ ([trait, html("li", { "data-trait": name }, toggle)])];
        }));
    }

    listMatches() {
        const { traits, members } = this.population;
        const wanted = [...this.wanted];
        const matches = (this.matches = members.filter((member) => wanted.every((trait) => member.traits.includes(trait))));
        const names = wanted.map((trait) => traits[trait].name).join(", ");
        byId("match-count").textContent = names ? `${grouped(matches.length)} of ${grouped(members.length)} with ${names}` : `All ${grouped(members.length)}`;
        fillInParts(byId("matches"), matches, MEMBERS_AT_ONCE, (member) => button({ "aria-current": String(member === this.member) }, () => this.pick(member), member.index));

        const groups = groupByConfiguration(this.population, matches);
        byId("configuration-count").textContent = `${grouped(groups.length)} among these, commonest first. Pick one for its next member.`;
        fillInParts(byId("configurations"), groups, CONFIGURATIONS_AT_ONCE, ([key, group]) => {
            const size = html("small", {}, `${grouped(group.length)} (${percent(group.length, members.length)})`);
            return html("li", {}, button({}, () => this.pickNext(group, 1), size, key || "nothing optional"));
        });
    }

    /** @param {Member[]} group @param {1 | -1} step */
    pickNext(group, step) {
        const place = group.findIndex((member) => member === this.member);
        if (group.length) this.pick(group.at((Math.max(place, step < 0 ? 0 : -1) + step) % group.length));
    }

    /** @param {Member | undefined} member */
    pick(member) {
        const { genes, texts } = this.population;
        this.member = member;
        if (member) inputById("member").value = member.index;
        byId("member-note").textContent = member ? "" : "This page has no NPC with that index.";
        fill(byId("draws"), (member?.draws ?? []).map((draw, gene) => {
            if (!draw) return null;
            const [value, range, thousandths, lower] = draw;
            const above = lower === null ? "" : `${grouped(lower)} of ${grouped(this.drawn[gene])}`;
            const cells = [genes[gene].name, texts[value], percent(thousandths, 1000), texts[range], above];
            return html("tr", {}, ...cells.map((cell) => html("td", {}, ...wrappable(cell))));
        }));
        for (const { mark } of this.histograms) mark(member);
        for (const [trait, row] of this.shares) row.classList.toggle("picked", Boolean(member?.traits.includes(trait)));
        for (const link of byId("matches").children) link.setAttribute("aria-current", String(link.textContent === member?.index));
    }
}
