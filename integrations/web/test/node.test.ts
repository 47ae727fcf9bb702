import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Effect, init, memoryInUse, Scene } from "hibana";
import { effects, hibana, preset } from "./support.ts";

await init();

test("all that a page can load is at most 400 KB gzipped", (t) => {
  const folder = "node_modules/hibana/dist/";
  const files = readdirSync(folder).filter((name) => /\.(js|wasm)$/.test(name));
  const size = files.reduce((sum, name) => sum + gzipSync(readFileSync(folder + name)).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(files.includes("hibana.wasm") && size <= 400_000);
});

test("each shipped effect has the native hash", async () => {
  for (const file of effects) {
    const scene = new Scene();
    const playing = scene.play(await Effect.load(file), { seed: 7 });
    for (let frame = 0; frame < 5; ++frame) scene.update(0.025);
    assert.equal(playing.hash(), hibana("simulate", file, "--time", "0.125", "--seed", "7", "--hash"), file);
    scene.dispose();
  }
});

test("points, grids and single samples of a field agree", () => {
  const effect = Effect.parse(preset({ fields: [{ name: "hills", octaves: 3 }], waves: [{ name: "shake" }] }));
  const field = effect.field("hills");
  const grid = field.grid(4, 2, { origin: [0.25, 0.5, 0], extent: [2, 1, 1] });
  assert.ok(Math.abs(grid[5] - field.sample(0.75, 1)) < 1e-5 && new Set(grid).size === 8);
  assert.equal(field.points([0, 0.75], [0, 1])[1], field.sample(0.75, 1));
  assert.notEqual(effect.wave().sample(0.3), effect.wave().sample(0.4));
  assert.throws(() => effect.field("valleys"), { code: "not-found" });
  assert.throws(() => field.points([0, 1], [0]), { code: "argument" });
  field.dispose();
  assert.throws(() => field.sample(0, 0), { code: "argument" });
});

test("a bad preset gives the command line's message", async () => {
  writeFileSync("empty.png", "");
  const bad = {
    "empty.json": "",
    "cut.json": '{"format": "hibana", "version": 1, "emitters": [{',
    "other.json": "[1, 2]",
    "deep.json": "[".repeat(100_000),
    "later.json": preset({ version: 99 }),
    "keys.json": preset({ emitters: [{ rat: 5, rate: "many", lifetime: -1, size: 1e30, speed: 2 ** 60 }] }),
    "numbers.json": preset({ emitters: [-0.1, -1.5e-7, -123456.789, -1e14, -3e20].map((rate) => ({ rate })) }),
    "huge.json": preset({ emitters: [{ capacity: 2e9 }] }),
    "lost 炎.json": preset({ emitters: [{ texture: "炎.png" }] }),
    "blank.json": preset({ emitters: [{ texture: "empty.png" }] }),
    "circle.json": preset({ emitters: [{ name: "again", preset: "circle.json" }] }),
  };
  for (const [name, json] of Object.entries(bad)) writeFileSync(name, json);
  for (const name of [...Object.keys(bad), "absent.json"])
    await assert.rejects(Effect.load(name), { name: "HibanaError", message: hibana("validate", name) });
});

test("files are found beside the preset that names them, and a failed reload changes nothing", async () => {
  mkdirSync("тест %25/parts", { recursive: true });
  hibana("render", effects[0], "--size", "8", "-o", "тест %25/parts/#1.png");
  writeFileSync("тест %25/parts/sparks.json", preset({ emitters: [{ name: "sparks", texture: "#1.png" }] }));
  writeFileSync("тест %25/hit.json", preset({ emitters: [{ name: "hit", preset: "parts/sparks.json" }] }));
  const effect = await Effect.load("тест %25/hit.json");
  await assert.rejects(effect.reload("absent.json"), { code: "file" });
  assert.match(effect.names("emitters").join(), /sparks/);
  await effect.reload("effects/campfire.json");
  assert.doesNotMatch(effect.names("emitters").join(), /hit/);
});

test("particles fall in a wind, hit a collider, and are reported", () => {
  const emitter = { rate: 0, bursts: [{ count: 3 }], lifetime: 2, speed: 0, gravity: [0, -10, 0] };
  const scene = new Scene();
  scene.addCollider({ shape: "plane", position: [0, -1, 0] });
  scene.addForce({ kind: "push", vector: [5, 0, 0] });
  const effect = Effect.parse(preset({ emitters: [{ ...emitter, colliders: [{ type: "world" }] }] }));
  const playing = scene.play(effect, { position: [10, 0, 0], events: ["collision"] });
  scene.update(0.5);
  const hits = scene.events();
  assert.deepEqual([scene.particles, hits.length, hits[0].kind, hits[0].id], [3, 3, "collision", playing.id]);
  assert.ok(hits[0].position[0] > 10.2 && Math.abs(hits[0].position[1] + 1) < 0.1 && hits[0].normal[1] === 1);

  assert.throws(() => playing.setNumber("power", 1), { code: "not-found" });
  assert.throws(() => scene.update(Number.NaN), { code: "argument" });
  playing.stop();
  scene.update(3);
  assert.ok(playing.finished);
  playing.setPosition(1, 2);
  playing.setOpacity(0.5);
});

test("running out of memory is an error, after which all is well", () => {
  const exhaust = () => {
    const effect = Effect.parse(preset({ emitters: [{ capacity: 10_000_000 }] }));
    const scene = new Scene();
    assert.throws(() => Array.from({ length: 100 }, () => scene.play(effect)), { code: "memory" });
    scene.dispose();
    effect.dispose();
    return memoryInUse();
  };
  const first = exhaust();
  assert.ok(first < 20e6);
  // The allocator counts alignment padding, which moves the total by a few bytes. A leak takes at least 16 each time.
  const rounds = 100;
  for (let round = 1; round < rounds; ++round) exhaust();
  assert.ok(exhaust() - first < 8 * rounds);
});
