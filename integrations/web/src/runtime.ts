// The WebAssembly module, and calls into it.
import { locate, readBytes } from "./files.js";
import instantiate, { type Module } from "./hibana.js";

const statuses = [
  "ok",
  "argument",
  "memory",
  "file",
  "preset",
  "not-a-preset",
  "too-new",
  "texture",
  "limit",
  "not-found",
  "buffer",
  "state",
  "graphics",
  "internal",
  "mesh",
] as const;

/** What every call throws when it fails. Nothing has changed then. */
export class HibanaError extends Error {
  override name = "HibanaError";
  /** The C API's `hibana_status`. */
  readonly code: (typeof statuses)[number];

  constructor(code: HibanaError["code"], message: string) {
    super(message);
    this.code = code;
  }
}

let loaded: Module | undefined;
let loading: Promise<void> | undefined;

/**
 * Loads the runtime. Await this before anything else; calling it again does no harm.
 * @param wasm Where `hibana.wasm` is, if not beside this script.
 */
export function init(wasm: string | URL = new URL("hibana.wasm", import.meta.url)): Promise<void> {
  loading ??= start(locate(wasm)).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function start(url: URL): Promise<void> {
  const wasmBinary = await readBytes(url);
  if (!wasmBinary) throw new HibanaError("file", `there is no ${url}; tell init() where hibana.wasm is`);
  loaded = await instantiate({ wasmBinary });
  // Emscripten never uses an index twice, so its tables would grow with every texture and shader.
  loaded.GL.counter = Infinity; // it refuses any index from this one on
  loaded.GL.getNewId = (table) => {
    let id = 1;
    while (table[id]) ++id;
    return id;
  };
}

/** @internal */
export function wasm(): Module {
  if (!loaded) throw new HibanaError("state", "await init() first");
  return loaded;
}

/** Bytes that effects, scenes and renderers hold now. */
export function memoryInUse(): number {
  return call("web_memory_in_use");
}

/** @internal Copies the bytes into WebAssembly's memory, with a zero after them. Free them with `_free`. */
export function copyIn(bytes: Uint8Array): number {
  const address = wasm()._malloc(bytes.length + 1);
  if (!address) throw errorFor(statuses.indexOf("memory"));
  wasm().HEAPU8.set(bytes, address);
  wasm().HEAPU8[address + bytes.length] = 0;
  return address;
}

type Argument = number | bigint | boolean | string | ArrayBufferView | undefined;

const encoder = new TextEncoder();
const bytesOf = (array: ArrayBufferView) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/** @internal Calls a C function. Text and arrays go by address, and the arrays then hold what it wrote to them. */
export function call(name: string, ...args: Argument[]): number {
  const c = wasm();
  const copies: { address: number; bytes: Uint8Array }[] = [];
  const lower = (arg: Argument): number | bigint => {
    if (typeof arg === "bigint") return arg;
    if (typeof arg !== "string" && !ArrayBuffer.isView(arg)) return Number(arg ?? 0);
    const bytes = typeof arg === "string" ? encoder.encode(arg) : bytesOf(arg);
    const address = copyIn(bytes);
    copies.push({ address, bytes });
    return address;
  };
  try {
    return c[`_${name}`](...args.map(lower));
  } finally {
    for (const { address, bytes } of copies) {
      bytes.set(c.HEAPU8.subarray(address, address + bytes.length));
      c._free(address);
    }
  }
}

/** @internal The text that a C function returns; empty for null. */
export function text(name: string, ...args: Argument[]): string {
  return wasm().UTF8ToString(call(name, ...args));
}

/** @internal */
export function errorFor(status: number, message = text("hibana_status_message", status)): HibanaError {
  return new HibanaError(statuses[status], message);
}

/** @internal Calls a C function that returns a status. */
export function check(name: string, ...args: Argument[]): void {
  const status = call(name, ...args);
  if (status) throw errorFor(status);
}

/** @internal The same for one whose last arguments are a buffer for its error text, and that buffer's size. */
export function checkWithText(name: string, ...args: Argument[]): void {
  const error = new Uint8Array(1 << 16);
  const status = call(name, ...args, error, error.length);
  if (status) throw errorFor(status, new TextDecoder().decode(error.subarray(0, error.indexOf(0))));
}

/** @internal The handle that a C function makes, and writes to its last argument. */
export function create(name: string, ...args: Argument[]): number {
  const made = new Uint32Array(1);
  check(name, ...args, made);
  return made[0];
}

/** @internal A copy of exactly so many numbers, since C would read past the end of fewer. */
export function floats(numbers: ArrayLike<number>, count: number): Float32Array {
  if (numbers.length !== count) throw new HibanaError("argument", `expected ${count} numbers, not ${numbers.length}`);
  return Float32Array.from(numbers);
}

/** Holds memory that the garbage collector cannot see. */
export abstract class Resource {
  /** @internal Zero once disposed of, which the C API refuses. */
  address: number;
  readonly #destroy: string;

  /** @internal */
  constructor(address: number, destroy: string) {
    this.address = address;
    this.#destroy = destroy;
  }

  /** Frees it. Any order will do: whatever still needs a part of it keeps that part. */
  dispose(): void {
    call(this.#destroy, this.address);
    this.address = 0;
  }
}
