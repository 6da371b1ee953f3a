import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, project, serve, visit } from "./harness.mjs";

/** @import { TestContext } from "node:test" */

const SOURCE = `pub struct Cx { pub fear: f32 }
impl Cx {
    /// Whether the thief is in sight.
    pub fn sees(&self, range: f32) -> bool { true }
    pub fn shout(&mut self) {}
}
const FIRST: SentryStateId = SentryStateId::Calm;

statechart! {
    chart Sentry {
        context cx: Cx;
        events Event { Noise }

        // Most of the time.
        state Calm { on Noise => Alert; }
        state Alert {
            after 5s => Calm;
            state Looking { after 1s => Turning; }
            state Turning { after 1s => Looking; }
        }
    }

    chart Jumpy from Sentry {
        add to Calm { after 9s => Alert; }
    }
}

variants! {
    npc Watchman {
        params { nerve: f32 in 0.0..=1.0; }
        components { brain: Sentry; }
        variant Old {}
    }
}
`;

/** @param {TestContext} t */
async function begin(t, source = SOURCE) {
    const game = project(t, { "src/lib.rs": source });
    const user = await visit(t, (await serve(t, game.folder)).address);
    /** Waits until the source is the first one with these replacements. @param {[string, string][]} changes */
    const reads = (...changes) => eventually(() => assert.equal(game.read(), changes.reduce((text, [old, now]) => text.replaceAll(old, now), source)));
    return { game, user, reads };
}

/** @param {string} state */
const nameOf = (state) => `.label.name[aria-label="state ${state}"]`;
/** @param {string} start */
const labelOf = (start) => `.label[aria-label^="${start}"]`;

test("states and transitions are drawn with the mouse", async (t) => {
    const { user, reads } = await begin(t);
    await user.click(".box@Sentry", 2, [-9, -9]);
    await user.enter("Asleep");
    /** @type {[string, string]} */
    const added = ["        }\n    }\n\n    chart Jumpy", "        }\n        state Asleep {}\n    }\n\n    chart Jumpy"];
    await reads(added);
    await eventually(async () => assert.match((await user.texts("#footer")).join(), /Asleep/));
    assert.deepEqual([...(await user.states("faulty")), ...(await user.states("doubtful"))], ["Asleep"]);

    await user.click(nameOf("Calm"));
    await user.drag(".handle", nameOf("Asleep"));
    await reads(added, ["=> Alert; }\n        state Alert", "=> Alert; after 1s => Asleep; }\n        state Alert"]);
    await user.drag(".handle", nameOf("Turning"));
    await reads(added, ["=> Alert; }\n        state Alert", "=> Alert; after 1s => Turning; }\n        state Alert"]);
    await user.click("@Earlier");
    await reads(added, ["Calm { on Noise", "Calm { after 1s => Turning; on Noise"]);
    await user.click("@Delete");
    await reads(added);

    await user.drag(nameOf("Asleep"), nameOf("Alert"));
    await reads(["=> Looking; }\n", "=> Looking; }\n            state Asleep {}\n"]);
    await user.click("@Duplicate");
    await user.page.select("[name=kind]", "final");
    await reads(["=> Looking; }\n", "=> Looking; }\n            state Asleep {}\n            final Asleep2 {}\n"]);
    for (let count = 0; count < 8; count++) await user.click("#undo");
    await reads();
    await user.click("#redo");
    await reads(added);
});

test("a click on what an unfinished edit is moving changes nothing", async (t) => {
    const { user, reads } = await begin(t);
    await user.click(nameOf("Alert"));
    await user.page.$$eval("[data-name=Earlier], [data-name=Delete]", (buttons) => buttons.forEach((each) => /** @type {HTMLElement} */ (each).click()));
    await user.settle();
    assert.deepEqual([await user.states(), await user.states("picked")], [["Sentry", "Alert", "Looking", "Turning", "Calm"], ["Alert"]]);
    await user.click("#undo");
    await reads();
});

test("and with the keyboard", async (t) => {
    const { game, user, reads } = await begin(t);
    await user.settle();
    await user.page.focus("#stage");
    await user.press("ArrowRight", "ArrowRight", "Enter", "F2");
    await user.page.keyboard.type("Idle");
    await user.press("Tab", " ", "Tab", "Enter");
    /** @type {[string, string][]} */
    const renamed = [["state Calm", "#[was(Calm)] state Idle"], ["=> Calm", "=> Idle"], ["to Calm", "to Idle"]];
    await reads(...renamed);
    assert.match((await user.texts("#said"))[0], /^This is left for you to change:src.lib.rs:7/);
    await user.press("Control+z");
    await reads();

    await user.press("t", "ArrowDown", "ArrowDown", "Enter");
    await eventually(async () => assert.equal(await user.page.evaluate(() => document.activeElement?.getAttribute("data-name")), "trigger"));
    await user.enter("every 2s");
    await user.press("Escape", "Alt+ArrowUp");
    await reads(["Calm { on Noise", "Calm { every 2s => Looking; on Noise"]);
    await user.press("Delete", "s");
    await user.enter("Dozing");
    await user.press("d", "i");
    assert.match(game.read(), /state Calm {\n +on Noise => Alert;\n +initial Dozing2;\n +state Dozing {}\n +state Dozing2 {}\n +}/);
    await user.press("Escape", "m", "ArrowDown", "Enter");
    assert.match(game.read(), /=> Looking; }\n +\/\/ Most of the time.\n +state Calm {/);
    await user.press("a");
    await user.enter("cooldown 3s");
    assert.match(game.read(), /initial Dozing2;\n +cooldown 3s;\n/);
    for (let count = 0; count < 9; count++) await user.press("Control+z");
    await reads();
});

test("a new transition can end a task", async (t) => {
    const { user, reads } = await begin(t);
    await user.click(nameOf("Turning"));
    await user.press("t", "End", "Enter");
    await reads(["=> Looking; }", "=> Looking; after 1s => fail; }"]);
});

test("a guard and an action are picked from the context, and a refused text stays", async (t) => {
    const { user, reads } = await begin(t);
    await user.click(labelOf("Calm: on Noise"));
    await user.click("@guard");
    await user.page.keyboard.type("cx.");
    assert.deepEqual(await user.texts(".suggestions:not([hidden]) li"), ["cx.fearf32", "cx.sees(range)bool · Whether the thief is in sight."]);
    await user.picture("suggestions");
    await user.press("ArrowUp", "Enter");
    await user.enter("4.0");
    await user.click("@action");
    await user.page.keyboard.type("sho");
    await user.click(".suggestions:not([hidden]) li");
    await user.enter("; (");
    await eventually(async () => assert.match((await user.texts("#panel")).join(), /a bracket, quote or comment is not closed/));
    await user.press("Backspace", "Enter");
    await reads(["on Noise => Alert;", "on Noise if cx.sees(4.0) => Alert { cx.shout(); }"]);
});

test("typing outlasts a redraw, and never passes to another item", async (t) => {
    const { game, user, reads } = await begin(t);
    await user.click(labelOf("Alert: after 5s"));
    await user.click("@trigger");
    await user.press("Control+a");
    await user.page.keyboard.type("after 6s");
    await user.page.keyboard.press("Tab");
    await user.page.keyboard.type("cx.fear > 0.25 && true\n", { delay: 40 });
    await reads(["after 5s", "after 6s if cx.fear > 0.25 && true"]);

    await user.press("End");
    await user.page.keyboard.type(" && a");
    game.write("src/lib.rs", game.read().replace("after 6s", "on Noise => Looking;\n            after 6s"));
    await eventually(async () => assert.equal((await user.texts(".label[aria-label^='Alert: ']")).length, 2));
    await user.enter("b");
    await reads(["after 5s", "on Noise => Looking;\n            after 6s if cx.fear > 0.25 && true && ab"]);

    await user.press("Control+a");
    await user.page.keyboard.type("mine");
    game.write("src/lib.rs", SOURCE);
    await eventually(async () => assert.deepEqual(await user.texts("dialog[open] textarea"), ["mine"]));
    await user.enter("d");
    await reads();
});

test("a chart is made, and a sub-chart is extracted and marked", async (t) => {
    const { game, user } = await begin(t);
    await user.click(nameOf("Alert"));
    await user.press("x");
    await user.enter("Search");
    await eventually(async () => assert.deepEqual([await user.states(), await user.texts("[data-name=open]")], [["Sentry", "Calm", "Alert"], ["Open Search"]]));
    await user.click("#unfold");
    await eventually(async () => assert.deepEqual(await user.states("foreign"), ["Alert.Looking", "Alert.Turning"]));
    await user.click(nameOf("Alert.Turning"));
    assert.match((await user.texts("#panel p"))[0], /^This is written in Search, at src.lib.rs:25/);
    await user.picture("foreign");
    await user.click("@visit");
    await eventually(async () => assert.deepEqual([await user.texts("#chart-name"), await user.states("picked")], [["Search"], ["Turning"]]));

    await user.click("@game::Jumpy");
    await eventually(async () => assert.equal((await user.states("foreign")).length, 4));
    await user.click(nameOf("Alert"));
    await user.drag(".handle", nameOf("Calm"));
    await eventually(() => assert.match(game.read(), /=> Alert; }\n +add to Alert { after 1s => Calm; }\n/));

    await user.click("#create");
    await user.enter("Dog");
    await eventually(async () => assert.deepEqual(await user.states(), ["Dog", "Idle"]));
    assert.ok(game.read().endsWith("}\n\nwalkon::statechart! {\n    pub chart Dog {\n        state Idle {}\n    }\n}\n"));
});

test("a change in a text editor shows, errors are on their part, and text stays text", async (t) => {
    const { game, user } = await begin(t);
    const markup = "<img src=x onerror=alert(1)>";
    game.write("src/lib.rs", SOURCE.replace("after 5s => Calm", `after 5s if say("${markup}") => Clam`));
    await eventually(async () => assert.match((await user.texts("#footer"))[0], /no state called `Clam`; did you mean `Calm`\?/));
    await user.click("@problem 0");
    assert.match((await user.texts("#panel p.error"))[0], /Clam/);
    await eventually(async () => assert.notDeepEqual(await user.texts(".label.faulty"), []));
    await user.click("#panel .link[title]");
    await eventually(async () => assert.ok((await user.texts(".excerpt mark"))[0].includes(markup)));
    assert.deepEqual(await user.texts("img"), []);
    await user.press("Escape");
    await user.picture("error");

    game.write("src/lib.rs", `${SOURCE}fn half(`);
    await eventually(async () => assert.match((await user.texts("#problem:not([hidden])"))[0], /is not closed/));
    game.write("src/lib.rs", SOURCE.replaceAll("Turning", "Spinning"));
    await eventually(async () => assert.deepEqual([await user.states(), await user.texts("#problem:not([hidden])")], [["Sentry", "Calm", "Alert", "Looking", "Spinning"], []]));
});

test("an NPC's ranges, odds, variants and tuning are edited", async (t) => {
    const { game, user, reads } = await begin(t);
    await user.click("@game::Watchman");
    await user.click("#board @item 0,0");
    await user.fill("@range", "0.5..=1.0");
    await user.fill("@distribution", "triangular(0.9)");
    await user.click("#board @item 1,0");
    await user.fill("@condition", "chance(0.9)");
    await user.click("#board @item 2");
    await user.fill("@attributes", "#[weight(3)]");
    await user.fill("#panel @add", "set nerve = 0.1;");
    await reads(["0.0..=1.0", "0.5..=1.0 ~ triangular(0.9)"], ["brain: Sentry", "brain: Sentry if chance(0.9)"], ["variant Old {}", "#[weight(3)] variant Old { set nerve = 0.1; }"]);

    await user.fill("#board @ add", "params.nerve = 0.7");
    await user.fill("#board @watchman.tuning.toml params.nerve", "{ max = 0.8 }");
    assert.equal(game.read("watchman.tuning.toml"), "version = 1\n\n[params]\nnerve = { max = 0.8 }\n");
    await user.picture("npc");
    await user.click("@open Sentry");
    await eventually(async () => assert.deepEqual(await user.texts("#chart-name"), ["Sentry"]));
});

test("a chart is stored in the library, found in three ways, and inserted", async (t) => {
    const { game, user } = await begin(t, `statechart! {
    chart Flee { state Run { after 1s => Hide; } state Hide {} }
    chart Feed { state Graze { when full() => Chew; } state Chew {} }
    chart Hare { state Run { after 3s => Hide; } state Hide {} }
}
`);
    for (const [chart, description, descriptors] of [["Flee", "runs from wolves", "speed = 5"], ["Feed", "eats grass", "speed = 1"]]) {
        await user.click(`@game::${chart}`);
        await eventually(async () => assert.deepEqual(await user.texts("#chart-name"), [chart]));
        await user.click("#library");
        await user.click("[name=description]");
        await user.page.keyboard.type(description);
        await user.fill("[name=traits]", descriptors);
    }
    await user.click("@game::Hare");
    await eventually(async () => assert.deepEqual(await user.texts("#chart-name"), ["Hare"]));
    await user.click("#library");
    /** @param {string[]} names */
    const finds = (...names) => eventually(async () => assert.deepEqual(await user.texts(".hits b"), names));
    await finds("Flee", "Feed");
    await user.fill("[name=text]", "eating");
    await finds("Feed");
    await user.fill("[name=text]", "");
    await user.fill("[name=descriptors]", "speed = 2");
    await finds("Feed", "Flee");
    await user.click("[name=structure]");
    await user.fill("[name=descriptors]", "");
    await finds("Flee", "Feed");
    await user.picture("library");
    await user.click("@insert Flee");
    await eventually(() => assert.match(game.read(), /state Hide {}\n +state Flee = crate::Flee;\n/));
});

test("a chart of 200 states is drawn and edited", async (t) => {
    const groups = Array.from({ length: 20 }, (_, group) => {
        const states = Array.from({ length: 9 }, (_, index) => `state S${group}x${index} { after 1s => S${group}x${(index + 1) % 9}; }`);
        return `state G${group} { after 9s => G${(group + 1) % 20};\n${states.join("\n")} }`;
    });
    const { user, reads } = await begin(t, `statechart! { chart Big {\n${groups.join("\n")} } }`);
    await eventually(async () => assert.equal((await user.states()).length, 201));
    await user.click("#fit");
    await user.click("#panel @item 7");
    await user.fill("@name", "Seventh");
    await reads(["G7", "Seventh"]);
    await eventually(async () => assert.deepEqual(await user.states("picked"), ["Seventh"]));
    const isAllInSight = await user.page.$eval(".box[data-name=Big]", (box) => {
        const [chart, stage] = [box, box.closest("#stage")].map((each) => each?.getBoundingClientRect());
        return Boolean(chart && stage && chart.width <= stage.width && chart.height <= stage.height);
    });
    assert.ok(isAllInSight, "the edit has undone Fit");
    await user.picture("large");
});

test("a simulation fires events, passes time, takes guards and scores, and goes back", async (t) => {
    const { user } = await begin(t, `statechart! { chart Cat {
    events Event { Noise, Bell }
    state Asleep { on Noise if cx.is_light() => Awake; }
    select Awake {
        on Bell => reconsider;
        after 5s => Asleep;
        state Eat { score cx.hunger; }
        state Play { score 0.5; }
    }
} }`);
    /** @param {string[]} names */
    const isIn = (...names) => eventually(async () => assert.deepEqual(await user.states("active"), names));
    /** @param {number} count */
    const hasSteps = (count) => eventually(async () => assert.equal((await user.texts(".steps li")).length, count));
    await user.press("2");
    await isIn("Asleep");
    assert.deepEqual(await user.texts(".events .possible"), ["Noise"]);
    await user.click("@cx.is_light()");
    await hasSteps(2);
    await user.click("@fire Noise");
    await hasSteps(3);
    await user.click("@cx.is_light()");
    await hasSteps(4);
    await user.click(labelOf("Asleep: on Noise"));
    await isIn("Awake", "Eat");
    await user.fill("@cx.hunger", "0.2");
    await hasSteps(6);
    await user.click("@fire Bell");
    await isIn("Awake", "Play");
    await user.fill("@time", "2s");
    await hasSteps(8);
    await user.picture("simulate");
    await user.click("@wait");
    await isIn("Asleep");
    assert.deepEqual(await user.texts(".steps li"), [
        "0sstartenter Asleep",
        "0scx.is_light() = falsenothing happens",
        "0sNoisenothing happens",
        "0scx.is_light() = truenothing happens",
        "0sNoiseexit Asleep · Asleep: on Noise if cx.is_light() · enter Awake · enter Eat",
        "0scx.hunger = 0.2nothing happens",
        "0sBellAwake: on Bell · exit Eat · enter Play",
        "2spass 2snothing happens",
        "5swaitexit Play · exit Awake · Awake: after 5s · enter Asleep",
    ]);
    await user.click("@step 4");
    await isIn("Awake", "Eat");
    await user.click("@pass");
    await hasSteps(6);
});
