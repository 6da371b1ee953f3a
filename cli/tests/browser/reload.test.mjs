// Changes the running heist. The steps share one night, and each begins where the last has ended.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { BUILT, eventually, isFirefox, serve, visit } from "./harness.mjs";
import { choose, clickText, heistProject, sees, stepper } from "./heist.mjs";

const FILE = "examples/heist/src/charts/townie.rs";

// Nothing here depends on the browser, and one run is enough.
test("Reloading", { skip: isFirefox }, async (context) => {
    const { folder, read, write } = heistProject(context);
    const target = join(folder, "target");
    const { server, address } = await serve(context, folder, [], { CARGO_TARGET_DIR: target });
    let terminal = "";
    server.stdout.on("data", (text) => (terminal += text));
    const game = spawn(join(BUILT, "heist-hot"), ["--live", "--townsfolk", "200"], { env: { ...process.env, WALKON_LIVE: join(target, "walkon/live.json") }, stdio: "ignore" });
    context.after(() => void game.kill());
    const user = await visit(context, address);
    const step = stepper(context, () => user.picture("reload-failure"));

    const nameOf = (/** @type {string} */ state) => `.label.name[aria-label="state ${state}"]`;
    const save = (/** @type {string} */ old, /** @type {string} */ now) => {
        assert.ok(read(FILE).includes(old), `the source has no ${old}`);
        write(FILE, read(FILE).replace(old, now));
    };
    const holds = (/** @type {string} */ state, /** @type {RegExp} */ count) => eventually(async () => {
        const key = await user.page.$eval(`.box[data-name="${state}"]`, (box) => box.getAttribute("data-key"));
        assert.match((await user.texts(`[data-badge=${key}]`)).join(), count);
    });
    const frame = async () => Number((await sees(user, "#live-clock", /^frame/)).split(" ")[1].replace(",", ""));
    const playsOn = async () => {
        const before = await frame();
        await eventually(async () => assert.ok((await frame()) > before + 2));
    };

    await user.click("#live-tab");
    await choose(user, "#live-group", "townsfolk");
    await holds("Living", /^200$/);
    assert.deepEqual(await user.texts("#reloads"), [""]);

    await step("a new state with a transition to it is reached", async () => {
        await user.click("#edit-tab");
        await user.click("#fit");
        await user.click(".box@Life", 2, [-9, -9]);
        await user.enter("Dancing");
        await user.click("#fit");
        await user.click(nameOf("Living"));
        await user.drag(".handle", nameOf("Dancing"));
        await eventually(() => assert.match(read(FILE), /after 1s => Dancing;/));
        await sees(user, "#reloads", /Reloaded Life: 200 machines carried over/);
        await user.picture("reload-edit");
        await user.click("#live-tab");
        // Those who sit at the tavern are committed to it for a while.
        await holds("Dancing", /^(1\d\d|200)$/);
        assert.deepEqual(await user.texts("[data-id=stale]"), []);
        await user.click("#live-find");
        await clickText(user, "#live-results button", "Dancing");
        await eventually(async () => assert.ok((await user.states("active")).includes("Dancing")));
        await user.picture("reload-live");
    });

    await step("removing an active state shows the repair", async () => {
        await user.click("#edit-tab");
        await user.click("#fit");
        await user.click(nameOf("Dancing"));
        await user.click("@Delete");
        await sees(user, "#reloads", /Repaired in \d+: .*Dancing/);
        await eventually(() => assert.match(terminal, /^Reloaded `Life`: 200 machines carried over. Repaired in \d+: .*Dancing/m));
        await user.click("#live-tab");
        await holds("Living", /^200$/);
        await user.picture("reload-repair");
    });

    await step("a rewind to the state that is gone is repaired too", async () => {
        await clickText(user, "#live-moments button", "Dancing");
        await sees(user, "#said", /Rewound/);
        await eventually(async () => assert.ok((await user.states("active")).includes("Living")));
    });

    await step("new Rust needs a rebuild, at its place, and the game goes on", async () => {
        save("on Shout => Cowering;", `on Shout if "<b>".len() > 2 => Cowering;`);
        const line = read(FILE).split("\n").findIndex((text) => text.includes("<b>")) + 1;
        await sees(user, "#reloads", new RegExp(`Life needs a rebuild.*<b>.*townie.rs:${line}`));
        await sees(user, ".label.faulty", /Shout/);
        await playsOn();
        await user.picture("reload-rebuild-live");
        await user.click("#edit-tab");
        await sees(user, "#footer", /needs a rebuild/);
        await sees(user, ".label.faulty", /Shout/);
        await user.picture("reload-rebuild-edit");
        await user.click("#live-tab");
    });

    await step("a chart with an error is held back", async () => {
        save(`on Shout if "<b>".len() > 2 => Cowering;`, "on Shout => Hiding;");
        await sees(user, "#reloads", /Life has an error, so the game keeps the last good chart.*Hiding/);
        await playsOn();
        await user.picture("reload-error");
        save("=> Hiding;", "=> Cowering;");
        await sees(user, "#reloads", /Life is again as the game has it/);
    });

    await step("new numbers reach the running NPCs when they are retuned", async () => {
        save("in 1.0..=1.8", "in 7.0..=7.5");
        await sees(user, "#reloads", /Reloaded Townie: new spawns have the new numbers/);
        await user.picture("reload-numbers");
        await user.click("@retune");
        await sees(user, "#reloads", /Retuned 200 of the townsfolk/);
        await user.click("[data-tab=Watch]");
        await sees(user, "#live-npc-traits", /speed\D*7\./);
    });
});
