/** @import { Shell } from "./shell.mjs" */

export class Live {
    /** @param {Shell} shell */
    constructor(shell) {
        this.shell = shell;
    }

    enter() {}
    leave() {}
    pick() {}
}
