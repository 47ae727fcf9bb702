// Keeps the editor's folders between visits. Each tab stores only what it has changed itself, so tabs do not undo each
// other's work.
import type { FileSystem } from "./module.js";

/** What was opened or saved, for Open recent, and for the textures of recovered work. */
export const filesFolder = "/files";
/** Settings and recovery copies. */
export const configFolder = "/config";
export const mostBytes = 256 << 20;

const addressOf = (path: string): string => path.split("/").map(encodeURIComponent).join("/");
const timeOf = (response: Response): number => Number(response.headers.get("Modified"));

export function writeFile(fs: FileSystem, path: string, bytes: ArrayBuffer): void {
  fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fs.writeFile(path, new Uint8Array(bytes));
}

export class Storage {
  onError: (error: unknown) => void = console.error;
  readonly #stored = new Map<string, number>(); // when each file was modified
  readonly #releases = new Map<number, () => void>();
  #queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly fs: FileSystem,
    private readonly cache: Cache,
    private readonly lockedElsewhere: Set<string | undefined>,
  ) {}

  /** Reads all that is stored. Past the limit, the oldest files are forgotten. */
  static async open(fs: FileSystem): Promise<Storage> {
    const cache = await caches.open("hibana");
    const { held = [] } = await navigator.locks.query();
    const storage = new Storage(fs, cache, new Set(held.map((lock) => lock.name)));
    for (const folder of [filesFolder, configFolder]) fs.mkdirTree(folder);

    const entries: [Request, Response][] = [];
    for (const request of await cache.keys()) {
      const response = await cache.match(request);
      if (response) entries.push([request, response]);
    }
    let bytes = 0;
    for (const [request, response] of entries.sort((a, b) => timeOf(b[1]) - timeOf(a[1]))) {
      const path = decodeURIComponent(new URL(request.url).pathname);
      const content = await response.blob();
      bytes += content.size;
      if (bytes > mostBytes && path.startsWith(filesFolder)) {
        await cache.delete(request);
        continue;
      }
      writeFile(fs, path, await content.arrayBuffer());
      fs.utime(path, timeOf(response), timeOf(response));
      storage.#stored.set(path, timeOf(response));
    }
    return storage;
  }

  /** Stores what has changed in the folder. */
  keep(folder: string): void {
    const present = new Map(this.#filesIn(folder));
    for (const [path, time] of present) {
      if (this.#stored.get(path) === time) continue;
      this.#stored.set(path, time);
      const response = new Response(this.fs.readFile(path), { headers: { Modified: String(time) } });
      this.#inTurn(() => this.cache.put(addressOf(path), response));
    }
    for (const path of this.#stored.keys()) {
      if (!path.startsWith(folder) || present.has(path)) continue;
      this.#stored.delete(path);
      this.#inTurn(() => this.cache.delete(addressOf(path)));
    }
  }

  /** The browser ends the lock however the tab ends. */
  lock(path: string, descriptor: number): boolean {
    if (this.lockedElsewhere.has(path)) return false;
    const released = new Promise<void>((resolve) => this.#releases.set(descriptor, resolve));
    navigator.locks.request(path, () => released);
    return true;
  }

  unlock(descriptor: number): void {
    this.#releases.get(descriptor)?.();
    this.#releases.delete(descriptor);
  }

  #inTurn(change: () => Promise<unknown>): void {
    this.#queue = this.#queue.then(change).catch((error) => this.onError(error));
  }

  *#filesIn(folder: string): Generator<[path: string, modified: number]> {
    for (const name of this.fs.readdir(folder)) {
      if (name.startsWith(".")) continue;
      const { mode, mtime } = this.fs.stat(`${folder}/${name}`);
      if (this.fs.isDir(mode)) yield* this.#filesIn(`${folder}/${name}`);
      else yield [`${folder}/${name}`, mtime.getTime()];
    }
  }
}
