// Loads the editor and runs it.
import instantiate from "./editor.js";
import { element, reasonOf, tell } from "./elements.js";
import { input, listen } from "./input.js";
import type { Editor, Page } from "./module.js";
import { configFolder, Storage } from "./storage.js";
import { Transfers } from "./transfers.js";

const pollMilliseconds = 250;

/** Threads need two headers that a plain static host does not send. A service worker adds them, after one reload. */
async function isolate(): Promise<void> {
  if (!navigator.serviceWorker) throw new Error("it needs a secure address (https or localhost), and service workers");
  if (Date.now() - Number(sessionStorage.getItem("reloaded")) < 5000) throw new Error("this page may not use threads");
  await navigator.serviceWorker.register("isolation.js");
  await navigator.serviceWorker.ready;
  sessionStorage.setItem("reloaded", String(Date.now()));
  location.reload();
}

/** True if the size has changed. */
function fitCanvas(): boolean {
  const { canvas } = input;
  const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
  if (canvas.width === width && canvas.height === height) return false;
  Object.assign(canvas, { width, height });
  return true;
}

function run(editor: Editor, storage: Storage): void {
  let running = true;
  const stop = async (why: string) => {
    if (!running) return;
    running = false;
    await tell(`Hibana has stopped: ${why}. It will now start again, and offer any unsaved work.`);
    location.reload();
  };
  const step = () => {
    if (!running) return;
    try {
      if (fitCanvas()) editor.resized();
      editor.step();
    } catch (error) {
      console.error(error);
      stop(reasonOf(error));
    }
  };
  requestAnimationFrame(function frame() {
    step();
    requestAnimationFrame(frame);
  });
  setInterval(() => {
    if (document.hidden) step(); // which gets no frames, and must still autosave and finish its exports
    storage.keep(configFolder);
  }, pollMilliseconds);
  input.canvas.addEventListener("webglcontextlost", () => stop("the browser has taken its graphics away"));
}

async function start(): Promise<void> {
  if (!crossOriginIsolated) return isolate();
  const page: Page = {
    ...input,
    askForFile: (...request) => transfers.askForFile(...request),
    askForName: (...request) => transfers.askForName(...request),
    download: (paths) => transfers.download(paths),
    lock: (path, descriptor) => storage.lock(path, descriptor),
    unlock: (descriptor) => storage.unlock(descriptor),
  };
  const editor = await instantiate({ page });
  const storage = await Storage.open(editor.FS);
  const transfers = new Transfers(editor.FS, storage);
  storage.onError = (error) => {
    storage.onError = console.error;
    tell(`The browser cannot store your work (${reasonOf(error)}), so save before you close this tab.`);
  };

  fitCanvas();
  if (editor.callMain([]) !== 0) throw new Error("it needs WebGL 2");
  element("#loading").remove();
  listen(editor, page);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const path = event.dataTransfer && (await transfers.takeDropped(event.dataTransfer));
    if (path) editor.drop(path);
  });
  run(editor, storage);
}

start().catch((error) => {
  element("#loading").textContent = `Hibana cannot start here: ${reasonOf(error)}.`;
});
