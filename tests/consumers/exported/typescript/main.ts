import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { type Event, EventKind, GuestCrowd, Library, RockCrowd, RockState, Status, Status_, TrapCrowd } from "./consumer_exported.js";

const fails = (status: Status, message: RegExp, call: () => unknown): void => assert.throws(call, { name: "WalkonError", status, message });

const library = await Library.load(readFileSync(process.argv[2]));
const crowd = new TrapCrowd(library);
const [id, gone, senses] = [crowd.spawn(1, 0), crowd.spawn(1, 1), crowd.senses()];
for (const row of [0, 1]) senses.set(row, { class: false, from: Status_.None, senses: 0n });
crowd.remove(gone, senses);
const pair = { value0: -3, value1: 0.5 };
const event: Event = { kind: EventKind.Echo, int: 200, kind_: -5n, pair, wait: 1.5, status: Status_.Default, is: true };
crowd.dispatch(id, event, senses);
assert.deepEqual(crowd.tick(3, senses), [{ id, event }]);
assert.deepEqual([senses.get(0).senses, crowd.params(id), crowd.rows], [3n, { type: 4 }, 2]);

const guests = new GuestCrowd(library);
const guest = guests.spawn(0, 0);
guests.tick(1, guests.senses());
assert.equal(guests.reclaim(guests.senses()), true);
guests.broadcast({ kind: EventKind.Spin }, guests.senses());
assert.equal(guests.reclaim(guests.senses()), false);

fails(Status.BadMember, /another crowd's/, () => crowd.remove(guest, senses));
fails(Status.BadMember, /null/, () => crowd.remove(0n, senses));
fails(Status.BadMember, /removed/, () => crowd.remove(gone, senses));
fails(Status.BadMember, /removed/, () => crowd.remove(0xffffffffn, senses));
fails(Status.ShortArray, /only 1/, () => crowd.tick(1, crowd.senses(1)));
fails(Status.UnknownEvent, /kind 9/, () => crowd.broadcast({ kind: 9 } as unknown as Event, senses));
fails(Status.BadSave, /damaged/, () => crowd.load(crowd.save().subarray(0, 30)));
fails(Status.Panicked, /the trap has sprung/, () => crowd.broadcast({ kind: EventKind.Panic }, senses));
fails(Status.Panicked, /an earlier panic/, () => crowd.drain());
crowd.dispose();
crowd.dispose();
fails(Status.BadHandle, /destroyed/, () => crowd.drain());

// The library still works after a trap, and while its memory grows.
const rocks = new RockCrowd(library);
const ids = Array.from({ length: 100_000 }, (_, index) => rocks.spawn(0, index));
assert.deepEqual([rocks.tick(1, rocks.senses()), rocks.states(ids[99_999])], [[], [RockState.Still]]);
