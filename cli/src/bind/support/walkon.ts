/** What has gone wrong. */
export enum Status {
  BadHandle = 1,
  BadMember = 2,
  BadArgument = 3,
  ShortArray = 4,
  UnknownEvent = 5,
  BadSave = 6,
  BadTuning = 7,
  WrongBuild = 8,
  /** The Rust code has panicked, and the crowd can only be disposed of. */
  Panicked = 9,
  SpawnFailed = 10,
  /** A member went over a limit of its chart. The others took their steps, and the events wait to be drained. */
  StepFailed = 11,
}

/** What any call throws. */
export class WalkonError extends Error {
  override readonly name = "WalkonError";
  readonly status: Status;

  constructor(status: Status, message: string) {
    super(message);
    this.status = status;
  }
}

/** A member of a crowd. It never names another member, and survives a save. */
export type MemberId = bigint;

/** The member's place in the array of senses. */
export function row(id: MemberId): number {
  return Number(id & 0xffffffffn);
}

/** An event, and the member that has emitted it. */
export interface Emitted<E> {
  id: MemberId;
  event: E;
}

/** How values of one type lie in memory. */
interface Codec<T> {
  size: number;
  read(view: DataView, at: number): T;
  write(view: DataView, at: number, value: T): void;
}

/** The senses of a crowd, one for each row. They start as zeros. */
export class SensesArray<T> {
  readonly length: number;
  /** The structs as C has them, for code that fills them faster than `set`. */
  readonly bytes: Uint8Array;
  readonly #codec: Codec<T>;
  readonly #view: DataView;

  constructor(codec: Codec<T>, length: number) {
    [this.#codec, this.length, this.bytes] = [codec, length, new Uint8Array(length * codec.size)];
    this.#view = new DataView(this.bytes.buffer);
  }

  get(row: number): T {
    return this.#codec.read(this.#view, row * this.#codec.size);
  }

  set(row: number, senses: T): void {
    this.#codec.write(this.#view, row * this.#codec.size, senses);
  }
}

type Arguments = (number | bigint)[];

/** The compiled NPCs. */
export class Library {
  readonly #exports: WebAssembly.Exports;

  private constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports;
  }

  /** Takes the bytes of the `.wasm` file. */
  static async load(wasm: BufferSource): Promise<Library> {
    return new Library((await WebAssembly.instantiate(wasm)).instance);
  }

  /** @internal A call can grow the memory, which ends any view of it. */
  get memory(): ArrayBuffer {
    return (this.#exports["memory"] as WebAssembly.Memory).buffer;
  }

  /** @internal */
  raw(name: string, ...values: Arguments): number {
    return (this.#exports[`walkon_${name}`] as (...values: Arguments) => number)(...values) >>> 0;
  }

  /** @internal */
  call(name: string, ...values: Arguments): void {
    let status: number;
    try {
      status = this.raw(name, ...values);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      status = Status.Panicked;
    }
    if (status === 0) return;
    const start = this.raw("error");
    const rest = new Uint8Array(this.memory, start);
    throw new WalkonError(status, new TextDecoder().decode(rest.subarray(0, rest.indexOf(0))));
  }
}

interface Kind<S, E> {
  id: bigint;
  senses: Codec<S>;
  event: Codec<E>;
}

/** The library's scratch memory has this much room for a result, and then the arguments. */
const RESULT = 8;

/** Owns a crowd. Call `dispose` when it is no longer needed. */
export class Crowd<S, E, State extends number> {
  readonly #library: Library;
  readonly #kind: Kind<S, E>;
  readonly #handle: bigint;
  #isDisposed = false;

  protected constructor(library: Library, kind: Kind<S, E>) {
    [this.#library, this.#kind] = [library, kind];
    const result = library.raw("scratch", RESULT);
    library.call("create", kind.id, result);
    this.#handle = this.#view().getBigUint64(result, true);
  }

  /** Frees the crowd. No exit action runs. */
  dispose(): void {
    if (!this.#isDisposed) this.#call("destroy");
    this.#isDisposed = true;
  }

  /** A new array of senses, by default as long as this crowd needs now. */
  senses(rows: number = this.rows): SensesArray<S> {
    return new SensesArray(this.#kind.senses, rows);
  }

  /** Adds the individual that this seed and index give. It takes the lowest free row. */
  spawn(seed: bigint | number, index: bigint | number): MemberId {
    const result = this.#library.raw("scratch", RESULT);
    this.#call("spawn", BigInt(seed), BigInt(index), result);
    return this.#view().getBigUint64(result, true);
  }

  /** Runs a member's exit actions, and removes it. */
  remove(id: MemberId, senses: SensesArray<S>): void {
    this.#lend(senses, id, (_, rows) => this.#call("remove", id, rows, senses.length));
  }

  /** How many senses an array must have. */
  get rows(): number {
    const result = this.#library.raw("scratch", RESULT);
    this.#call("rows", result);
    return this.#view().getUint32(result, true);
  }

  /** The members, in the order of their rows. */
  members(): MemberId[] {
    return [...new BigUint64Array(this.ask("members"))];
  }

  /** Gives one member an event. */
  dispatch(id: MemberId, event: E, senses: SensesArray<S>): void {
    this.#lend(senses, id, (start, rows) => this.#call("dispatch", id, this.#put(start, event), rows, senses.length));
  }

  /** Gives every member an event. */
  broadcast(event: E, senses: SensesArray<S>): void {
    this.#lend(senses, null, (start, rows) => this.#call("broadcast", this.#put(start, event), rows, senses.length));
  }

  /** Lets time pass for all, and drains. */
  tick(seconds: number, senses: SensesArray<S>): Emitted<E>[] {
    return this.#events(this.#lend(senses, null, (start, rows) => this.#askAt(start, "tick", seconds, rows, senses.length)));
  }

  /** Takes what has been emitted since the last drain. */
  drain(): Emitted<E>[] {
    return this.#events(this.ask("drain"));
  }

  /** A member's active states. */
  states(id: MemberId): State[] {
    return [...new Uint32Array(this.ask("states", id))] as State[];
  }

  isIn(id: MemberId, state: State): boolean {
    return this.states(id).includes(state);
  }

  /** A member polls once in `period` seconds, or on every tick for 0. Its time runs at numerator / denominator. */
  setPace(id: MemberId, period: number, numerator: number = 1, denominator: number = 1): void {
    this.#call("set_pace", id, period, numerator, denominator);
  }

  /** Applies the contents of a tuning file to the members, and to later spawns. */
  tune(file: string | Uint8Array): void {
    this.#call("tune", ...this.#copy(typeof file === "string" ? new TextEncoder().encode(file) : file));
  }

  /** Saves the whole crowd. */
  save(): Uint8Array {
    return new Uint8Array(this.ask("save"));
  }

  /** Replaces the members with those of a save. With `mayRepair`, any that no longer fit their charts are repaired. */
  load(save: Uint8Array, mayRepair: boolean = false): void {
    this.#call("load", ...this.#copy(save), Number(mayRepair));
  }

  /** After loading a save from before a patch: empties the pools, and gives members the places that their states claim. Returns whether all got them. */
  reclaim(senses: SensesArray<S>): boolean {
    return new Uint8Array(this.#lend(senses, null, (start, rows) => this.#askAt(start, "reclaim", rows, senses.length)))[0] === 1;
  }

  protected ask(name: string, ...values: Arguments): ArrayBuffer {
    return this.#askAt(this.#library.raw("scratch", RESULT), name, ...values);
  }

  #askAt(result: number, name: string, ...values: Arguments): ArrayBuffer {
    this.#call(name, ...values, result);
    const [data, size] = [this.#view().getUint32(result, true), this.#view().getUint32(result + 4, true)];
    return this.#library.memory.slice(data, data + size);
  }

  #call(name: string, ...values: Arguments): void {
    this.#library.call(name, this.#kind.id, this.#handle, ...values);
  }

  #view(): DataView {
    return new DataView(this.#library.memory);
  }

  #copy(bytes: Uint8Array): [number, number] {
    const start = this.#library.raw("scratch", bytes.length);
    new Uint8Array(this.#library.memory).set(bytes, start);
    return [start, bytes.length];
  }

  #put(start: number, event: E): number {
    this.#kind.event.write(this.#view(), start + RESULT, event);
    return start + RESULT;
  }

  /** Copies the senses in and out again, around `call`. For one member it copies only that row. */
  #lend<T>(senses: SensesArray<S>, id: MemberId | null, call: (start: number, rows: number) => T): T {
    const size = this.#kind.senses.size;
    const [from, to] = id === null ? [0, senses.bytes.length] : [row(id) * size, (row(id) + 1) * size];
    const start = this.#library.raw("scratch", RESULT + this.#kind.event.size + senses.length * size);
    const [rows, part] = [start + RESULT + this.#kind.event.size, senses.bytes.subarray(from, to)];
    const lent = (): Uint8Array => new Uint8Array(this.#library.memory, rows + Math.min(from, senses.bytes.length), part.length);
    lent().set(part);
    try {
      return call(start, rows);
    } finally {
      part.set(lent());
    }
  }

  #events(bytes: ArrayBuffer): Emitted<E>[] {
    const [view, emitted] = [new DataView(bytes), [] as Emitted<E>[]];
    for (let at = 0; at < bytes.byteLength; at += 8 + this.#kind.event.size) {
      emitted.push({ id: view.getBigUint64(at, true), event: this.#kind.event.read(view, at + 8) });
    }
    return emitted;
  }
}

function unknownEvent(kind: unknown): never {
  throw new WalkonError(Status.UnknownEvent, `no event has the kind ${String(kind)}`);
}
