/* Draws Hibana's effects with OpenGL 3.3 or later, OpenGL ES 3.0 or later, or WebGL 2.
 *
 *     hibana_gl* renderer;
 *     hibana_gl_create(glfwGetProcAddress, &renderer, error, sizeof error);
 *     each frame, after your opaque scene:
 *         hibana_gl_draw_scene(renderer, scene, view, projection, NULL);
 *
 * The conventions of <hibana/hibana.h> apply here too.
 *
 * Context  Make every call, destruction included, with the context that the renderer was created in
 *          current on the calling thread. The renderer has its own table of OpenGL functions, and
 *          this header includes no OpenGL header, so any loader of yours works beside it.
 * Target   Drawing goes to the bound framebuffer, within the viewport and the scissor box. Colours
 *          blend as stored, unless you ask for linear output. Alpha accumulates as coverage, to which
 *          additive sprites add nothing: a target cleared to zero ends up holding a premultiplied layer.
 * State    Any other state that you leave set is overruled, and all of it is as you left it when a
 *          call returns. Depth is OpenGL's usual kind, smaller being nearer, unless you say otherwise.
 *          WebGL is slow to ask, so there blending, masks, the depth function, the culled face and
 *          winding, and the polygon offset end up as in a new context.
 * Textures Each is uploaded when first drawn, shared between effects, and dropped when it has gone
 *          unused for two minutes, or for two seconds while more than 128 MB are held. So are meshes.
 */
#ifndef HIBANA_GL_H
#define HIBANA_GL_H

#include <hibana/hibana_scene.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hibana_gl hibana_gl;

/* The type of glfwGetProcAddress and eglGetProcAddress. SDL_GL_GetProcAddress needs a cast. */
typedef void (*hibana_gl_function)(void);
typedef hibana_gl_function (*hibana_gl_loader)(const char* name);

/* `error` may be null. On failure *renderer is null. */
HIBANA_API hibana_status hibana_gl_create(hibana_gl_loader loader, hibana_gl** renderer, char* error,
                                          size_t error_size);
HIBANA_API void hibana_gl_destroy(hibana_gl* renderer);

/* Why the last call on this renderer failed; empty if it did not. Valid until the next call. */
HIBANA_API const char* hibana_gl_error(const hibana_gl* renderer);

#define HIBANA_GL_MAX_LIGHTS 8

typedef struct hibana_gl_light {
    float position[4]; /* in world space; with w = 0, the direction to a distant light */
    float color[3];
    float range; /* the light fades to nothing at this distance; 0 for never */
} hibana_gl_light;

/* The share of a colour that is left at a distance d past fog_start. */
typedef enum hibana_gl_fog {
    HIBANA_GL_FOG_NONE = 0,
    HIBANA_GL_FOG_LINEAR = 1,             /* 1 - d / (fog_end - fog_start) */
    HIBANA_GL_FOG_EXPONENTIAL = 2,        /* exp(-d * fog_density) */
    HIBANA_GL_FOG_EXPONENTIAL_SQUARED = 3 /* exp(-(d * fog_density)^2) */
} hibana_gl_fog;

typedef struct hibana_gl_options {
    uint32_t struct_size;

    /* For soft edges: a GL_TEXTURE_2D with your scene's depth, as large as the framebuffer and not
     * attached to it. Default 0: sprites meet the scene with a hard edge. */
    uint32_t scene_depth;

    float pixel_scale;       /* multiplies sizes that are in pixels, for dense screens. Default 1 */
    uint32_t reversed_depth; /* 1 when greater depth is nearer. Default 0 */
    uint32_t force_quads;    /* 1 never uses GL_POINTS. The picture is the same. Default 0 */
    uint32_t overdraw;       /* 1 adds 1/255 to red for each sprite over a pixel, and no more. Default 0 */

    /* Gives the GL_TEXTURE_2D for a HIBANA_TEXTURE_EXTERNAL texture, premultiplied, with its top row
     * first and its filters set; or 0 if there is none. It may change the active unit's binding. */
    uint32_t (*external_texture)(void* user, const char* name);
    void* user;

    /* For heat haze: a GL_TEXTURE_2D with your scene's colours, as large as the framebuffer and not
     * attached to it. Haze is drawn first, and displaces that picture. Default 0: haze is left out. */
    uint32_t scene_color;

    /* 1 has the renderer fill scene_color from the framebuffer, which may not be multisampled, before
     * each batch of haze. Haze then keeps its turn, and displaces earlier particles too. Default 0 */
    uint32_t copy_scene_color;

    /* For lit materials. Default: a grey ambient colour and one distant light, as in the editor. */
    float ambient[3];
    uint32_t light_count;
    hibana_gl_light lights[HIBANA_GL_MAX_LIGHTS];

    /* 1 writes and blends linear light, for an sRGB or floating-point target. Colours and textures are decoded from
     * sRGB by the shader, so an external texture must not have an sRGB format. Brightness multiplies the result, and
     * the colours of lights and fog are taken to be linear already. Default 0 */
    uint32_t linear;

    /* What covers the scene turns to fog_color; what adds, subtracts, multiplies or displaces fades away. */
    uint32_t fog;        /* a hibana_gl_fog. Default: none */
    uint32_t fog_radial; /* 1 measures from the camera's position, and 0 along its axis. Default 0 */
    float fog_color[3];
    float fog_start;
    float fog_end;
    float fog_density;

    const hibana_view_options* view; /* for hibana_gl_draw_scene: this camera's layers and reach. Default null */
} hibana_gl_options;

HIBANA_API void hibana_gl_options_init(hibana_gl_options* options, size_t struct_size);

/* Culls, orders and draws all that the scene plays. The matrices, lights and fog are in the scene's axes and units;
 * the default light, left as it is, shines from above whichever way is up. It fails as hibana_gl_draw does. */
HIBANA_API hibana_status hibana_gl_draw_scene(hibana_gl* renderer, hibana_scene* scene, const float view[16],
                                              const float projection[16], const hibana_gl_options* options);

/* Draws the instances as they are now. The calls made depend on the number of emitters, and not on
 * the number of instances. `options` may be null. A batch whose texture is damaged or too large for
 * the driver is left out: the rest are drawn, and the result is HIBANA_ERROR_TEXTURE. */
HIBANA_API hibana_status hibana_gl_draw(hibana_gl* renderer, const hibana_instance* const* instances,
                                        uint32_t instance_count, const float view[16], const float projection[16],
                                        const hibana_gl_options* options);

/* The same for a list that you built: on another thread, say, or once for both eyes. */
HIBANA_API hibana_status hibana_gl_draw_list(hibana_gl* renderer, const hibana_draw_list* list, const float view[16],
                                             const float projection[16], const hibana_gl_options* options);

/* The same for batches that you picked or made yourself. A null texture is plain white. */
HIBANA_API hibana_status hibana_gl_draw_batches(hibana_gl* renderer, const hibana_batch* batches, size_t struct_size,
                                                uint32_t batch_count, const float view[16], const float projection[16],
                                                const hibana_gl_options* options);

/* Does now what the effect's first frame would have to: links every shader that it can need, under any options, and
 * uploads its textures and meshes, which are kept until hibana_gl_drop_textures. Reports damaged images. */
HIBANA_API hibana_status hibana_gl_preload(hibana_gl* renderer, const hibana_effect* effect);

/* An effect's textures, computed and decoded ahead of uploading. */
typedef struct hibana_gl_pixels hibana_gl_pixels;

/* Needs no context, so call it on a loading thread. `error` may be null. On failure *pixels is null. */
HIBANA_API hibana_status hibana_gl_pixels_create(const hibana_effect* effect, hibana_gl_pixels** pixels, char* error,
                                                 size_t error_size);
HIBANA_API void hibana_gl_pixels_destroy(hibana_gl_pixels* pixels);

/* As hibana_gl_preload, but textures that are among `pixels` are only uploaded. They may be destroyed afterwards. */
HIBANA_API hibana_status hibana_gl_preload_pixels(hibana_gl* renderer, const hibana_effect* effect,
                                                  const hibana_gl_pixels* pixels);

/* Drops every uploaded texture and mesh: between levels, say. Those still needed come back when drawn. */
HIBANA_API hibana_status hibana_gl_drop_textures(hibana_gl* renderer);

typedef struct hibana_gl_stats {
    /* Of the last draw. */
    uint64_t points;       /* sprites drawn as GL_POINTS */
    uint64_t quads;        /* sprites and ribbon segments drawn as instanced quads */
    uint64_t vertex_bytes; /* streamed to the driver */
    uint32_t draw_calls;

    /* Held now. */
    uint32_t textures;
    uint64_t texture_bytes;

    /* Of the last draw. */
    uint64_t triangles; /* of shapes, meshes, and strips with edge colours */
    uint32_t program_binds;
    uint32_t texture_binds;

    /* Since the renderer was created. A rise during play is a hitch that preloading would have spared you. */
    uint32_t programs_linked;
    uint32_t textures_decoded; /* by the renderer itself; hibana_gl_pixels do not count */
} hibana_gl_stats;

HIBANA_API hibana_status hibana_gl_get_stats(const hibana_gl* renderer, hibana_gl_stats* stats, size_t struct_size);

/* A texture's info.width * info.height * 4 bytes, top row first: as hibana_texture_pixels, but it
 * also decodes image files, whose alpha is as info.premultiplied says. Needs no context. */
HIBANA_API hibana_status hibana_gl_decode_texture(const hibana_texture* texture, uint8_t* rgba, size_t size,
                                                  char* error, size_t error_size);

#ifdef __cplusplus
}
#endif

#endif
