// For PixiJS's WebGL renderer.
import * as PIXI from "pixi.js";
import { HibanaError, Renderer, Scene } from "./index.js";

// So far before and behind the screen, in pixels, an effect that was made in 3D still shows.
const depth = 1e5;

/** Draws its `scene` in this container's turn. Positions are in the container's own pixels, with y down. */
export class HibanaContainer extends PIXI.RenderContainer {
  /** Play effects in this, and update it each frame. */
  readonly scene: Scene;
  readonly #renderers = new Map<PIXI.Renderer, Renderer>();

  constructor({ pixelsPerMeter = 100 } = {}) {
    super({});
    this.scene = new Scene({ up: "-y", unitsPerMeter: pixelsPerMeter });
  }

  override render(host: PIXI.Renderer): void {
    if (!(host instanceof PIXI.WebGLRenderer))
      throw new HibanaError("graphics", 'WebGL 2 is needed; start PixiJS with preference: "webgl"');
    const renderer = this.#renderers.get(host) ?? new Renderer(host.gl);
    this.#renderers.set(host, renderer);

    const { projectionMatrix: p, worldTransformMatrix } = host.globalUniforms.globalUniformData;
    const m = worldTransformMatrix.clone().append(this.groupTransform);
    const scale = Math.sqrt(Math.abs(m.a * m.d - m.b * m.c));
    if (scale === 0) return;
    // The view turns y up and z towards the camera, and the projection turns y back.
    const view = [m.a, -m.b, 0, 0, m.c, -m.d, 0, 0, 0, 0, -scale, 0, m.tx, -m.ty, 0, 1];
    const projection = [p.a, p.b, 0, 0, -p.c, -p.d, 0, 0, 0, 0, -1 / depth, 0, p.tx, p.ty, 0, 1];
    renderer.draw(this.scene, { view, projection }, { pixelScale: host.resolution });

    // The renderer's own resetState would also forget where it is drawing.
    for (const system of [host.state, host.shader, host.geometry, host.buffer, host.texture]) system.resetState();
  }

  override destroy(options?: PIXI.DestroyOptions): void {
    for (const renderer of this.#renderers.values()) renderer.dispose();
    this.#renderers.clear();
    this.scene.dispose();
    super.destroy(options);
  }
}
