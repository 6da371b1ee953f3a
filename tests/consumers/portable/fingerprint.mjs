// Prints what the native `fingerprint` prints, from the WebAssembly file given as the argument.
import { log } from "node:console";
import { readFileSync } from "node:fs";
import { argv } from "node:process";

/* global WebAssembly */
const { instance } = await WebAssembly.instantiate(readFileSync(argv[2]));

for (const name of ["spawn", "run", "steer", "decide"]) {
  const hash = /** @type {(seed: bigint) => bigint} */ (instance.exports[name]);
  log(`${name} ${BigInt.asUintN(64, hash(2026n))}`);
}
