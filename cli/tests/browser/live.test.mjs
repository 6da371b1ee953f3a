// Live, against the running heist. The steps share one night, and each begins where the last has ended.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { BUILT, eventually, serve, visit } from "./harness.mjs";
import { choose, clickText, heistProject, sees, stepper } from "./heist.mjs";

test("Live", async (context) => {
    const { folder, read, write } = heistProject(context);
    const target = join(folder, "target");
    const addressFile = join(target, "walkon/live.json");
    const open = () => serve(context, folder, [], { CARGO_TARGET_DIR: target });
    const play = (/** @type {string[]} */ ...options) => {
        const game = spawn(join(BUILT, "heist"), ["--live", "--townsfolk", "200", ...options], { env: { ...process.env, WALKON_LIVE: addressFile }, stdio: "ignore" });
        context.after(() => void game.kill());
        return game;
    };
    const { server, address } = await open();
    let user = await visit(context, address);
    const tab = (/** @type {string} */ name) => user.click(`[data-tab=${name}]`);
    const frame = async () => Number((await sees(user, "#live-clock", /^frame/)).split(" ")[1].replace(",", ""));
    const isActive = (/** @type {string} */ state) => eventually(async () => assert.ok((await user.states("active")).includes(state), `${state} is not lit`));
    const clickState = async (/** @type {string} */ state) => {
        const key = await eventually(() => user.page.$eval(`.box[data-name="${state}"]`, (box) => box.getAttribute("data-key")));
        await user.click(`.label[data-key=${key}]`);
    };
    const send = async (/** @type {string} */ event) => {
        await tab("Change");
        await user.fill("#live-event", event);
    };
    const showsSource = async (/** @type {RegExp} */ line) => {
        await sees(user, "dialog[open] mark", line);
        await user.press("Escape");
    };

    const step = stepper(context, () => user.picture("live-failure"));

    await user.click("#live-tab");
    await sees(user, "#panel", /Waiting for a game/);
    await user.picture("live-waiting");

    await step("turns away a game without the secret, or of another version", async () => {
        assert.equal(statSync(addressFile).mode & 0o077, 0);
        const { port, token } = JSON.parse(readFileSync(addressFile, "utf8"));
        assert.ok(!address.includes(token));
        const greetings = [JSON.stringify({ version: 1, token: "guess" }), "GET / HTTP/1.1", JSON.stringify({ version: 2, token, game: "sequel" })];
        for (const greeting of greetings) {
            const socket = connect(port, "127.0.0.1");
            socket.write(`${greeting}\n`);
            assert.deepEqual(await socket.toArray(), []);
        }
        await sees(user, "#panel", /`sequel` has version 2 of the link/);
    });
    let game = play();

    await step("counts a crowd by state, and finds NPCs by variant, trait and state", async () => {
        // An early pause keeps a slow browser from meeting the thief's doings.
        await eventually(async () => assert.ok((await frame()) > 3));
        await user.click("#live-run");
        await sees(user, "#live-status", /paused/);
        await choose(user, "#live-group", "townsfolk");
        await sees(user, "#chart-name", /^Life$/);
        await sees(user, "#live-size", /^200 /);
        await sees(user, ".badge", /^200$/m);
        await sees(user, "#live-found", /^200 found/);
        await user.picture("live-find");
        await choose(user, "#live-variant", "Mayor");
        await sees(user, "#live-found", /^1 found/);
        await choose(user, "#live-variant", "any");
        await user.fill("#live-traits", "sped > 1");
        await sees(user, "#live-mistake", /no trait `sped`.*speed/);
        await user.fill("#live-traits", "bedtime = 23.9");
        await sees(user, "#live-results", /^\d+ Mayor[^\n]*bedtime = 23.9$/);
        await user.fill("#live-traits", "family.surname = Ives");
        await sees(user, "#live-results li:first-child", /family.surname = "Ives"$/);
        await user.fill("#live-traits", "");
        await choose(user, "#live-state", "life.Cowering");
        await sees(user, "#live-found", /^None/);
        await choose(user, "#live-state", "life.Drinking");
        await sees(user, "#live-found", /^\d+ found/);
    });

    await step("watches states, data, timers, scores and claims", async () => {
        await user.click("#live-results button");
        await sees(user, "#live-npc", /^townsfolk \d+$/);
        await isActive("Drinking");
        await sees(user, ".live-status .live-claim", /stool = .*claimed/);
        await sees(user, ".live-status .live-score", /score of Drinking0\.\d+, running/);
        await sees(user, ".live-status .live-timer", /every 2s.*s left/);
        await sees(user, ".live-status .live-datum", /speed = 1\./);
        await user.picture("live-watch");
        await clickText(user, ".live-status button", "on Shout");
        await showsSource(/on Shout => Cowering;/);
    });

    await step("steps by a frame, and to the next transition", async () => {
        const before = await frame();
        await user.click("#live-step");
        await eventually(async () => assert.equal(await frame(), before + 1));
        await user.click("#live-next");
        await eventually(async () => assert.ok((await frame()) > before + 1));
        await sees(user, "#live-status", /paused/);
        await sees(user, "#live-log .live-transition", /./);
    });

    await step("sends an event, and tells why and why not down to the line", async () => {
        await choose(user, "#live-group", "guards");
        await tab("Find");
        await clickText(user, "#live-results strong", "11");
        await sees(user, "#live-npc", /^guards 11$/);
        await user.click("#live-step");
        await send("Shuot");
        await sees(user, "#live-mistake", /unknown variant `Shuot`/);
        await send("<b>x</b>");
        await sees(user, "#live-mistake", /^`<b>x<\/b>` is not an event/);
        await send("Shout([170, -20])");
        await isActive("Investigating");
        await clickState("Approaching.Asking");
        await sees(user, "#live-verdict", /^guards 11 is in Approaching.Asking$/);
        await sees(user, "#live-why li", /enter Approaching.Asking[^]*Calm on Glimpsed[^]*event Shout/);
        await user.picture("live-why");
        await user.click("#live-why button");
        await showsSource(/on Glimpsed\(at\) \| Shout\(at\) => Investigating/);

        await clickText(user, "#live-charts button", "Eyes");
        await sees(user, "#chart-name", /^Eyes$/);
        await clickState("Suspicious");
        await sees(user, "#live-why-not", /guard `cx.sees_thief\(self.range\)` refused/);
        await sees(user, ".label.refused", /sees_thief/);
        await user.picture("live-why-not");
        await user.click("#live-why-not button");
        await showsSource(/state Unaware \{ when cx.sees_thief/);
        await clickText(user, "#live-charts button", "Brain");
    });

    await step("changes data and the tuning, and rewinds", async () => {
        await tab("Change");
        await user.fill("input[name='brain.reel']", "soon");
        await sees(user, "#live-mistake", /`soon` is not a time/);
        await user.fill("input[name='brain.reel']", "500ms");
        await sees(user, "#said", /Set reel to 500ms/);
        await user.picture("live-change");
        await user.fill("#live-tuning", "params.sihgt = 3");
        await user.click("#live-tune-all");
        await sees(user, "#live-mistake", /line 1: .*did you mean `sight`/);
        await user.fill("#live-tuning", "params.sight = 3");
        await user.click("#live-tune-all");
        await sees(user, "#said", /Retuned 12/);
        await tab("Watch");
        await sees(user, "#live-npc-traits", /sight = 3\.0/);
        await sees(user, ".live-status", /range = 3\.0[^]*reel = 500ms/);

        await user.click("#live-moments li:last-child button");
        await isActive("Patrolling");
        await sees(user, ".live-status", /reel = 2s/);
        await clickText(user, "#live-moments button", "before the rewind");
        await isActive("Investigating");
    });

    await step("breaks when the watched NPC takes a transition", async () => {
        await send("Shove(0)");
        await isActive("Reeling");
        await tab("Break");
        await choose(user, "#live-part", "Reeling after self.reel => Back");
        await user.click("#live-break-watched");
        const before = await frame();
        await user.click("#live-run");
        await sees(user, "#live-hit", /^Breakpoint: guards 11 took Reeling after/);
        assert.equal(await frame(), before + 5);
        await tab("Break");
        await user.click("#live-breakpoints button");
    });

    await step("breaks when any NPC enters a state", async () => {
        await choose(user, "#live-group", "boss");
        await sees(user, "#chart-name", /^Boss$/);
        await choose(user, "#live-part", "Slash");
        await user.click("#live-break-any");
        await user.picture("live-break");
        await tab("Find");
        await user.click("#live-results button");
        await sees(user, "#live-npc", /^boss 0$/);
        await send("Clang");
        await isActive("Awake");
        await choose(user, "#live-group", "guards");
        await tab("Find");
        await clickText(user, "#live-results strong", "3");
        await sees(user, "#live-npc", /^guards 3$/);
        await user.click("#live-run");
        await sees(user, "#live-hit", /^Breakpoint: boss 0 entered Slash by Recovering after/);
        await isActive("Slash");
        await user.click("#theme");
        await user.picture("live-hit");
    });

    await step("finds a restarted game, with the same NPC and breakpoints", async () => {
        game.kill();
        await sees(user, "#panel", /Waiting for a game/);
        game = play();
        await sees(user, "#live-npc", /^boss 0$/);
        await isActive("Dozing");
        await send("Clang");
        await sees(user, "#live-hit", /entered Slash/);
    });

    await step("says when the chart has been edited since the build", async () => {
        const file = "examples/heist/src/charts/boss.rs";
        const source = read(file);
        write(file, source.replace("state Dozing {", "state Yawning { always => Dozing; }\nstate Dozing {"));
        await sees(user, "#panel", /running an earlier form of this chart/);
        await sees(user, "#reloads", /heist cannot reload charts.*turn on the feature hot/);
        await eventually(async () => assert.ok((await user.states()).includes("Yawning")));
        await isActive("Slash");
        write(file, source);
    });

    await step("is found by the game after a restart of its own, and the game has played on", async () => {
        const pausedAt = await frame();
        server.kill();
        await once(server, "exit");
        await sees(user, "#panel", /does not answer/);
        const { address } = await open();
        user = await visit(context, `${address}&mode=live`);
        await sees(user, "#live-status", /playing/);
        await eventually(async () => assert.ok((await frame()) > pausedAt));

        const second = await visit(context, `${address}&mode=live`);
        await sees(second, "#live-status", /playing/);
        await user.page.bringToFront();
        await user.click("#live-take");
        await sees(user, "#live-status", /playing/);
    });

    await step("watches the NPC that the game picks", async () => {
        game.kill();
        await sees(user, "#panel", /Waiting for a game/);
        game = play("--pick", "7");
        await sees(user, "#live-npc", /^guards 7$/);
        await isActive("Patrolling");
    });
});
