import type { Effect } from "./effect.js";
import type { Vector } from "./noise.js";
import { call, check, create, errorFor, floats, Resource } from "./runtime.js";

// Each in the order of its enum in the C API.
const ups = ["y", "z", "-y"] as const;
const eventKinds = ["birth", "death", "collision"] as const;
const colliderShapes = ["plane", "sphere", "box", "capsule"] as const;
const forceKinds = ["wind", "push", "attractor", "vortex"] as const;

export interface SceneOptions {
  /** "-y" is for a 2D game whose y runs down the screen. Default "y" */
  up?: (typeof ups)[number];
  /** A preset's unit is a metre. Default 1 */
  unitsPerMeter?: number;
}

/** Default: the origin. */
export interface Place {
  position?: Vector;
  /** 16 numbers, column by column, in place of `position`. */
  transform?: ArrayLike<number>;
}

export interface PlayOptions extends Place {
  /** 0 is as seen in the editor. Default: no two look alike. */
  seed?: number;
  /** Those that `Scene.events` is to report. */
  events?: readonly ParticleEvent["kind"][];
}

export interface ParticleEvent {
  kind: (typeof eventKinds)[number];
  /** The `id` of what played it. */
  id: bigint;
  /** An index into `effect.names("emitters")`. */
  emitter: number;
  position: Float32Array;
  velocity: Float32Array;
  normal: Float32Array;
}

export interface Collider extends Place {
  shape: (typeof colliderShapes)[number];
  radius?: number;
  length?: number;
  size?: Vector;
}

export interface Force extends Place {
  kind: (typeof forceKinds)[number];
  vector?: Vector;
  strength?: number;
  /** It fades to nothing at this distance. Default: it acts everywhere. */
  radius?: number;
}

function matrixOf({ position: [x, y, z] = [0, 0, 0], transform }: Place): Float32Array {
  return floats(transform ?? [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1], 16);
}

function word(name: string, ...args: (number | boolean | Float32Array)[]): bigint {
  const out = new BigUint64Array(1);
  check(name, ...args, out);
  return out[0];
}

const hex = (hash: bigint) => hash.toString(16).padStart(16, "0");

/** Plays any number of effects: it pools, updates, culls and orders them. */
export class Scene extends Resource {
  /** @internal Whether anything that it has played needs the picture behind it. */
  hasHaze = false;

  constructor({ up = "y", unitsPerMeter = 1 }: SceneOptions = {}) {
    super(create("web_scene_create", ups.indexOf(up), unitsPerMeter), "hibana_scene_destroy");
  }

  /** Starts the effect, which shows after the next update, and ends by itself or after a stop. */
  play(effect: Effect, options: PlayOptions = {}): Playing {
    const { seed, events = [] } = options;
    const kinds = events.reduce((flags, kind) => flags | (1 << eventKinds.indexOf(kind)), 0);
    const id = word("web_play", this.address, effect.address, matrixOf(options), seed ?? 0, seed === undefined, kinds);
    this.hasHaze ||= effect.hasHaze;
    return new Playing(this, id);
  }

  /** Plays on by 0 to 3600 seconds. The result does not depend on how time is divided into frames. */
  update(seconds: number): void {
    check("hibana_scene_update", this.address, seconds);
  }

  /** Those of the last update, up to 1024. */
  events(): ParticleEvent[] {
    const count = call("web_events", this.address, 0, 0, 0, 0);
    const ids = new BigUint64Array(count);
    const numbers = new Uint32Array(2 * count);
    const vectors = new Float32Array(9 * count);
    call("web_events", this.address, count, ids, numbers, vectors);
    return Array.from(ids, (id, i) => {
      const [position, velocity, normal] = [0, 3, 6].map((at) => vectors.subarray(9 * i + at, 9 * i + at + 3));
      return {
        id,
        kind: eventKinds[Math.log2(numbers[2 * i])],
        emitter: numbers[2 * i + 1],
        position,
        velocity,
        normal,
      };
    });
  }

  /** Particles hit it where their emitter has a collider of the type "world". */
  addCollider(collider: Collider): Placed {
    const { shape, radius = 1, length = 1, size = [1, 1, 1] } = collider;
    const form = [colliderShapes.indexOf(shape), radius, length, floats(size, 3)];
    return new Placed(this, word("web_add_collider", this.address, ...form, matrixOf(collider)));
  }

  /** It acts on emitters by their `world_forces` share. */
  addForce(force: Force): Placed {
    const { kind, vector = [0, 0, 0], strength = 0, radius = 0 } = force;
    const form = [forceKinds.indexOf(kind), floats(vector, 3), strength, radius];
    return new Placed(this, word("web_add_force", this.address, ...form, matrixOf(force)));
  }

  /** Keeps the living particles near this number by thinning births. 0, the default, is no budget. */
  setBudget(particles: number): void {
    check("hibana_scene_set_budget", this.address, particles);
  }

  /** How many are alive. */
  get particles(): number {
    return call("web_particles", this.address);
  }

  /** Of all that plays, for checking that two machines agree. */
  hash(): string {
    return hex(word("hibana_scene_hash", this.address));
  }
}

/** Something in a scene. It needs no disposing, and calls on it do nothing once it is gone. */
export class Placed {
  protected readonly scene: Scene;
  readonly id: bigint;

  /** @internal */
  constructor(scene: Scene, id: bigint) {
    this.scene = scene;
    this.id = id;
  }

  /** @internal */
  protected tell(name: string, ...args: (number | string | Float32Array)[]): void {
    const status = this.scene.address && call(name, this.scene.address, this.id, ...args);
    if (status && errorFor(status).code !== "not-found") throw errorFor(status);
  }

  /** 16 numbers, column by column. An effect's births are spread along the way there. */
  setTransform(matrix: ArrayLike<number>): void {
    this.tell("hibana_scene_set_transform", floats(matrix, 16));
  }

  remove(): void {
    this.tell("hibana_scene_remove");
  }
}

/** An effect that plays in a scene. */
export class Playing extends Placed {
  /** Zero once it has ended. */
  get #instance(): number {
    return call("hibana_scene_instance", this.scene.address, this.id);
  }

  #change(name: string, ...args: (number | string | boolean | Float32Array)[]): void {
    if (this.#instance) check(name, this.#instance, ...args);
  }

  get finished(): boolean {
    return !call("hibana_scene_playing", this.scene.address, this.id);
  }

  /** Ends emission. What lives plays out. */
  stop(): void {
    this.tell("hibana_scene_stop");
  }

  setPosition(x: number, y: number, z = 0): void {
    this.tell("hibana_scene_set_position", x, y, z);
  }

  /** Jumps there, with no births along the way. */
  teleport(place: Place): void {
    this.tell("hibana_scene_teleport", matrixOf(place));
  }

  /** One of the preset's parameters, as are the next two. */
  setNumber(name: string, value: number): void {
    this.#change("hibana_instance_set_number", name, value);
  }

  setColor(name: string, red: number, green: number, blue: number, alpha = 1): void {
    this.#change("hibana_instance_set_color", name, Float32Array.of(red, green, blue, alpha));
  }

  setPoint(name: string, x: number, y: number, z = 0): void {
    if (!this.finished) check("hibana_scene_set_point", this.scene.address, this.id, name, x, y, z);
  }

  /** This and the next four retune any effect, whatever its parameters. */
  setScale(scale: number): void {
    this.#change("hibana_instance_set_scale", scale);
  }

  setTimeScale(scale: number): void {
    this.#change("hibana_instance_set_time_scale", scale);
  }

  setHueShift(degrees: number): void {
    this.#change("hibana_instance_set_hue_shift", degrees);
  }

  setTint(red: number, green: number, blue: number): void {
    this.#change("hibana_instance_set_tint", Float32Array.of(red, green, blue));
  }

  setOpacity(opacity: number): void {
    this.#change("hibana_instance_set_opacity", opacity);
  }

  setVisible(emitter: string, visible: boolean): void {
    this.#change("hibana_instance_set_visible", emitter, visible);
  }

  burst(emitter: string, count: number): void {
    this.#change("hibana_instance_burst", emitter, count);
  }

  /** Shows that moment, exactly as playing from the start would. */
  seek(time: number): void {
    this.#change("hibana_instance_seek", time);
  }

  /** What `hibana simulate --hash` prints for the same seed and time. Throws once it has finished. */
  hash(): string {
    return hex(word("hibana_instance_hash", this.#instance));
  }
}
