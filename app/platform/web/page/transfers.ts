// Files come in by picker or drop, and go out as downloads.
import { zipSync } from "fflate";
import { element, reasonOf, show, tell } from "./elements.js";
import type { Choice, FileSystem } from "./module.js";
import { filesFolder, mostBytes, type Storage, writeFile } from "./storage.js";

/** Exports are written here, and forgotten once they are downloaded. */
const exportsFolder = "/exports";
const mostFiles = 2000;

/** What a preset or a mesh may name, and so may be picked along with it. The editor has no use for the first alone. */
const sideFiles = [".bin", ".mtl", ".efkmodel", ".efkmat"];
const assets = [".png", ".jpg", ".jpeg", ".tga", ".bmp", ".tif", ".tiff", ".webp", ".glb", ".gltf", ".obj", ".hmesh"];

type Incoming = [path: string, file: File][];

const endsInOneOf = (extensions: string[], path: string): boolean =>
  extensions.some((extension) => path.toLowerCase().endsWith(extension));
const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
const stemOf = (path: string): string => nameOf(path).replace(/\.[^.]*$/, "");

/** Presets come first, then other tools' effects. */
function rank(path: string): number {
  if (endsInOneOf(sideFiles, path)) return 3;
  if (endsInOneOf(assets, path)) return 2;
  return endsInOneOf([".json"], path) ? 0 : 1;
}

async function collect(entry: FileSystemEntry, found: Incoming): Promise<void> {
  if (entry.name.startsWith(".") || found.length > mostFiles) return;
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return void found.push([entry.fullPath, file]);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (some.length === 0) return;
    for (const inner of some) await collect(inner, found);
  }
}

export class Transfers {
  constructor(
    private readonly fs: FileSystem,
    private readonly storage: Storage,
  ) {
    fs.mkdirTree(exportsFolder);
    fs.chdir(filesFolder);
  }

  /** Several may be picked, for the sake of a preset's textures. */
  askForFile(extensions: string[]): Choice {
    const choice: Choice = {};
    const picker = element<HTMLInputElement>("#picker");
    picker.accept = [...extensions, ...assets, ...sideFiles].join();
    picker.value = "";
    picker.oncancel = () => Object.assign(choice, { path: "" });
    picker.onchange = async () => {
      const paths = await this.#take(async () => [...(picker.files ?? [])].map((file) => [`/${file.name}`, file]));
      choice.path = paths.find((path) => endsInOneOf(extensions, path)) ?? paths[0] ?? "";
    };
    picker.click();
    return choice;
  }

  /** Returns the one to open: a preset if there is any, and the nearest to the top. */
  async takeDropped({ items }: DataTransfer): Promise<string | undefined> {
    const entries = [...items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile()); // gone after an await
    const paths = await this.#take(async () => {
      const found: Incoming = [];
      for (const entry of entries)
        if (entry instanceof File) found.push([`/${entry.name}`, entry]);
        else if (entry) await collect(entry, found);
      return found;
    });
    return paths.sort((a, b) => rank(a) - rank(b) || a.split("/").length - b.split("/").length)[0];
  }

  askForName(title: string, suggested: string, [extension = ""]: string[]): Choice {
    const choice: Choice = {};
    const field = element<HTMLInputElement>("#naming input");
    element("#naming b").textContent = title;
    field.value = nameOf(suggested);
    // A preset stays beside the files that it names.
    const beside = suggested.startsWith(`${filesFolder}/`) ? suggested.slice(0, -field.value.length - 1) : filesFolder;
    const folder = extension === ".json" ? beside : exportsFolder;
    show(element("#naming")).then((answer) => {
      choice.path = answer && `${folder}/${field.value}${/.\.[^.]+$/.test(field.value) ? "" : extension}`;
    });
    field.setSelectionRange(0, stemOf(suggested).length);
    return choice;
  }

  /** Several go as one archive, since a browser lets few downloads through at once. */
  download(paths: string[]): void {
    const files = paths.map((path) => [nameOf(path), this.fs.readFile(path)] as const);
    const [name, bytes] =
      files.length === 1 ? files[0] : [`${stemOf(paths[0])}.zip`, zipSync(Object.fromEntries(files), { level: 0 })];
    const href = URL.createObjectURL(
      new Blob([bytes as Uint8Array<ArrayBuffer>], { type: "application/octet-stream" }),
    );
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    for (const path of paths) if (path.startsWith(exportsFolder)) this.fs.unlink(path);
    this.storage.keep(filesFolder);
  }

  // Returns their paths from the editor's working folder, as messages are to show them, or none after telling the user why.
  async #take(gather: () => Promise<Incoming>): Promise<string[]> {
    try {
      const incoming = await gather();
      if (incoming.length > mostFiles || incoming.reduce((sum, [, file]) => sum + file.size, 0) > mostBytes)
        throw new Error(`the limit is ${mostFiles} files and ${mostBytes >> 20} MB at a time`);
      const contents = await Promise.all(incoming.map(([, file]) => file.arrayBuffer()));
      for (const [at, [path]] of incoming.entries()) writeFile(this.fs, filesFolder + path, contents[at]);
      this.storage.keep(filesFolder);
      return incoming.map(([path]) => path.slice(1));
    } catch (error) {
      await tell(`Nothing was opened: ${reasonOf(error)}.`);
      return [];
    }
  }
}
