// For three.js's WebGLRenderer.
import * as THREE from "three";
import { type DrawOptions, type Fog, Renderer, Scene, type SceneOptions } from "./index.js";

/** Draws its `scene` in their turn among transparent objects, in this object's own space. */
export class HibanaObject extends THREE.Mesh<THREE.BufferGeometry, THREE.Material> {
  /** Play effects in this, and update it each frame. */
  readonly scene: Scene;
  /** Overrules what is taken from the three.js renderer and scene. */
  options: DrawOptions = {};
  readonly #renderers = new Map<THREE.WebGLRenderer, Renderer>();

  constructor(options?: SceneOptions) {
    // An empty mesh, which is there to be given a turn.
    super(new THREE.BufferGeometry(), new THREE.MeshBasicMaterial({ transparent: true }));
    this.frustumCulled = false;
    this.scene = new Scene(options);
  }

  override onAfterRender(
    host: THREE.WebGLRenderer,
    scene: THREE.Scene,
    camera: THREE.Camera,
    _geometry: THREE.BufferGeometry,
    material: THREE.Material,
  ): void {
    if (material !== this.material) return; // a pass for depth or normals
    const renderer = this.#renderers.get(host) ?? new Renderer(host.getContext() as WebGL2RenderingContext);
    this.#renderers.set(host, renderer);

    const target = host.getRenderTarget();
    const linear = target !== null && !("isXRRenderTarget" in target);
    const reversedDepth = host.state.buffers.depth.getReversed();
    renderer.draw(
      this.scene,
      { view: this.modelViewMatrix.elements, projection: camera.projectionMatrix.elements },
      { pixelScale: host.getPixelRatio(), linear, reversedDepth, fog: fogOf(scene, linear), ...this.options },
    );

    // three.js must forget the state that it had set, and doing so also makes it forget where it was drawing.
    const where = [host.getActiveCubeFace(), host.getActiveMipmapLevel()];
    const viewport = camera.viewport ?? host.getCurrentViewport(new THREE.Vector4());
    host.resetState();
    host.state.buffers.depth.setReversed(reversedDepth);
    host.setRenderTarget(target, ...where);
    host.state.viewport(viewport);
  }

  override dispose(): void {
    for (const renderer of this.#renderers.values()) renderer.dispose();
    this.#renderers.clear();
    this.scene.dispose();
    this.geometry.dispose();
    this.material.dispose();
    super.dispose();
  }
}

function fogOf({ fog }: THREE.Scene, linear: boolean): Fog | undefined {
  if (!fog) return undefined;
  const { r, g, b } = linear ? fog.color : fog.color.clone().convertLinearToSRGB();
  const color = [r, g, b] as const;
  return "density" in fog ? { color, density: fog.density } : { color, start: fog.near, end: fog.far };
}
