import type { Camera, Effect } from "./effect.js";
import { call, checkWithText, errorFor, floats, HibanaError, text, wasm } from "./runtime.js";
import type { Scene } from "./scene.js";

export interface Fog {
  color: readonly [red: number, green: number, blue: number];
  /** Linear from `start` to `end`, unless it has a `density`. */
  start?: number;
  end?: number;
  /** Leaves exp(-(distance * density)^2) of a colour. */
  density?: number;
}

export interface DrawOptions {
  /** Multiplies sizes that are in pixels, for dense screens. Default 1 */
  pixelScale?: number;
  /** Writes and blends linear light, for an sRGB or floating-point target. */
  linear?: boolean;
  /** Greater depth is nearer. */
  reversedDepth?: boolean;
  fog?: Fog;
  /** For soft edges: your scene's depth, as large as the framebuffer and not attached to it. */
  sceneDepth?: WebGLTexture;
  /** For heat haze in a framebuffer of yours: a spare texture of its size and format. The canvas needs none. */
  sceneColor?: WebGLTexture;
}

// As hibana_gl_fog.
const fogKinds = { none: 0, linear: 1, squared: 3 };

/** Draws scenes into one WebGL 2 context. It waits while the context is lost, and carries on when it is back. */
export class Renderer {
  /** Hears once of each thing that cannot be drawn, such as a damaged image. The rest is drawn all the same. */
  onError: (error: HibanaError) => void = console.error;

  readonly gl: WebGL2RenderingContext;
  #context: number;
  #renderer = 0;
  #behindHaze?: { texture: WebGLTexture; width: number; height: number };
  readonly #reported = new Set<string>();

  constructor(gl: WebGL2RenderingContext | null) {
    if (!gl?.createSampler) throw new HibanaError("graphics", "WebGL 2 is needed");
    this.gl = gl;
    this.#context = wasm().GL.registerContext(gl, { majorVersion: 2, enableExtensionsByDefault: false });
    gl.canvas.addEventListener("webglcontextlost", this.#onLost);
  }

  /**
   * Draws into the bound framebuffer, within the viewport and the scissor box. Those stay as they are; set any other
   * state again before you rely on it.
   */
  draw(scene: Scene, { view, projection }: Camera, options: DrawOptions = {}): void {
    const { pixelScale = 1, linear, reversedDepth, fog, sceneDepth } = options;
    const fogKind = !fog ? fogKinds.none : fog.density === undefined ? fogKinds.linear : fogKinds.squared;
    const fogTerms = floats([...(fog?.color ?? [0, 0, 0]), fog?.start ?? 0, fog?.end ?? 0, fog?.density ?? 0], 6);
    const matrices = [floats(view, 16), floats(projection, 16)];
    if (!this.#begin()) return;

    const { gl } = this;
    const { GL } = wasm();
    const target: WebGLFramebuffer | null = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
    const sceneColor = options.sceneColor ?? (scene.hasHaze && !target ? this.#canvasSizedTexture() : undefined);
    const loans = [lend(GL.textures, sceneDepth), lend(GL.textures, sceneColor), lend(GL.framebuffers, target)];
    const settings = [pixelScale, linear, reversedDepth, loans[0].id, loans[1].id, fogKind, fogTerms];
    const status = call("web_draw", this.#renderer, scene.address, ...matrices, ...settings);
    for (const loan of loans) loan.end();
    this.#report(status);
  }

  /** Links the effect's shaders and uploads its textures now, so that its first frame does not stutter. */
  preload(effect: Effect): void {
    if (this.#begin()) this.#report(call("hibana_gl_preload", this.#renderer, effect.address));
  }

  /** Deletes all that it made in the context. */
  dispose(): void {
    if (!this.#context) return;
    this.#release();
    this.gl.canvas.removeEventListener("webglcontextlost", this.#onLost);
    wasm().GL.deleteContext(this.#context);
    this.#context = 0;
  }

  // False while the context is lost.
  #begin(): boolean {
    const { gl } = this;
    if (!this.#context) throw new HibanaError("argument", "the renderer has been disposed of");
    if (gl.isContextLost()) return false;
    wasm().GL.makeContextCurrent(this.#context);
    // Only WebGL has these two, so the C renderer does not know to turn them off.
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    if (!this.#renderer) {
      const made = new Uint32Array(1);
      checkWithText("web_gl_create", made);
      this.#renderer = made[0];
    }
    return true;
  }

  #report(status: number): void {
    if (!status || this.gl.isContextLost()) return;
    const error = errorFor(status, text("hibana_gl_error", this.#renderer));
    if (this.#reported.has(error.message)) return;
    this.#reported.add(error.message);
    this.onError(error);
  }

  #canvasSizedTexture(): WebGLTexture {
    const { gl } = this;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    if (this.#behindHaze?.width !== width || this.#behindHaze.height !== height) {
      gl.deleteTexture(this.#behindHaze?.texture ?? null);
      this.#behindHaze = { texture: gl.createTexture(), width, height };
      gl.bindTexture(gl.TEXTURE_2D, this.#behindHaze.texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGB8, width, height);
    }
    return this.#behindHaze.texture;
  }

  #release(): void {
    wasm().GL.makeContextCurrent(this.#context);
    call("hibana_gl_destroy", this.#renderer);
    this.gl.deleteTexture(this.#behindHaze?.texture ?? null);
    this.#renderer = 0;
    this.#behindHaze = undefined;
  }

  readonly #onLost = (event: Event): void => {
    event.preventDefault(); // or the browser would never restore it
    this.#release();
  };
}

// Gives one of the host's objects a number in Emscripten's table, which also reads it from the object's `name`.
function lend(table: (object | null)[], object?: { name?: number } | null): { id: number; end(): void } {
  if (!object) return { id: 0, end() {} };
  const id = wasm().GL.getNewId(table);
  const { name } = object;
  table[id] = Object.assign(object, { name: id });
  return {
    id,
    end() {
      table[id] = null;
      object.name = name;
    },
  };
}
