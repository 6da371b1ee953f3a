// Times loading, stepping and scrubbing, each up to the end of the browser's layout.

import { browser, open } from "./browser.mjs";

for (const name of ["long", "tank", "village"]) {
    const { page } = await open(name);
    const figures = await page.evaluate(() => {
        const load = performance.now();
        const scrubber = /** @type {HTMLInputElement} */ (document.getElementById("scrubber"));
        /** @type {HTMLInputElement} */ (document.getElementById("follow")).checked = false;
        /** @param {(round: number) => void} action */
        const time = (action) => {
            const times = Array.from({ length: 200 }, (_, round) => {
                const start = performance.now();
                action(round);
                document.body.getBoundingClientRect();
                return performance.now() - start;
            }).sort((a, b) => a - b);
            return `median ${times[100].toFixed(1)} ms, 99th percentile ${times[197].toFixed(1)} ms`;
        };
        const scrub = time((round) => {
            scrubber.value = String(Math.floor((((round * 79) % 200) / 200) * Number(scrubber.max)));
            scrubber.dispatchEvent(new Event("input"));
        });
        const step = time(() => document.getElementById("forward")?.click());
        return `${document.getElementById("position")?.textContent}; load ${load.toFixed(0)} ms; step ${step}; scrub ${scrub}`;
    });
    process.stdout.write(`${name}: ${figures}\n`);
    await page.close();
}
await browser.close();
