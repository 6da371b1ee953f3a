// The game loop in TypeScript, over WebAssembly. Usage: WASM SEED SAVE_TO LOAD_FROM

import { readFileSync, writeFileSync } from "node:fs";

import { EventKind, GuardCrowd, GuardState, GuardVariant, Library, row } from "./guards.js";

const [wasm, seed, saveTo, loadFrom] = process.argv.slice(2);
const library = await Library.load(readFileSync(wasm));
let crowd = new GuardCrowd(library);
const senses = crowd.senses(6);

function play(first: number, end: number): void {
  for (let frame = first; frame < end; frame++) {
    for (let index = 0; index < senses.length; index++) {
      const distance = Math.abs(3 * frame - 60 - 8 * index);
      senses.set(index, { thief: { x: frame, y: -index }, distance, isDark: frame >= 30 });
    }
    for (const { id, event } of crowd.tick(0.25, senses)) {
      if (event.kind === EventKind.Shoot) {
        console.log(`${frame}: ${row(id)} shoots ${event.weapon} at ${event.at.x},${event.at.y}`);
      } else if (event.kind === EventKind.GaveUp) {
        console.log(`${frame}: ${row(id)} gives up`);
      }
    }
  }
}

crowd.tune("params.sight = { min = 15 }");
const ids = Array.from({ length: senses.length }, (_, index) => crowd.spawn(BigInt(seed), index));
for (const id of ids) {
  const { variant, sight, patience } = crowd.params(id);
  const rank = variant === GuardVariant.Veteran ? "veteran" : "recruit";
  console.log(`${row(id)} is a ${rank} who sees ${sight} m and searches ${Math.floor(patience * 1000)} ms`);
  senses.set(row(id), { ...senses.get(row(id)), distance: 99 });
}
crowd.setPace(ids[5], 1);
crowd.dispatch(ids[0], { kind: EventKind.Noise, value: 9 }, senses);
play(0, 20);

writeFileSync(saveTo, crowd.save());
crowd.dispose();
crowd = new GuardCrowd(library);
crowd.load(readFileSync(loadFrom));
crowd.remove(ids[1], senses);
crowd.broadcast({ kind: EventKind.Noise, value: 5 }, senses);
play(20, 40);
for (const id of crowd.members()) {
  console.log(`${row(id)} is ${crowd.isIn(id, GuardState.BrainCalm) ? "calm" : "alert"}`);
}
crowd.dispose();
