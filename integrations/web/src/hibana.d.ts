// The script that Emscripten writes beside hibana.wasm.

type ObjectTable = (object | null)[];

export interface Module {
  /** The C functions, each under its name with an underscore before it. */
  [name: `_${string}`]: (...args: (number | bigint)[]) => number;
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;

  /** Emscripten's OpenGL, which knows each WebGL object by its index in a table. */
  GL: {
    textures: ObjectTable;
    framebuffers: ObjectTable;
    counter: number;
    getNewId(table: ObjectTable): number;
    registerContext(gl: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(context: number): void;
    deleteContext(context: number): void;
  };

  /** What library.js calls while a preset loads. */
  loading?: {
    read(path: string): { address: number; size: number } | undefined;
    warn(path: string, message: string): void;
  };
}

export default function instantiate(options: { wasmBinary: BufferSource }): Promise<Module>;
