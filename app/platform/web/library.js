// WebGL contexts, in the form of an Emscripten library. These run on whichever thread calls them, unlike Emscripten's own.
addToLibrary({
  hibana_create_context__deps: ["$GL"],
  hibana_create_context: (onPage) => {
    const canvas = onPage ? Module.page.canvas : globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1);
    const gl = canvas?.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) return 0;
    const context = GL.registerContext(gl, { majorVersion: 2, enableExtensionsByDefault: true });
    GL.makeContextCurrent(context);
    return context;
  },

  // A browser allows only a few at a time, and would not collect this one soon enough.
  hibana_destroy_context__deps: ["$GL"],
  hibana_destroy_context: (context) => {
    GL.getContext(context).GLctx.getExtension("WEBGL_lose_context")?.loseContext();
    GL.deleteContext(context);
  },
});
