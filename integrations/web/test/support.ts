// The tests run in a project that has only installed the package's tarball, with the editor in site/: see .ci/web.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFile } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { after } from "node:test";
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const effects = readdirSync("effects").map((name) => `effects/${name}`);

/** Runs the native program, and returns all that it printed. */
export function hibana(...args: string[]): string {
  const { stdout, stderr, error } = spawnSync(process.env.HIBANA_PROGRAM ?? "hibana", args, { encoding: "utf8" });
  if (error) throw error;
  return (stdout + stderr).trim();
}

// As plain as any static host.
const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};
const server = createServer((request, response) => {
  const path = join(".", decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname));
  readFile(path, (error, bytes) =>
    response.writeHead(error ? 404 : 200, { "Content-Type": types[extname(path)] ?? "text/plain" }).end(bytes),
  );
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");

let browser: Browser | undefined;
const complaints: string[] = [];
after(async () => {
  await browser?.close();
  assert.deepEqual(complaints, []);
});

/** A new user of Chromium. An error or a complaint of WebGL's in any of their tabs fails the run. */
export async function newUser(options: BrowserContextOptions = {}): Promise<BrowserContext> {
  browser ??= await chromium.launch({
    executablePath: process.env.HIBANA_CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
  const user = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  user.setDefaultTimeout(120_000);
  user.on("weberror", (error) => complaints.push(String(error.error().stack)));
  user.on("console", (message) => {
    const text = message.text();
    if (/INVALID_|GL_ERROR/.test(text) || (message.type() === "error" && !text.includes("404"))) complaints.push(text);
  });
  return user;
}

/** Opens a file of the working directory in a new tab. */
export async function open(file: string, user?: BrowserContext): Promise<Page> {
  const page = await (user ?? (await newUser())).newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${file}`);
  return page;
}

export const preset = (members: object) => JSON.stringify({ format: "hibana", version: 1, ...members }, null, 1);
