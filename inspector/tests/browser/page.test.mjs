// Uses the pages as a reader would. `.ci/inspector` writes them and runs this.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { browser, drawn, folder, open } from "./browser.mjs";
import { findFaults } from "./geometry.mjs";

/** @import { Page } from "playwright-core" */

const AWKWARD = "</script><!-- <script> <b>\"it's\"</b> &amp; \\ {code} 見張り حارس";

after(() => browser.close());

/** @param {string} title @param {string} name @param {(page: Page) => Promise<void>} use @param {() => void} [prepare] */
function pageTest(title, name, use, prepare) {
    test(title, async () => {
        const { page, complaints } = await open(name, prepare);
        page.setDefaultTimeout(15_000);
        await use(page);
        assert.deepEqual(complaints, []);
        await page.close();
    });
}

/** @param {Page} page @param {string} selector */
const texts = (page, selector) => page.locator(selector).allTextContents();
/** @param {Page} page @param {string} selector @param {string} name */
const attributes = (page, selector, name) => page.locator(selector).evaluateAll((all, name) => all.map((it) => it.getAttribute(name)), name);
/** @param {Page} page */
const activeStates = async (page) => (await attributes(page, ".box.active", "data-name")).join(" ");
/** @param {Page} page @param {string} text */
const goToEntry = (page, text) => page.locator("#log").evaluate((log, text) => {
    log.dispatchEvent(new KeyboardEvent("keydown", { key: "Home" }));
    const current = () => log.querySelector("[aria-selected=true] :last-child")?.textContent ?? "";
    for (let step = 0; step < 100 && !current().startsWith(text); step++) log.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown" }));
    return current();
}, text);
/** @param {Page} page @param {string} field @param {string} text */
async function enter(page, field, text) {
    await page.fill(field, text);
    await page.keyboard.press("Enter");
    await drawn(page);
}
/** @param {Page} page */
const currentEntry = (page) => page.textContent(".row[aria-selected=true] :last-child");
/** @param {Page} page @param {string} selector */
const boxOf = async (page, selector) => (await page.locator(selector).boundingBox()) ?? assert.fail(`${selector} is not shown`);
/** @param {Page} page @param {string} slot */
async function openSlot(page, slot) {
    await page.click(`[data-slot=${slot}]`);
    await drawn(page);
}

/** Opens every chart, and returns their names. @param {Page} page */
async function checkEveryChart(page) {
    const names = new Set();
    for (const slot of await page.locator("[data-slot]").all()) {
        await slot.dispatchEvent("click");
        for (const label of await texts(page, "#alternative option")) {
            if (names.has(label.split(" ")[0])) continue;
            await page.selectOption("#alternative", { label }, { force: true });
            await drawn(page);
            names.add(await page.getAttribute("[data-chart]", "data-chart"));
            assert.deepEqual({ [label]: await page.locator("#scene").evaluate(findFaults) }, { [label]: [] });
        }
    }
    return names;
}

pageTest("stepping marks states, transitions, refusals and causes", "guard", async (page) => {
    await page.uncheck("#follow");
    await page.selectOption("#filter", "entered");
    await page.locator("#scrubber").focus();
    assert.equal(await activeStates(page), "OnDuty Legs Patrolling North Mouth Тихо");
    for (const legs of ["Patrolling South Mouth Тихо", "Hiding Mouth Тихо", "Hiding Mouth Тихо", "Patrolling Mouth Тихо", "Patrolling South Mouth Тихо"]) {
        await page.keyboard.press(".");
        assert.equal(await activeStates(page), `OnDuty Legs ${legs}`);
    }
    await page.keyboard.press(".");
    assert.equal(await activeStates(page), "Gone");

    await page.selectOption("#filter", "all");
    assert.equal(await goToEntry(page, "guard"), "guard `*courage > 5` refused Patrolling on Alarm => Fighting");
    assert.deepEqual(await attributes(page, ".label.refused", "aria-label"), ["Patrolling: on Alarm [*courage > 5] → Fighting"]);
    await goToEntry(page, "enter Hiding");
    assert.deepEqual(await attributes(page, ".label.taken", "aria-label"), ["Patrolling: on Alarm → Hiding"]);
    assert.deepEqual(await texts(page, "#why h2, #why button"), [
        "Why is it in Hiding?",
        "0:01.000 brainenter Hiding",
        "0:01.000 brainPatrolling on Alarm => Hiding",
        "0:01.000 eyesemit Alarm",
        "0:01.000 eyesOpen on Noise",
        "0:01.000 gameevent Noise",
    ]);
    assert.deepEqual(await attributes(page, ".sends", "data-slot"), ["eyes"]);
    assert.deepEqual(await attributes(page, ".takes", "data-slot"), ["eyes", "brain"]);

    await page.getByRole("button", { name: "[*courage > 5]" }).click();
    const source = readFileSync(new URL("pages.rs", import.meta.url), "utf8").split("\n");
    const place = `inspector/tests/browser/pages.rs:${source.findIndex((line) => line.includes("*courage > 5")) + 1}`;
    assert.deepEqual(await texts(page, "#part :is(code, small)"), ["on Alarm", place, "*courage > 5", place, "Fighting"]);
});

pageTest("text stays text, the replay keeps step, and changes are listed", "guard", async (page) => {
    assert.deepEqual([await page.title(), await page.textContent("h1")], [AWKWARD, AWKWARD]);
    const middle = () => page.evaluate(() => [...(document.querySelector("canvas")?.getContext("2d")?.getImageData(480, 240, 1, 1).data ?? [])]);
    assert.deepEqual(await middle(), [255, 0, 0, 255]);
    await page.keyboard.press("p");
    await page.waitForSelector('.box.active[data-name="Gone"]');
    assert.deepEqual(await middle(), [0, 0, 255, 255]);

    await page.uncheck("#follow");
    assert.equal(await goToEntry(page, "event Say"), `event Say(${JSON.stringify(AWKWARD)})`);
    await page.getByRole("button", { name: "state Тихо" }).click();
    assert.deepEqual(await texts(page, "#part p"), ['</script><b>"見張り"</b>']);
    assert.equal(await page.locator("b").count(), 0);

    await page.selectOption("#alternative", { label: "Jumpy from Sentry" });
    await drawn(page);
    assert.equal(await activeStates(page), "");
    assert.deepEqual(await attributes(page, ".box.added", "data-name"), ["Shaking"]);
    assert.deepEqual(await texts(page, "#changes li"), [
        "addedstate Shaking",
        "addedFighting: on Noise → Shaking",
        "changedHiding: on Calm [*courage > 0] → Resume",
        "addedShaking: after 2s → Hiding",
        "removedstate Dozing",
        "removedHiding: after 1h → Dozing",
        "removedDozing: on Noise → Hiding",
    ]);
    assert.equal((await checkEveryChart(page)).size, 3);

    await page.click("#population-tab");
    const counts = (await attributes(page, '[data-gene="rank"] i', "data-count")).map(Number);
    assert.deepEqual([counts.length, counts[0] + counts[1] + counts[2]], [3, 300]);
    await page.fill("#member", "18446744073709551615");
    const rows = await page.locator("#draws tr").evaluateAll((rows) => rows.map((row) => [...row.children].slice(0, 4).map((cell) => cell.textContent).join(" ")));
    const explained = readFileSync(join(folder, "last-guard.txt"), "utf8").split("\n").slice(2);
    assert.deepEqual(rows.sort(), explained.map((line) => line.trim().replace(/ +/g, " ")).sort());
});

pageTest("a chart alone works by keyboard, in both themes", "jumpy", async (page) => {
    assert.equal(await page.isVisible("#trace"), false);
    assert.deepEqual(await texts(page, "#changes small"), ["added", "added or changed", "added or changed", "added"]);
    for (let presses = 0; presses < 12 && !(await page.locator("#stage:focus-visible").count()); presses++) await page.keyboard.press("Tab");
    for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    assert.deepEqual(await texts(page, "#part h2"), ["OnDuty"]);
    assert.equal(await page.locator(":focus-visible rect").evaluate((it) => getComputedStyle(it).strokeWidth), "2px");

    const view = () => page.getAttribute("#scene", "transform");
    await page.keyboard.press("0");
    const fitted = await view();
    for (const key of ["+", "Shift+ArrowLeft"]) {
        await page.keyboard.press(key);
        assert.notEqual(await view(), fitted);
        await page.keyboard.press("0");
        assert.equal(await view(), fitted);
    }

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await page.emulateMedia({ colorScheme: "dark" });
    assert.equal(await background(), "rgb(20, 23, 28)");
    await page.keyboard.press("t");
    assert.equal(await background(), "rgb(255, 255, 255)");

    await page.evaluate(() => {
        const [root, label] = [document.querySelector(".box rect"), document.querySelector(".label text")];
        document.querySelector(".label:last-child")?.append(label?.cloneNode(true) ?? "");
        document.querySelector(".line")?.setAttribute("points", `0,0 ${root?.getAttribute("width")},${root?.getAttribute("height")}`);
    });
    const faults = (await page.locator("#scene").evaluate(findFaults)).join("\n");
    for (const fault of [/"Jumpy" overlaps "Jumpy"/, /passes through Hiding/, /loose end/]) assert.match(faults, fault, "the check must see a spoilt drawing");
});

pageTest("100,000 entries scrub to the right states, with few rows in the page", "long", async (page) => {
    assert.equal(await page.textContent("#progress"), "0 of 100,000 played, after 20,007 dropped");
    // Each second has four entries and ends in a change of direction. The first 5,000 seconds were dropped.
    for (const second of [30_000, 5128, 5129, 17_001, 5000]) {
        await page.fill("#scrubber", String((second - 5000) * 1000));
        assert.equal(await activeStates(page), `OnDuty Legs Patrolling ${second % 2 ? "South" : "North"} Mouth Тихо`);
        assert.equal(await page.locator(".row[aria-selected=true]").count(), Number(second > 5000));
        assert.ok((await page.locator(".row").count()) < 20);
    }
});

pageTest("no tank chart has overlapping labels or an edge through a state", "tank", async (page) => {
    await page.locator("#scrubber").press("End");
    assert.ok(Number(await page.getAttribute("#replay", "data-frame")) > 100);
    assert.equal((await checkEveryChart(page)).size, 27);
});

pageTest("nor has any villager's", "village", async (page) => {
    assert.equal((await checkEveryChart(page)).size, 12);
});

pageTest("tasks and decisions are drawn and played as they were written", "life", async (page) => {
    await checkEveryChart(page);
    assert.deepEqual(await texts(page, ".label.name"), ["Life", "Living (select)", "Idle", "Sleep (sequence)", "1. Going", "2. Lying", "Cowering"]);
    assert.equal(await goToEntry(page, "select Living chose Sleep"), "select Living chose Sleep (Idle 0.5, Sleep 1)");
    await goToEntry(page, "Going in sequence");
    assert.deepEqual(await texts(page, ".label.taken"), ["then"]);
    await goToEntry(page, "clause");
    assert.equal(await activeStates(page), "Living Sleep Lying");
    assert.deepEqual(await texts(page, ".label.refused"), ["commit for 5s"]);
});

pageTest("the clock tells the time of day, and a time can be typed", "village", async (page) => {
    assert.equal(await page.inputValue("#time"), "04:00:00.000");
    for (const [typed, shown, seconds] of [["16:00", "16:00:00.000", 43_200], ["1:30", "01:30:00.000 +1d", 77_400], ["20:17:05.5", "20:17:05.500", 58_625.5], ["9:00 +3d", "03:11:00.000 +1d", 83_460]]) {
        await enter(page, "#time", String(typed));
        assert.deepEqual([await page.inputValue("#time"), Number(await page.inputValue("#scrubber")) / 1000], [shown, seconds]);
    }
    await enter(page, "#time", "noon");
    assert.equal(await page.locator("#time:invalid").count(), 1);
    assert.equal(await page.inputValue("#scrubber"), "83460000");
});

pageTest("the scrubber never stops in a transition, and steps go by time", "long", async (page) => {
    await enter(page, "#time", "1:23:21");
    assert.deepEqual([await currentEntry(page), await page.inputValue("#scrubber")], ["enter South", "1000"]);
    await page.fill("#scrubber", "1999");
    assert.equal(await currentEntry(page), "enter South");
    await page.locator("#scrubber").press("ArrowRight");
    assert.deepEqual([await currentEntry(page), await page.inputValue("#time")], ["enter North", "1:23:22.000"]);

    for (const [stride, key, time] of [["60", ".", "1:24:22.000"], ["0.1", ".", "1:24:22.100"], ["moment", ",", "1:24:22.000"], ["moment", ",", "1:24:21.000"]]) {
        await page.selectOption("#stride", stride);
        await page.keyboard.press(key);
        assert.equal(await page.inputValue("#time"), time);
    }
});

pageTest("a steady drag moves steadily, and no layer is cut", "tank", async (page) => {
    const slider = await boxOf(page, "#scrubber");
    await page.mouse.move(slider.x + 8, slider.y + slider.height / 2);
    await page.mouse.down();
    let before = -1;
    for (let x = 10; x < slider.width - 8; x += 6) {
        await page.mouse.move(slider.x + x, slider.y + slider.height / 2);
        const now = Number(await page.inputValue("#scrubber"));
        assert.ok(now > before, `${now} after ${before}`);
        before = now;
        assert.deepEqual(await boxOf(page, "#scrubber"), slider);
        assert.deepEqual(await page.locator("#slots :is(button, span)").evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)), []);
    }
    await page.mouse.up();
});

pageTest("labels keep their events and whole names", "tank", async (page) => {
    await openSlot(page, "range_finder");
    assert.match((await texts(page, '.label[aria-label^="LiningUp: when"] text')).join(" "), /<= self\.tolerance\] ↑ReadyToShoot$/);
    await openSlot(page, "explore_planner");
    const lines = await texts(page, '.label[aria-label*="distance(self.place)"] text');
    for (const name of ["position", "distance", "place", "SHORTEST_TRIP"]) assert.ok(lines.some((line) => line.includes(name)), `${name} in ${lines}`);
});

pageTest("a chain of causes passes a `when`, and stays while its links are followed", "village", async (page) => {
    await enter(page, "#search", "routine enter hiding");
    const chain = await texts(page, "#why li");
    assert.deepEqual(chain.slice(5, 8), [
        "20:17:00.000 legsMoving when body.position == self.goal => Still",
        "A change in the game set this off. It was waiting in Moving because of:",
        "20:16:00.000 legsenter Moving",
    ]);
    assert.equal(chain.at(-1), "The chart was started here.");
    await page.click("#why button:has-text('emit Wolf')");
    await drawn(page);
    assert.deepEqual(await texts(page, "#why li"), chain);
    assert.deepEqual(await texts(page, "#chart-name, #why [aria-current=true]"), ["eyes", "20:16:00.000 eyesemit Wolf(700.0)"]);
    await enter(page, "#time", "20:16");
    assert.deepEqual(await texts(page, "#why h2"), ["Why is it in Tracking?"]);
});

pageTest("a long chain of causes goes on when asked", "long", async (page) => {
    await page.fill("#scrubber", "20000");
    assert.equal(await page.locator("#why [data-index]").count(), 40);
    await page.getByRole("button", { name: "Show earlier causes" }).click();
    assert.equal(await page.locator("#why [data-index]").count(), 60);
    assert.equal((await texts(page, "#why li")).at(-1), "What came before is older than the trace.");
});

pageTest("charts open readably and keep their zoom, and panes resize", "village", async (page) => {
    const view = () => page.getAttribute("#scene", "transform");
    assert.match((await view()) ?? "", /scale\(0\.75\)/);
    await enter(page, "#time", "20:20");
    const [stage, hiding] = [await boxOf(page, "#stage"), await boxOf(page, '.box[data-name="Hiding"]')];
    assert.ok(hiding.x > stage.x && hiding.y > stage.y && hiding.x + hiding.width < stage.x + stage.width && hiding.y + hiding.height < stage.y + stage.height);
    assert.ok(stage.width >= 760 && stage.height >= 450);

    await page.keyboard.press("+");
    const zoomed = await view();
    await openSlot(page, "eyes");
    assert.notEqual(await view(), zoomed);
    await openSlot(page, "routine");
    assert.equal(await view(), zoomed);

    const grip = await boxOf(page, "[data-pane=side]");
    await page.mouse.move(grip.x + 3, 300);
    await page.mouse.down();
    await page.mouse.move(grip.x + 103, 300);
    await page.mouse.up();
    await page.locator("[data-pane=layers]").press("ArrowLeft");
    assert.equal((await boxOf(page, "#stage")).width, stage.width + 120);
    await page.keyboard.press("e");
    assert.equal((await boxOf(page, "#stage")).width, 1280);
});

pageTest("layout is done by a worker", "jumpy", async (page) => {
    assert.deepEqual([await page.getAttribute("html", "data-layouts"), await page.locator(".box").count()], ["2", 12]);
}, () => {
    let layouts = 0;
    window.Worker = class extends Worker {
        /** @param {string | URL} url */
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => data.data?.children && (document.documentElement.dataset.layouts = String(++layouts)));
        }
    };
});

pageTest("the page works where workers fail and storage is refused", "jumpy", async (page) => {
    await page.keyboard.press("t");
    assert.deepEqual([await page.locator(".box").count(), await page.getAttribute("html", "style")], [12, "color-scheme: dark;"]);
}, () => {
    window.Worker = class extends Worker {
        postMessage() {
            setTimeout(() => this.dispatchEvent(new Event("error")));
        }
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: () => { throw new Error("refused"); } });
});

pageTest("the log is searched, and a refusal shows its guard", "guard", async (page) => {
    await page.uncheck("#follow");
    await openSlot(page, "eyes");
    await page.keyboard.press("/");
    await page.keyboard.type("Refused courage");
    assert.deepEqual(await texts(page, ".row :last-child"), ["guard `*courage > 5` refused Patrolling on Alarm => Fighting"]);
    await page.click(".row");
    assert.deepEqual(await texts(page, "#part :is(h2, code)"), ["Transition of Patrolling", "on Alarm", "*courage > 5", "Fighting"]);
    await page.fill("#search", "nowhere");
    assert.equal(await page.textContent("#log"), "No entry matches.");
});

pageTest("keys work after a choice of speed, and the log takes a click during playback", "long", async (page) => {
    await page.focus("#speed");
    await page.selectOption("#speed", "0.1");
    await page.keyboard.press("0");
    await page.keyboard.press("p");
    assert.deepEqual([await page.textContent("#play"), await page.inputValue("#speed")], ["Pause", "0.1"]);
    const log = await boxOf(page, "#log");
    await page.mouse.move(log.x + 200, log.y + 50);
    await page.mouse.down();
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await page.mouse.up();
    assert.deepEqual([await page.textContent("#play"), await currentEntry(page)], ["Play", "exit North"]);
});

pageTest("a component with no active state says why, and docs show code as code", "village", async (page) => {
    assert.deepEqual(await texts(page, "#part p, #part p code"), ["The Routine, with a switch for each quirk.", "Routine"]);
    await openSlot(page, "tongue");
    assert.deepEqual(await texts(page, "[data-slot=tongue] .states, #why p"), ["absent", "This NPC has no tongue."]);
    await enter(page, "#search", "eyes exit Scanning");
    assert.deepEqual(await texts(page, "[data-slot=eyes] .states, #why p"), ["between states", "Eyes is between states. Step on to see it enter the next."]);
});

pageTest("a reload keeps the theme, the position and the view", "village", async (page) => {
    await enter(page, "#search", "emit Wolf");
    await page.keyboard.press("Escape");
    await page.keyboard.press("t");
    const before = await texts(page, "#position, #chart-name");
    await page.reload();
    await drawn(page);
    assert.deepEqual(await texts(page, "#position, #chart-name"), before);
    assert.deepEqual([await currentEntry(page), await page.getAttribute("html", "style")], ["emit Wolf(700.0)", "color-scheme: dark;"]);
    await page.click("#population-tab");
    await page.fill("#member", "14");
    await page.reload();
    assert.deepEqual([await page.isVisible("#population"), await page.inputValue("#member")], [true, "14"]);
});

pageTest("shares count what slots hold, and traits list their NPCs", "village", async (page) => {
    await page.click("#population-tab");
    const shares = await texts(page, "#shares li");
    for (const share of ["nerve.Bold56.3%", "trade.Halberd9.0%", "no tongue25.0%", "eyes.Eyes100.0%"]) assert.ok(shares.includes(share), share);

    const total = parseInt((await page.textContent("#configuration-count")) ?? "");
    assert.equal(await page.textContent("#configurations .more"), `Show more (${total - 25} left)`);
    while (await page.isVisible("#configurations .more")) await page.click("#configurations .more");
    assert.equal((await texts(page, "#configurations small")).reduce((sum, text) => sum + parseInt(text), 0), 300);

    for (const trait of ["nerve.Bold", "no ears"]) await page.click(`[data-trait="${trait}"] button`);
    assert.equal(await page.textContent("#match-count"), "19 of 300 with nerve.Bold, no ears");
    assert.deepEqual((await texts(page, "#matches button")).slice(0, 3), ["36", "41", "54"]);
    assert.deepEqual(await texts(page, "#draws tr:has-text('courage') td:is(:nth-child(3), :last-child)"), ["94.2%", "264 of 300"]);
    await page.click("#next-member");
    assert.equal(await page.inputValue("#member"), "41");

    await page.fill("#member", "300");
    assert.equal(await page.locator("#population :is(.picked, [aria-current=true]), #draws tr").count(), 0);
});
