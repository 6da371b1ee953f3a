// What the tests against the running heist share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY, eventually, project } from "./harness.mjs";

/** @import { TestContext } from "node:test" */
/** @import { User } from "./harness.mjs" */

const CHARTS = ["mod", "boss", "guard", "thief", "townie", "walk"];

/** A copy of the heist's charts, which a test may edit. @param {TestContext} context */
export function heistProject(context) {
    const source = (/** @type {string} */ name) => readFileSync(join(REPOSITORY, `examples/heist/src/charts/${name}.rs`), "utf8");
    return project(context, {
        "Cargo.toml": "[workspace]\nresolver = '3'\nmembers = ['examples/heist']\n",
        "examples/heist/Cargo.toml": "[package]\nname = 'heist'\nedition = '2024'\n",
        "examples/heist/src/lib.rs": "pub mod charts;\n",
        ...Object.fromEntries(CHARTS.map((name) => [`examples/heist/src/charts/${name}.rs`, source(name)])),
    });
}

/** @param {User} user @param {string} selector @param {RegExp} pattern */
export function sees(user, selector, pattern) {
    return eventually(async () => {
        const text = (await user.texts(selector)).join("\n");
        assert.match(text, pattern);
        return text;
    });
}

/** Waits for an element with this text, and clicks it. @param {User} user @param {string} selector @param {string} text */
export async function clickText(user, selector, text) {
    await eventually(async () => {
        const index = (await user.texts(selector)).findIndex((each) => each.includes(text));
        assert.notEqual(index, -1, `no ${selector} says ${text}`);
        await (await user.page.$$(selector))[index].click();
    });
}

/** @param {User} user @param {string} selector @param {string} text */
export async function choose(user, selector, text) {
    const value = await eventually(async () => {
        const options = await user.page.$$eval(`${selector} option`, (all) => all.map((option) => [option.textContent, option.getAttribute("value")]));
        return options.find(([own]) => own === text)?.[1] ?? assert.fail(`no ${text} among ${options.join("; ")}`);
    });
    await user.page.select(selector, value);
}

/** Runs the steps of one test. After a failure the rest would only wait in vain. @param {TestContext} context @param {() => Promise<void>} onFailure */
export function stepper(context, onFailure) {
    let hasFailed = false;
    return (/** @type {string} */ name, /** @type {() => Promise<void>} */ work) =>
        context.test(name, { skip: hasFailed }, () => work().catch(async (error) => {
            hasFailed = true;
            await onFailure();
            throw error;
        }));
}
