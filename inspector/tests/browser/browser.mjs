// Opens the pages in the folder $PAGES with the Chromium at $CHROMIUM, and notes all that they should never do.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

export const folder = process.env.PAGES ?? ".";
export const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, chromiumSandbox: process.getuid?.() !== 0 });

/** Waits until the chart is laid out. @param {Page} page */
export async function drawn(page) {
    await page.waitForFunction(() => document.getElementById("stage")?.getAttribute("aria-busy") === "false");
}

/** @param {string} name @param {() => void} [prepare] Runs in the page before its own scripts. */
export async function open(name, prepare) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, offline: true });
    if (prepare) await page.addInitScript(prepare);
    const address = pathToFileURL(join(folder, `${name}.html`)).href;
    /** @type {string[]} */
    const complaints = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("request", (request) => request.url() !== address && !request.url().startsWith("blob:") && complaints.push(`requested ${request.url()}`));
    await page.goto(address);
    await drawn(page).catch((error) => Promise.reject(new Error([...complaints, error].join("\n"))));
    return { page, complaints };
}
