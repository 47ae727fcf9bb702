import { check, floats, Resource } from "./runtime.js";

export type Vector = readonly [x: number, y: number, z: number];

export interface GridOptions {
  /** Samples along z. Default 1 */
  depth?: number;
  /** Sample (i, j, k) lies at origin + (i, j, k) * extent / size, in cells. Default: the field as the editor shows it. */
  origin?: Vector;
  extent?: Vector;
  time?: number;
}

/** Coordinates are in noise cells, and values lie roughly between -1 and 1. */
export class Field extends Resource {
  sample(x: number, y: number, z = 0, time = 0): number {
    const value = new Float32Array(1);
    check("hibana_field_sample", this.address, x, y, z, time, value);
    return value[0];
  }

  /** Many points at once. */
  points(x: ArrayLike<number>, y: ArrayLike<number>, z?: ArrayLike<number>, time = 0): Float32Array {
    const values = new Float32Array(x.length);
    const [xs, ys, zs] = [x, y, z].map((axis) => axis && floats(axis, x.length));
    check("hibana_field_sample_points", this.address, xs, ys, zs, x.length, time, values);
    return values;
  }

  /** The fastest way to sample. x varies fastest. */
  grid(width: number, height: number, { depth = 1, origin, extent, time = 0 }: GridOptions = {}): Float32Array {
    const values = new Float32Array(width * height * depth);
    const [from, span] = [origin, extent].map((vector) => vector && Float64Array.of(vector[0], vector[1], vector[2]));
    check("web_grid", this.address, Uint32Array.of(width, height, depth), from, span, time, values, values.length);
    return values;
  }
}

export class Wave extends Resource {
  /** The wave after so many seconds of playing. */
  sample(time: number): number {
    const value = new Float32Array(1);
    check("hibana_wave_sample", this.address, time, value);
    return value[0];
  }
}
