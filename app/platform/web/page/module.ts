// What the page and the C++ in the folder above ask of each other.

/** Emscripten's files in memory. */
export interface FileSystem {
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array): void;
  unlink(path: string): void;
  mkdirTree(path: string): void;
  chdir(path: string): void;
  readdir(path: string): string[];
  stat(path: string): { mode: number; mtime: Date };
  isDir(mode: number): boolean;
  utime(path: string, accessed: number, modified: number): void;
}

export interface Editor {
  FS: FileSystem;
  callMain(args: string[]): number;
  /** Draws a frame if one is due. */
  step(): void;

  key(name: string, down: boolean, event: KeyboardEvent): void;
  character(codePoint: number): void;
  pointer(x: number, y: number): void;
  button(button: number, down: boolean, event: MouseEvent): void;
  leave(): void;
  wheel(x: number, y: number): void;
  drop(path: string): void;
  resized(): void;
}

/** A dialog's answer. The path is missing while it shows, and empty if it was cancelled. */
export interface Choice {
  path?: string;
}

export interface Page {
  readonly canvas: HTMLCanvasElement;
  readonly isApple: boolean;
  /** What was last pasted or copied. */
  clipboard: string;
  copy(text: string): void;
  /** In the canvas's pixels. */
  showCaret(x: number, y: number, height: number): void;
  hideCaret(): void;

  askForFile(extensions: string[]): Choice;
  askForName(title: string, suggested: string, extensions: string[]): Choice;
  download(paths: string[]): void;

  /** False if another tab had the file locked when this one opened. */
  lock(path: string, descriptor: number): boolean;
  unlock(descriptor: number): void;
}
