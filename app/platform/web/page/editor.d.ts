// The script that Emscripten writes beside editor.wasm.
import type { Editor, Page } from "./module.js";

export default function instantiate(options: { page: Page }): Promise<Editor>;
