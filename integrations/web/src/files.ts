// Reading by fetch, or in Node from the disk.

// Asked for at run time, so that bundlers see no import of Node's.
const node = globalThis.process?.versions?.node ? globalThis.process : undefined;

/** A string is relative to the page, or in Node a path. */
export function locate(source: string | URL): URL {
  if (globalThis.location) return new URL(source, globalThis.document?.baseURI ?? globalThis.location.href);
  if (node && typeof source === "string" && !/^\w+:\/\//.test(source))
    return node.getBuiltinModule("url").pathToFileURL(source);
  return new URL(source);
}

/** A path in a preset names a file, so a `%`, `#` or `:` in it is part of that name, and it cannot name another host. */
export function beside(preset: URL, path: string): URL {
  return new URL(path.replace(/^\/+/, "/").split("/").map(encodeURIComponent).join("/"), preset);
}

/** Null if there is no such file. */
export async function readBytes(url: URL, request?: RequestInit): Promise<Uint8Array<ArrayBuffer> | null> {
  if (node && url.protocol === "file:") {
    const fs = node.getBuiltinModule("fs");
    return fs.existsSync(url) ? fs.promises.readFile(url) : null;
  }
  const response = await fetch(url, request);
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
  return new Uint8Array(await response.arrayBuffer());
}
