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

/** @param {string} title @param {string} name @param {(page: Page) => Promise<void>} use */
function pageTest(title, name, use) {
    test(title, async () => {
        const { page, complaints } = await open(name);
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
    const rows = await page.locator("#draws tr").evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent).join(" ")));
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
    assert.equal(await page.getAttribute("#scrubber", "max"), "100000");
    // Each second has four entries and ends in a change of direction. The first 5,000 seconds were dropped.
    for (const second of [30_000, 5128, 5129, 17_001, 5000]) {
        await page.fill("#scrubber", String((second - 5000) * 4));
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
