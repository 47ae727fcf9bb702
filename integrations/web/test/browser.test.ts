import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { effects, hibana, open, preset } from "./support.ts";

declare global {
  /** RGBA, top row first. */
  function pixelsOf(picture: CanvasImageSource & { width: number; height: number }): Uint8ClampedArray;
  function colorAt(picture: HTMLCanvasElement, x: number, y: number): number[];
}

const page = await open("test/page.html");
await page.evaluate(async () => {
  await (await import("hibana")).init();
  globalThis.pixelsOf = (picture) => {
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d", { willReadFrequently: true });
    context?.drawImage(picture, 0, 0);
    return context?.getImageData(0, 0, picture.width, picture.height).data ?? new Uint8ClampedArray();
  };
  globalThis.colorAt = (picture, x, y) => [
    ...pixelsOf(picture)
      .subarray(4 * (y * picture.width + x))
      .subarray(0, 3),
  ];
});

// A red square, one unit wide and one unit up.
const square = { rate: 0, bursts: [{ count: 1 }], lifetime: 9, speed: 0, size: 1, position: [0, 1, 0] };
const look = { color: "#ff0000", texture: "builtin:square", blend: "alpha" };
writeFileSync("square.json", preset({ emitters: [{ ...square, ...look }] }));
const [red, green, blue, black] = [0, 1, 2, 3].map((channel) => [0, 1, 2].map((i) => (i === channel ? 255 : 0)));

test("each shipped effect looks as hibana render draws it", async (t) => {
  let worst = 0;
  for (const file of effects) {
    // Without what the editor's stage adds.
    const shipped = JSON.parse(readFileSync(file, "utf8"));
    const { camera, poster_time: time = 1 } = shipped.preview;
    const preview = { camera, background: "#203040", scenery: false };
    writeFileSync("plain.json", JSON.stringify({ ...shipped, preview }));
    hibana("render", "plain.json", "--time", String(time), "--size", "256x192", "-o", "native.png");
    const { drawn, differing } = await page.evaluate(async (time) => {
      const { Effect, Renderer, Scene } = await import("hibana");
      const gl = new OffscreenCanvas(256, 192).getContext("webgl2", { antialias: false }) as WebGL2RenderingContext;
      const [effect, scene, renderer] = [await Effect.load("/plain.json"), new Scene(), new Renderer(gl)];
      const native = pixelsOf(await createImageBitmap(await (await fetch("/native.png")).blob()));
      const camera = effect.preview(256 / 192);
      scene.play(effect, { seed: 0 });
      scene.update(time);
      gl.clearColor(camera.background[0], camera.background[1], camera.background[2], 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      renderer.draw(scene, camera);
      const ours = pixelsOf(gl.canvas);
      const counts = { drawn: 0, differing: 0 };
      for (let at = 0; at < ours.length; at += 4) {
        const differs = (other: (i: number) => number, by: number) =>
          Number([0, 1, 2].some((i) => Math.abs(ours[at + i] - other(i)) > by));
        counts.drawn += differs((i) => 255 * camera.background[i], 2);
        counts.differing += differs((i) => native[at + i], 12);
      }
      for (const made of [effect, scene, renderer]) made.dispose();
      gl.getExtension("WEBGL_lose_context")?.loseContext();
      return counts;
    }, time);
    worst = Math.max(worst, differing);
    // Two rasterisers disagree about hard edges.
    assert.ok(
      drawn > 20 && differing <= Math.min(0.02 * 256 * 192, 0.15 * drawn),
      `${file}: ${differing} of ${drawn} pixels differ`,
    );
  }
  t.diagnostic(`at most ${worst} pixels of ${256 * 192} differ by more than 12`);
});

test("drawing waits for a lost context, and nothing grows", async () => {
  const result = await page.evaluate(async () => {
    const { Effect, memoryInUse, Renderer, Scene } = await import("hibana");
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    const gl = canvas.getContext("webgl2", { alpha: false }) as WebGL2RenderingContext;
    let objects = 0;
    for (const kind of ["Buffer", "Texture", "Sampler", "VertexArray", "Program"])
      for (const [verb, step] of [["create", 1] as const, ["delete", -1] as const]) {
        const original = Reflect.get(gl, verb + kind).bind(gl);
        Reflect.set(gl, verb + kind, (object?: object) => {
          if (object !== null) objects += step;
          return original(object);
        });
      }
    const round = async (during: (draw: () => string) => Promise<void>) => {
      const [effect, scene, renderer] = [await Effect.load("/effects/jet-exhaust.json"), new Scene(), new Renderer(gl)];
      scene.play(effect, { seed: 0 });
      scene.update(1);
      await during(() => {
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        renderer.draw(scene, effect.preview(1));
        return pixelsOf(canvas).join();
      });
      for (const made of [effect, scene, renderer]) made.dispose();
    };

    const pictures: string[] = [];
    const event = (name: string) =>
      new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve), { once: true }));
    const loser = gl.getExtension("WEBGL_lose_context");
    await round(async (draw) => {
      for (let time = 0; time < 3; ++time) {
        pictures.push(draw());
        loser?.loseContext();
        draw();
        await event("webglcontextlost");
        draw();
        loser?.restoreContext();
        await event("webglcontextrestored");
      }
    });

    const before = memoryInUse();
    objects = 0;
    for (let time = 0; time < 10; ++time) await round(async (draw) => void pictures.push(draw()));
    const shades = new Set(pictures[0].split(",")).size;
    return { growth: memoryInUse() - before, objects, pictures: new Set(pictures).size, shows: shades > 20 };
  });
  assert.deepEqual(result, { growth: 0, objects: 0, pictures: 1, shows: true });
});

test("a damaged image is reported once, and a bad preset gives the command line's message", async () => {
  hibana("render", effects[0], "--size", "64", "-o", "cut.png");
  writeFileSync("cut.png", readFileSync("cut.png").subarray(0, 60));
  for (const name of ["cut", "lost"])
    writeFileSync(`${name}.json`, readFileSync("square.json", "utf8").replace("builtin:square", `${name}.png`));
  const messages = await page.evaluate(async () => {
    const { Effect, Renderer, Scene } = await import("hibana");
    const messages = [await Effect.load("../lost.json").catch((error) => error.message.slice(3))];
    const [effect, scene] = [await Effect.load("/cut.json"), new Scene()];
    const renderer = new Renderer(new OffscreenCanvas(8, 8).getContext("webgl2"));
    renderer.onError = (error) => messages.push(`cut.json: ${error.message}`);
    scene.play(effect);
    scene.update(1);
    for (let frame = 0; frame < 3; ++frame) renderer.draw(scene, effect.preview(1));
    return messages;
  });
  assert.equal(messages.length, 2);
  assert.equal(messages[0], hibana("validate", "lost.json"));
  assert.ok(hibana("render", "cut.json", "-o", "never.png").endsWith(messages[1]), messages[1]);
});

test("three.js hides an effect behind solids, and draws on after it, also into a target", async () => {
  const seen = await page.evaluate(async () => {
    const THREE = await import("three");
    const effects = new (await import("hibana/three")).HibanaObject();
    effects.scene.play(await (await import("hibana")).Effect.load("/square.json"));
    effects.scene.update(1);
    effects.position.y = -1;
    const card = (color: string, x: number, z: number, transparent: boolean) => {
      const material = new THREE.MeshBasicMaterial({ color, transparent });
      return new THREE.Mesh(new THREE.PlaneGeometry(0.5, 0.5).translate(x, 0, 0), material).translateZ(z);
    };
    const world = new THREE.Scene().add(effects, card("#0f0", -0.5, 1, false), card("#00f", 0.5, 1, true));
    const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -5, 5);
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(64, 64);
    const places = [20, 32, 44, 62];
    const draw = () => {
      renderer.render(world, camera);
      return places.map((x) => colorAt(renderer.domElement, x, 32));
    };
    const frames = [draw(), draw()];

    const target = new THREE.WebGLRenderTarget(32, 32);
    renderer.setRenderTarget(target);
    renderer.render(world, camera);
    const row = new Uint8Array(4 * 32);
    renderer.readRenderTargetPixels(target, 0, 16, 32, 1, row);
    frames.push(places.map((x) => [...row.subarray(2 * x, 2 * x + 3)]));
    renderer.setRenderTarget(null);

    renderer.forceContextLoss();
    await new Promise((resolve) => renderer.domElement.addEventListener("webglcontextlost", () => setTimeout(resolve)));
    renderer.forceContextRestore();
    await new Promise((resolve) => renderer.domElement.addEventListener("webglcontextrestored", resolve));
    frames.push(draw());
    effects.dispose();
    return frames;
  });
  assert.deepEqual(seen, Array(4).fill([green, red, blue, black]));
});

test("PixiJS draws an effect upright and in its turn, also turned and through a filter", async () => {
  const seen = await page.evaluate(async () => {
    const PIXI = await import("pixi.js");
    const effects = new (await import("hibana/pixi")).HibanaContainer({ pixelsPerMeter: 16 });
    effects.scene.play(await (await import("hibana")).Effect.load("/square.json"));
    effects.scene.update(1);
    effects.position.set(32, 48);
    effects.scale.set(2);
    const card = (tint: string, x: number) =>
      new PIXI.Sprite({ texture: PIXI.Texture.WHITE, tint, x, width: 16, height: 32 });
    const stage = new PIXI.Container({ children: [card("#0f0", 8), effects, card("#00f", 40)] });
    const renderer = await PIXI.autoDetectRenderer({ width: 64, height: 64, preference: "webgl" });
    const draw = () => {
      renderer.render(stage);
      return [12, 20, 44, 62].map((x) => colorAt(renderer.canvas as HTMLCanvasElement, x, 16));
    };
    const frames = [draw(), draw()];
    effects.position.set(0, 16);
    effects.angle = 90;
    frames.push(draw());
    stage.filters = [new PIXI.AlphaFilter()];
    stage.filterArea = new PIXI.Rectangle(0, 0, 64, 64);
    frames.push(draw());
    effects.destroy();
    return frames;
  });
  assert.deepEqual(seen, Array(4).fill([green, red, blue, black]));
});

test("the examples play, and the guide's ten lines are the first", async () => {
  const lines = readFileSync("node_modules/hibana/README.md", "utf8").split("```js\n")[1].split("```")[0];
  assert.ok(lines.trim().split("\n").length <= 10 && readFileSync("index.html", "utf8").includes(lines));
  for (const name of ["index", "three", "pixi"]) {
    const example = await open(`${name}.html`);
    const shot = () => example.locator("canvas").screenshot({ path: `${name}.png` });
    let fire = 0;
    for (let attempt = 0; attempt < 20 && fire < 500; ++attempt) {
      await shot();
      fire = await page.evaluate(async (name) => {
        const pixels = pixelsOf(await createImageBitmap(await (await fetch(`/${name}.png`)).blob()));
        return pixels.filter((red, i) => i % 4 === 0 && red > 240 && pixels[i + 1] > 120 && pixels[i + 2] < 110).length;
      }, name);
    }
    assert.ok(fire >= 500, `${name}: ${fire} pixels of fire`);
    await example.close();
  }
});
