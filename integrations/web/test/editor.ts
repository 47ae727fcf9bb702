// Works the editor's page with real clicks and keys. Its probe tells only where controls are, and what they show.
import type { BrowserContext, Page } from "playwright-core";
import { open } from "./support.ts";

declare global {
  var shown: Record<string, string | number[]> | undefined;
}

export class EditorTab {
  readonly page: Page;

  private constructor(page: Page) {
    this.page = page;
  }

  static async open(user: BrowserContext): Promise<EditorTab> {
    await user.addInitScript("globalThis.hibanaProbe = (frame) => { globalThis.shown = frame; }");
    const tab = new EditorTab(await open("site/index.html", user));
    await tab.until("settled", /1/);
    return tab;
  }

  async value(name: string): Promise<string> {
    return this.page.evaluate((name) => String(shown?.[name] ?? ""), name);
  }

  async until(name: string, pattern: RegExp): Promise<string> {
    await this.page.waitForFunction(([name, pattern]) => pattern.test(String(globalThis.shown?.[name] ?? "")), [
      name,
      pattern,
    ] as const);
    return this.value(name);
  }

  async click(...names: string[]): Promise<void> {
    for (const name of names) {
      await this.until("settled", /1/);
      const [x, y] = (await this.until(name, /,/)).split(",").map(Number);
      await this.#act(() => this.page.mouse.click(x, y));
    }
  }

  press(keys: string): Promise<void> {
    return this.#act(() => this.page.keyboard.press(keys));
  }

  async enter(name: string, text: string): Promise<void> {
    await this.click(name);
    await this.until("typing", /1/);
    await this.page.keyboard.type(text);
    await this.press("Enter");
    await this.until("typing", /0/);
  }

  /** Answers the page's dialog, and returns the download's name. The file is left under that name in downloads/. */
  async download(name?: string): Promise<string> {
    const started = this.page.waitForEvent("download");
    if (name) await this.page.locator("#naming input").fill(name);
    await this.page.getByRole("button", { name: "Download" }).click();
    const download = await started;
    await download.saveAs(`downloads/${download.suggestedFilename()}`);
    return download.suggestedFilename();
  }

  async pick(...files: string[]): Promise<void> {
    const picker = this.page.waitForEvent("filechooser");
    await this.press("Control+o");
    await (await picker).setFiles(files);
  }

  /** As from the desktop, by absolute paths. */
  async drop(...files: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 600,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
  }

  async #act(action: () => Promise<void>): Promise<void> {
    const before = Number(await this.value("presses"));
    await action();
    await this.page.waitForFunction((before) => Number(shown?.presses) > before && shown?.settled === "1", before);
  }
}
