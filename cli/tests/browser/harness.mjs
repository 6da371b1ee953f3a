// Starts the real server and a browser. `.ci/workbench` says which, through the environment.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import puppeteer from "puppeteer-core";

/** @import { TestContext } from "node:test" */
/** @import { KeyInput, Page } from "puppeteer-core" */

/** The checkout, the folder of its built programs, and where to keep pictures, if anywhere. */
export const { REPOSITORY = "", BUILT = "", PICTURES = "" } = process.env;
const { BROWSER = "" } = process.env;
export const isFirefox = BROWSER.includes("firefox");

const browser = await puppeteer.launch({ browser: isFirefox ? "firefox" : "chrome", executablePath: BROWSER, args: isFirefox ? [] : ["--no-sandbox"] });
after(() => browser.close());

/** Runs `check` until it passes. @template T @param {() => T | Promise<T>} check @returns {Promise<T>} */
export async function eventually(check) {
    for (let tries = 600; ; tries--) {
        try {
            return await check();
        } catch (error) {
            if (!tries) throw error;
            await new Promise((resolve) => setTimeout(resolve, 50));
        }
    }
}

/** A package called `game`, which goes when the test ends. @param {TestContext} test @param {Record<string, string>} files */
export function project(test, files) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "workbench-")));
    test.after(() => rmSync(folder, { recursive: true }));
    /** @param {string} path @param {string} text */
    const write = (path, text) => {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text);
    };
    Object.entries({ "Cargo.toml": "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n", ...files }).forEach(([path, text]) => write(path, text));
    return { folder, write, read: (path = "src/lib.rs") => readFileSync(join(folder, path), "utf8") };
}

/** Runs `cargo walkon open` in `folder` until the test ends. @param {TestContext} test @param {string} folder @param {string[]} options @param {Record<string, string>} environment */
export async function serve(test, folder, options = [], environment = {}) {
    const server = spawn(join(BUILT, "cargo-walkon"), ["open", "--no-browser", ...options], { cwd: folder, env: { ...process.env, ...environment }, stdio: ["ignore", "pipe", "inherit"] });
    test.after(() => void server.kill());
    const [output] = await once(server.stdout, "data");
    return { server, address: String(output).match(/http\S+/)?.[0] ?? "" };
}

/** Opens the page. The test fails if that throws anything. @param {TestContext} test @param {string} address */
export async function visit(test, address) {
    const page = await browser.newPage();
    /** @type {unknown[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    test.after(async () => {
        await page.close();
        assert.deepEqual(errors, []);
    });
    await page.setViewport({ width: 1280, height: 720 });
    await page.goto(address);
    await page.waitForSelector("[id$=-tab][aria-current=true]");
    return new User(page);
}

/** Works the page with the mouse and the keyboard alone. */
export class User {
    /** @param {Page} page */
    constructor(page) {
        this.page = page;
    }

    /** Waits until no edit and no layout is under way. */
    settle() {
        return eventually(async () => assert.equal(await this.page.$eval("body", (body) => body.matches("[aria-busy], :has(#stage[aria-busy=true]:not([hidden]))")), false));
    }

    /** The text of each element that matches. @param {string} selector */
    texts(selector) {
        return this.page.$$eval(selector, (all) => all.map((element) => element.textContent ?? ""));
    }

    /** The names of the drawn states that have a class. */
    states(mark = "box") {
        return this.page.$$eval(`.box.${mark}`, (all) => all.map((element) => element.getAttribute("data-name")));
    }

    /** A point on an element, once that is there. A word after `@` is a `data-name`. @param {string} selector @param {[number, number]} [fromCorner] */
    async pointOf(selector, fromCorner) {
        await this.settle();
        const { x, y, width, height } = await eventually(() => this.page.$eval(selector.replace(/@(.*)/, (_, name) => `[data-name=${JSON.stringify(name)}]`), (element) => {
            if (element instanceof HTMLElement) element.scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = element.getBoundingClientRect();
            if (!width) throw new Error("it is hidden");
            return { x, y, width, height };
        }));
        return fromCorner ? { x: x + width + fromCorner[0], y: y + height + fromCorner[1] } : { x: x + width / 2, y: y + height / 2 };
    }

    /** @param {string} selector @param {[number, number]} [fromCorner] */
    async click(selector, count = 1, fromCorner = undefined) {
        const { x, y } = await this.pointOf(selector, fromCorner);
        await this.page.mouse.click(x, y, { count });
        await this.settle();
    }

    /** @param {string} from @param {string} to */
    async drag(from, to) {
        const [start, end] = [await this.pointOf(from), await this.pointOf(to)];
        await this.page.mouse.move(start.x, start.y);
        await this.page.mouse.down();
        await this.page.mouse.move(end.x, end.y, { steps: 3 });
        await this.page.mouse.up();
        await this.settle();
    }

    /** @param {string[]} chords Such as `Control+z`. */
    async press(...chords) {
        for (const chord of chords) {
            const keys = /** @type {KeyInput[]} */ (chord.split("+"));
            for (const key of keys) await this.page.keyboard.down(key);
            for (const key of keys.reverse()) await this.page.keyboard.up(key);
            await this.settle();
        }
    }

    /** Types over what is selected, and presses Enter. @param {string} text */
    async enter(text) {
        await this.page.keyboard.type(text);
        await this.press("Enter");
    }

    /** Replaces the text of a box. @param {string} selector @param {string} text */
    async fill(selector, text) {
        await this.click(selector);
        await this.press("Control+a", "Backspace");
        await this.enter(text);
    }

    /** @param {string} name */
    async picture(name) {
        await this.settle();
        if (PICTURES) await this.page.screenshot({ path: `${PICTURES}/${name}.png` });
    }
}
