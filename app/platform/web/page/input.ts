// The pointer, the keyboard, the input method and the clipboard.
import { element } from "./elements.js";
import type { Editor, Page } from "./module.js";

const canvas = element<HTMLCanvasElement>("canvas");
const composer = element<HTMLInputElement>("#composer"); // has the focus while the editor takes text

export const input = {
  canvas,
  isApple: /Mac|iPhone|iPad/.test(navigator.userAgent),
  clipboard: "",

  copy(this: Page, text: string): void {
    this.clipboard = text;
    navigator.clipboard.writeText(text).catch(() => {}); // Edit > Paste has it all the same
  },

  showCaret(x: number, y: number, height: number): void {
    const [left, top, lineHeight] = [x, y, height].map((pixels) => `${pixels / devicePixelRatio}px`);
    Object.assign(composer.style, { left, top, lineHeight });
    composer.focus({ preventScroll: true });
  },

  hideCaret: (): void => canvas.focus(),
};

/** A letter follows the layout, unless that is not Latin. Digits are where they lie, as some layouts need Shift. */
function nameOf({ key, code }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? (key.length > 1 || key === " " ? key : "");
}

/** Zooming, the address bar, reloading with F5, full screen, the developer's tools, and fetching the clipboard. */
function isForBrowser({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
  return /^F([3-9]|1\d)$/.test(key) || ((ctrlKey || metaKey) && (shiftKey ? /^[+ijr]$/i : /^[-+=0l]$/i).test(key));
}

function listenToKeys(editor: Editor, page: Page): void {
  const held = new Map<string, string>(); // names by code, since Shift may change a key's name while it is down
  const release = (code: string, event: KeyboardEvent) => {
    const name = held.get(code);
    if (held.delete(code)) editor.key(name ?? "", false, event);
  };
  const type = (text: string) => {
    for (const character of text) editor.character(character.codePointAt(0) ?? 0);
  };

  addEventListener("keydown", (event) => {
    const composes = event.isComposing || event.keyCode === 229 || event.key === "Dead";
    if (composes || isForBrowser(event) || document.querySelector("dialog[open]")) return;
    const name = nameOf(event);
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (!(isShortcut && name === "V")) event.preventDefault(); // or there would be no paste event
    held.set(event.code, name);
    editor.key(name, true, event);
    if (!isShortcut && [...event.key].length === 1) type(event.key);
    // macOS reports no release while Command is down.
    if (event.metaKey && !/^(Meta|Shift|Alt|Control)$/.test(name)) release(event.code, event);
  });
  addEventListener("keyup", (event) => release(event.code, event));
  addEventListener("blur", () => {
    for (const code of held.keys()) release(code, new KeyboardEvent("keyup"));
  });

  const takeComposed = () => {
    type(composer.value);
    composer.value = "";
    composer.className = "";
  };
  composer.addEventListener("compositionstart", () => composer.classList.add("composing"));
  composer.addEventListener("compositionend", takeComposed);
  composer.addEventListener("input", (event) => (event as InputEvent).isComposing || takeComposed());

  addEventListener("paste", (event) => {
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    page.clipboard = event.clipboardData?.getData("text/plain") ?? "";
  });
}

function listenToPointer(editor: Editor): void {
  let buttons = 0; // a bit each for left, right and middle, which is also GLFW's order
  const follow = (event: PointerEvent) => {
    if (!event.isPrimary) return;
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    if (event.type !== "pointercancel") editor.pointer(event.clientX, event.clientY);
    for (const button of [0, 1, 2])
      if ((buttons ^ event.buttons) & (1 << button)) editor.button(button, !(buttons & (1 << button)), event);
    buttons = event.buttons;
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
    canvas.addEventListener(type, follow);
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || editor.leave());
  // The focus stays with the composer when a click only moves the caret.
  for (const type of ["mousedown", "contextmenu"]) canvas.addEventListener(type, (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", () => document.hasFocus() || canvas.focus());

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3;
    // Browsers turn the wheel sideways under Shift, which the editor does itself.
    const [x, y] = event.shiftKey ? [0, event.deltaX + event.deltaY] : [event.deltaX, event.deltaY];
    editor.wheel(-x / notch, -y / notch);
  });
}

export function listen(editor: Editor, page: Page): void {
  listenToKeys(editor, page);
  listenToPointer(editor);
  canvas.focus();
}
