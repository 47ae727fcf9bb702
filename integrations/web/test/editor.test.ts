import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type TestContext, test } from "node:test";
import { unzipSync } from "fflate";
import type { BrowserContextOptions } from "playwright-core";
import { EditorTab } from "./editor.ts";
import { effects, hibana, newUser, preset } from "./support.ts";

mkdirSync("project/art", { recursive: true });
hibana("render", effects[0], "--size", "16", "-o", "project/art/炎.png");
writeFileSync("project/puff.json", preset({ emitters: [{ name: "puff", rate: 12, texture: "art/炎.png" }] }));
writeFileSync("small.json", preset({ emitters: [{ name: "puff", rate: 12 }], fields: [{ name: "hills" }] }));

/** With the campfire paused, since drawing in software is slow. */
async function start(t: TestContext, options?: BrowserContextOptions): Promise<EditorTab> {
  const user = await newUser(options);
  t.after(() => user.close());
  const editor = await EditorTab.open(user);
  await editor.press("Space");
  return editor;
}

async function startSmall(t: TestContext, options?: BrowserContextOptions): Promise<EditorTab> {
  const editor = await start(t, options);
  await editor.drop(resolve("small.json"));
  await editor.until("title", /^small.json/);
  await editor.press("Space");
  return editor;
}

test("a preset from the gallery is edited, undone and saved as a download", async (t) => {
  const editor = await start(t);
  await editor.click("menu.File");
  assert.deepEqual([await editor.value("command.quit"), (await editor.value("command.save")) !== ""], ["", true]);
  await editor.click("command.gallery", "category.Fire and smoke", "gallery.campfire");
  await editor.press("Space");
  const original = await editor.value("preset");
  await editor.click("outline.emitters.flames");
  await editor.enter("emitters.flames.rate", "70+7");
  const edited = await editor.until("preset", /"rate": 77,/);
  await editor.press("Control+z");
  assert.equal(await editor.value("preset"), original);
  await editor.press("Control+Shift+z");

  await editor.press("Control+s");
  await editor.page.getByRole("button", { name: "Cancel" }).click();
  await editor.until("dialog", /^$/);
  await editor.press("Control+s");
  assert.equal(await editor.download("焚き火"), "焚き火.json");
  assert.equal(readFileSync("downloads/焚き火.json", "utf8"), edited);
  await editor.until("notice", /^Downloaded 焚き火.json/);
});

test("files open by picker and by drop, and a bad one gives the command line's message", async (t) => {
  const editor = await start(t);
  writeFileSync("wrong.json", preset({ emitters: [{ rat: 5, lifetime: -1 }] }));
  await editor.pick("wrong.json");
  assert.equal(
    (await editor.until("prompt", /./)).trim(),
    `Cannot open wrong.json ${hibana("validate", "wrong.json")}`,
  );
  await editor.click("answer.OK");

  await editor.pick("project/puff.json");
  await editor.until("problem", /炎.png/);
  await editor.drop(resolve("project"));
  await editor.until("problem", /^$/);
  assert.match(await editor.value("title"), /^puff.json/);
  await editor.click("outline.emitters.puff");
  await editor.drop(resolve("project/art/炎.png"));
  await editor.until("preset", /"texture": "..\/炎.png"/);
});

test("exports are downloads, and several files are one archive", async (t) => {
  const editor = await startSmall(t);
  await editor.press("Control+e");
  await editor.click("export.frames.set");
  await editor.enter("export.frames", "4");
  await editor.click("export.run");
  const files = unzipSync(readFileSync(`downloads/${await editor.download()}`));
  assert.deepEqual(Object.keys(files).sort(), ["small_sheet.json", "small_sheet.png"]);
  assert.equal(await editor.until("export.outcome", /^Exported/), "Exported small_sheet.png"); // blank frames would add a warning

  await editor.click("export.kind.noise", "export.run");
  const name = await editor.download();
  writeFileSync("exported.json", await editor.value("preset"));
  hibana("export", "exported.json", "-o", "native.png");
  assert.deepEqual(readFileSync(`downloads/${name}`), readFileSync("native.png"));
});

test("unsaved work is offered after its tab has closed, and not before", async (t) => {
  const editor = await start(t);
  const user = editor.page.context();
  await editor.drop(resolve("project"));
  await editor.until("title", /^puff.json/);
  await editor.press("Space");
  await editor.click("outline.emitters.puff");
  await editor.enter("emitters.puff.rate", "33");
  const edited = await editor.until("preset", /"rate": 33,/);
  const isStored = async () => {
    const copies = await (await caches.open("hibana")).matchAll();
    return (await Promise.all(copies.map((copy) => copy.text()))).some((text) => text.includes('"rate": 33,'));
  };
  while (!(await editor.page.evaluate(isStored))) await editor.page.waitForTimeout(100);

  const second = await EditorTab.open(user);
  assert.equal(await second.value("prompt"), "");
  await second.page.close();
  await editor.page.close();

  const third = await EditorTab.open(user);
  await third.until("prompt", /^Recover unsaved work/);
  await third.click("answer.Recover");
  assert.equal(await third.value("preset"), edited);
  await third.until("alive", /^[1-9]/);
  assert.equal(await third.value("problem"), "");
});

test("on a Mac, Command copies and pastes through the system's clipboard; an input method types", async (t) => {
  const userAgent = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)";
  const editor = await startSmall(t, { userAgent, permissions: ["clipboard-read", "clipboard-write"] });
  await editor.click("outline.emitters.puff");
  await editor.press("Meta+c");
  const copied = await editor.page.evaluate(() => navigator.clipboard.readText());
  await editor.page.evaluate((text) => navigator.clipboard.writeText(text), copied.replace('"puff"', '"pasted"'));
  await editor.press("Control+v"); // which is what makes this Chromium read the clipboard
  assert.doesNotMatch(await editor.value("preset"), /pasted/);
  await editor.press("Meta+v");
  await editor.until("preset", /"name": "pasted"/);

  await editor.press("F2");
  await editor.until("typing", /1/);
  const session = await editor.page.context().newCDPSession(editor.page);
  await session.send("Input.imeSetComposition", { text: "けむり", selectionStart: 3, selectionEnd: 3 });
  await session.send("Input.insertText", { text: "煙" });
  await editor.press("Enter");
  await editor.until("preset", /"name": "煙"/);
});
