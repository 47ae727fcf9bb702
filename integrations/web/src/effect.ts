import { beside, locate, readBytes } from "./files.js";
import { Field, Wave } from "./noise.js";
import { call, check, checkWithText, copyIn, create, HibanaError, Resource, text, wasm } from "./runtime.js";

/** Matrices are 16 numbers, column by column, as in WebGL and three.js. */
export interface Camera {
  view: ArrayLike<number>;
  projection: ArrayLike<number>;
}

export interface ParseOptions {
  /** Starts each line of an error. Default: "preset" */
  name?: string;
  /** Supplies each image, mesh and preset that it names, by its path from the preset's folder. */
  read?: (path: string) => Uint8Array | null | undefined;
}

const parts = ["emitters", "fields", "waves", "parameters"] as const;

/** A loaded preset, which any number of scenes may play. */
export class Effect extends Resource {
  /** What is doubtful in the preset, though it loaded. */
  warnings: string[] = [];

  private constructor() {
    super(0, "hibana_effect_destroy");
  }

  /** Fetches a preset and the files that it names. In Node, `source` may be a path. */
  static load(source: string | URL, request?: RequestInit): Promise<Effect> {
    return new Effect().reload(source, request);
  }

  /** For a preset that you already hold. */
  static parse(json: string | Uint8Array, options: ParseOptions = {}): Effect {
    return new Effect().#parse(json, options);
  }

  /** Hot reload: what plays changes over in its next update. If this fails, the old effect plays on. */
  async reload(source: string | URL, request?: RequestInit): Promise<this> {
    const url = locate(source);
    const name = String(source);
    const fetchFile = (file: URL, what: string) =>
      readBytes(file, request).catch((error: Error) => {
        throw new HibanaError("file", `${name}: cannot read ${what}: ${error.message}`);
      });
    const json = await fetchFile(url, "the preset");
    if (!json) throw new HibanaError("file", `${name}: cannot read the preset: there is no such file`);

    // The runtime cannot wait for a file, so it loads again with those that it asked for until it asks for no more.
    const files = new Map<string, Uint8Array | null>();
    for (;;) {
      const wanted = new Set<string>();
      const read = (path: string) => {
        if (!files.has(path)) wanted.add(path);
        return files.get(path);
      };
      try {
        return this.#parse(json, { name, read });
      } catch (error) {
        if (wanted.size === 0) throw error;
      }
      await Promise.all(
        [...wanted].map(async (path) => files.set(path, await fetchFile(beside(url, path), JSON.stringify(path)))),
      );
    }
  }

  #parse(json: string | Uint8Array, { name = "preset", read }: ParseOptions): this {
    const c = wasm();
    const bytes = typeof json === "string" ? new TextEncoder().encode(json) : json;
    const handle = Uint32Array.of(this.address);
    const warnings: string[] = [];
    const copies: number[] = [];
    let failure: unknown;
    c.loading = {
      read(path) {
        // An exception may not pass through the runtime.
        try {
          const file = read?.(path);
          if (!file) return undefined;
          const address = copyIn(file);
          copies.push(address);
          // A size of 0 would mean that the host draws the image itself, so an empty file is given as its final zero.
          return { address, size: Math.max(file.length, 1) };
        } catch (error) {
          failure ??= error;
          return undefined;
        }
      },
      warn: (path, message) => warnings.push(`${path}: ${message}`),
    };
    try {
      checkWithText("web_load", handle, bytes, bytes.length);
    } catch (error) {
      if (failure || !(error instanceof HibanaError)) throw failure ?? error;
      throw new HibanaError(
        error.code,
        error.message.replace(/^preset(?=:)/gm, () => name),
      );
    } finally {
      c.loading = undefined;
      for (const address of copies) c._free(address);
    }
    this.address = handle[0];
    this.warnings = warnings;
    return this;
  }

  /** In the preset's order. */
  names(part: (typeof parts)[number]): string[] {
    const names: string[] = [];
    for (;;) {
      const name = text("hibana_effect_part_name", this.address, parts.indexOf(part), names.length);
      if (!name) return names;
      names.push(name);
    }
  }

  /** The camera and background that the artist previewed with, for a viewport of this width / height. */
  preview(aspect: number): Camera & { background: Float32Array } {
    const [view, projection, background] = [16, 16, 4].map((count) => new Float32Array(count));
    check("hibana_effect_preview", this.address, aspect, view, projection, background);
    return { view, projection, background };
  }

  /** A snapshot of a noise field, which a reload does not change. Default: the first. */
  field(name = this.names("fields")[0]): Field {
    return new Field(create("hibana_field_create", this.address, name), "hibana_field_destroy");
  }

  /** Likewise of a wave. */
  wave(name = this.names("waves")[0]): Wave {
    return new Wave(create("hibana_wave_create", this.address, name), "hibana_wave_destroy");
  }

  /** @internal */
  get hasHaze(): boolean {
    return call("web_has_haze", this.address) !== 0;
  }
}
