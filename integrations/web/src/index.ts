export { type Camera, Effect, type ParseOptions } from "./effect.js";
export type { Field, GridOptions, Vector, Wave } from "./noise.js";
export { type DrawOptions, type Fog, Renderer } from "./renderer.js";
export { HibanaError, init, memoryInUse } from "./runtime.js";
export type { Collider, Force, ParticleEvent, Place, Placed, Playing, PlayOptions, SceneOptions } from "./scene.js";
export { Scene } from "./scene.js";
