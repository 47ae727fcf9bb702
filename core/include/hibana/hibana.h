/* Hibana: plays the particle effects and noise fields that the Hibana editor saves.
 *
 *     hibana_effect* effect;
 *     hibana_instance* instance;
 *     char error[512];
 *     if (hibana_effect_load_file("campfire.json", NULL, &effect, error, sizeof error)) puts(error);
 *     hibana_instance_create(effect, NULL, &instance);
 *     each frame: hibana_instance_update(instance, seconds), then draw with <hibana/hibana_gl.h>,
 *                 or fill a hibana_draw_list and hand its arrays to your own renderer.
 *
 * Units      Seconds, world units, y up, right-handed. Matrices are 16 floats in column-major order,
 *            as in OpenGL and GLM. Text and paths are UTF-8. Colours are sRGB and blend as stored.
 * Errors     A call that can fail returns a hibana_status and changes nothing when it fails. Nothing
 *            throws or aborts. A null handle is an error; destroying one does nothing.
 * Growth     Structs only gain members at their end. Fill an options struct with its _init function
 *            and then change what you need; pass sizeof for structs that Hibana fills.
 * Lifetimes  Handles may be destroyed in any order: each keeps alive what it needs.
 * Threads    There is no global state and Hibana starts no thread. Any number of threads may make
 *            calls that take a handle as const; a call that takes it as non-const needs it alone.
 *            Reloading an effect also needs that none of its instances is in use.
 * Results    The same preset, seed and time give the same bits, whatever the frame pattern, thread
 *            count, processor, locale or floating-point mode of the caller.
 */
#ifndef HIBANA_H
#define HIBANA_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define HIBANA_API __attribute__((visibility("default")))
#else
#define HIBANA_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Status and version ---------------------------------------------------------------------- */

typedef enum hibana_status {
    HIBANA_OK = 0,
    HIBANA_ERROR_ARGUMENT = 1,     /* a null pointer, a NaN, an index out of range */
    HIBANA_ERROR_MEMORY = 2,       /* the allocator refused */
    HIBANA_ERROR_FILE = 3,         /* the preset file cannot be read */
    HIBANA_ERROR_PRESET = 4,       /* the preset has mistakes; the error text lists them */
    HIBANA_ERROR_NOT_A_PRESET = 5, /* an empty file, or another tool's */
    HIBANA_ERROR_TOO_NEW = 6,      /* saved by a later Hibana */
    HIBANA_ERROR_TEXTURE = 7,      /* missing, damaged, or outside asset_root */
    HIBANA_ERROR_LIMIT = 8,        /* more than a stated limit allows */
    HIBANA_ERROR_NOT_FOUND = 9,    /* no emitter, field, wave or parameter has that name */
    HIBANA_ERROR_BUFFER = 10,      /* the buffer you passed is too small */
    HIBANA_ERROR_STATE = 11,       /* a saved state is damaged, or belongs to another effect */
    HIBANA_ERROR_GRAPHICS = 12,    /* OpenGL 3.3 is not available, or the driver refused */
    HIBANA_ERROR_INTERNAL = 13,    /* a fault in Hibana, or an exception from one of your callbacks */
    HIBANA_ERROR_MESH = 14         /* missing, damaged, outside asset_root, or not yet converted */
} hibana_status;

/* A sentence for any status. Never null; lives for ever. */
HIBANA_API const char* hibana_status_message(hibana_status status);

/* "major.minor.patch" of the library in use. */
HIBANA_API const char* hibana_version(void);

/* The instruction sets usable on this processor, fastest first; null past the last. */
HIBANA_API const char* hibana_simd_name(uint32_t index);

/* ---- Your memory and your threads ------------------------------------------------------------ */

typedef void (*hibana_task)(void* task_data, uint32_t index);

typedef struct hibana_host {
    uint32_t struct_size;
    void* user; /* passed to the functions below */

    /* Serves particle storage, event buffers and draw arrays: all that grows with particle counts.
     * Loaded presets and the handles themselves use the C++ heap. Set both or neither. */
    void* (*allocate)(void* user, size_t size, size_t alignment);
    void (*release)(void* user, void* memory, size_t size);

    /* Calls task(task_data, i) once for each i below count, on any threads and in any order, and
     * returns when all are done. Used only for work large enough to gain from it. */
    void (*parallel_for)(void* user, uint32_t count, hibana_task task, void* task_data);
} hibana_host;

HIBANA_API void hibana_host_init(hibana_host* host, size_t struct_size);

/* ---- Effects: loaded presets, shared by any number of instances ------------------------------- */

typedef struct hibana_effect hibana_effect;

/* One mistake or warning in a preset. The strings live until the callback returns. */
typedef struct hibana_problem {
    const char* code;    /* stable, such as "unknown-key" */
    const char* path;    /* such as "emitters.sparks.rate"; empty for the file as a whole */
    const char* message; /* what is wrong, and the remedy */
    uint32_t line;       /* from 1; 0 when no line is to blame */
    uint32_t column;
    uint32_t is_warning; /* 1 when the preset loads all the same */
} hibana_problem;

typedef struct hibana_load_options {
    uint32_t struct_size;
    const hibana_host* host; /* copied; serves the effect's instances and fields. Default null */
    void* user;              /* passed to the callbacks below */

    /* Supplies every file that a preset names, images and others, from your own archives in place
     * of the file system. `path` is the file's path joined to `folder`. Return 1 and set the bytes,
     * which are copied before the next call; or 0 if there is no such file. Return 1 with a size
     * of 0 to keep an image that is only drawn to yourself: it is then HIBANA_TEXTURE_EXTERNAL. */
    int (*read_texture)(void* user, const char* path, const void** bytes, size_t* size);

    /* Hears of every problem, warnings included. */
    void (*on_problem)(void* user, const hibana_problem* problem);

    /* Where relative paths start. Default null: the preset's folder when loading a file,
     * and the working directory when loading from memory. */
    const char* folder;

    /* For mods: refuses files that lie outside this folder, after following ".." and links.
     * With read_texture the check is on the path's text alone. Default null: no restriction. */
    const char* asset_root;

    /* Changes made while loading, each as PATH=JSON: "emitters.sparks.rate=200". */
    const char* const* overrides;
    uint32_t override_count;

    /* One of hibana_simd_name(). Changes speed, never results. Default null: the fastest. */
    const char* simd;

    /* Each starts at Hibana's own limit (docs/limits.md) and may be lowered. */
    uint64_t max_preset_bytes;
    uint64_t max_texture_bytes;  /* all image files of the preset together */
    uint64_t max_instance_bytes; /* particle storage of one instance */
    uint64_t max_prewarm_steps;  /* particle steps spent on prewarming one instance */
    uint32_t max_particles;      /* capacities of all emitters together */
    uint32_t max_texture_side;   /* pixels */
    uint64_t max_mesh_bytes;     /* all mesh files of the preset together */
} hibana_load_options;

HIBANA_API void hibana_load_options_init(hibana_load_options* options, size_t struct_size);

/* `options` and `error` may be null. On failure *effect is null and `error` holds as many lines
 * as fit, each "file:line:column: path: what is wrong, and the remedy". */
HIBANA_API hibana_status hibana_effect_load_file(const char* path, const hibana_load_options* options,
                                                 hibana_effect** effect, char* error, size_t error_size);
HIBANA_API hibana_status hibana_effect_load_memory(const void* json, size_t size, const hibana_load_options* options,
                                                   hibana_effect** effect, char* error, size_t error_size);

/* Hot reload. Each instance changes over in its next update, as by hibana_instance_set_effect.
 * On failure the old effect plays on. */
HIBANA_API hibana_status hibana_effect_reload_file(hibana_effect* effect, const char* path,
                                                   const hibana_load_options* options, char* error, size_t error_size);
HIBANA_API hibana_status hibana_effect_reload_memory(hibana_effect* effect, const void* json, size_t size,
                                                     const hibana_load_options* options, char* error,
                                                     size_t error_size);

HIBANA_API void hibana_effect_destroy(hibana_effect* effect);

typedef enum hibana_part {
    HIBANA_PART_EMITTER = 0,
    HIBANA_PART_FIELD = 1,
    HIBANA_PART_WAVE = 2,
    HIBANA_PART_PARAMETER = 3
} hibana_part;

/* The name of an emitter, field, wave or parameter, in the preset's order; null past the last.
 * Valid until the effect is reloaded or destroyed. */
HIBANA_API const char* hibana_effect_part_name(const hibana_effect* effect, hibana_part part, uint32_t index);

typedef enum hibana_parameter_type {
    HIBANA_PARAMETER_NUMBER = 0,
    HIBANA_PARAMETER_COLOR = 1,
    HIBANA_PARAMETER_POINT = 2
} hibana_parameter_type;

typedef struct hibana_parameter_info {
    const char* name; /* valid until the effect is reloaded or destroyed */
    uint32_t type;    /* a hibana_parameter_type */
    float value[4];   /* until a game sets another: a number, R, G, B and A, or a point in the effect's space */
} hibana_parameter_info;

/* Each parameter, for showing in your own tools; HIBANA_ERROR_NOT_FOUND past the last. */
HIBANA_API hibana_status hibana_effect_parameter(const hibana_effect* effect, uint32_t index,
                                                 hibana_parameter_info* info, size_t struct_size);

/* The camera and background that the artist previewed with, for a viewport of this width / height.
 * Each output may be null. */
HIBANA_API hibana_status hibana_effect_preview(const hibana_effect* effect, float aspect, float view[16],
                                               float projection[16], float background[4]);

/* ---- Instances: an effect playing somewhere --------------------------------------------------- */

typedef struct hibana_instance hibana_instance;

typedef enum hibana_event_kind {
    HIBANA_EVENT_BIRTH = 1,
    HIBANA_EVENT_DEATH = 2,
    HIBANA_EVENT_COLLISION = 4
} hibana_event_kind;

typedef struct hibana_instance_options {
    uint32_t struct_size;
    uint32_t seed;           /* mixed with the preset's seed. Default 0: as seen in the editor */
    uint32_t event_kinds;    /* hibana_event_kind flags to record. Default 0: none, at no cost */
    uint32_t event_capacity; /* events kept from one update; the rest are counted. Default 1024 */
} hibana_instance_options;

HIBANA_API void hibana_instance_options_init(hibana_instance_options* options, size_t struct_size);

/* Allocates all the memory that the instance will need. It starts at its first update, so that a
 * transform set before then applies to its first particles. `options` may be null. */
HIBANA_API hibana_status hibana_instance_create(const hibana_effect* effect, const hibana_instance_options* options,
                                                hibana_instance** instance);
HIBANA_API void hibana_instance_destroy(hibana_instance* instance);

/* Plays on by 0 to 3600 seconds. Allocates nothing, except once after a reload. */
HIBANA_API hibana_status hibana_instance_update(hibana_instance* instance, double seconds);

/* Plays up to `max_ticks` sixtieths of a second of the prewarm, which the first update would
 * otherwise play whole, and sets *done (which may be null) to the share played so far: 1 at the
 * end. For spreading a long prewarm over frames; the result is the same. */
HIBANA_API hibana_status hibana_instance_prewarm(hibana_instance* instance, uint32_t max_ticks, float* done);

/* Shows the moment `time`, exactly as playing from the start with the present transform and
 * parameters would. Going back replays from the start; the replay may be at most 3600 seconds. */
HIBANA_API hibana_status hibana_instance_seek(hibana_instance* instance, double time);

/* Removes all particles and returns to time 0. Keeps the transform and parameters. */
HIBANA_API hibana_status hibana_instance_restart(hibana_instance* instance);

/* Restarts with another seed. */
HIBANA_API hibana_status hibana_instance_set_seed(hibana_instance* instance, uint32_t seed);

/* Ends emission and starts the effect's ending, if it has one. The living particles, with their
 * children and sub-emitters, play out or fade as the preset says. */
HIBANA_API hibana_status hibana_instance_stop(hibana_instance* instance);

/* Emits `count` particles now from the named emitter, even after a stop. */
HIBANA_API hibana_status hibana_instance_burst(hibana_instance* instance, const char* emitter, uint32_t count);

/* Where the instance will be at the end of the next update; births are spread along the way there.
 * Scale applies to sizes, speeds and forces too. The scale may be up to 1e4, the position 1e9. */
HIBANA_API hibana_status hibana_instance_set_transform(hibana_instance* instance, const float matrix[16]);

/* The same, changing the position alone. */
HIBANA_API hibana_status hibana_instance_set_position(hibana_instance* instance, float x, float y, float z);

/* Jumps there at once: no births along the way, no inherited velocity, and ribbons break. */
HIBANA_API hibana_status hibana_instance_teleport(hibana_instance* instance, const float matrix[16]);

/* Named parameters of the preset, for this instance alone. Values lie between 0 and 1000. */
HIBANA_API hibana_status hibana_instance_set_number(hibana_instance* instance, const char* name, float value);
HIBANA_API hibana_status hibana_instance_set_color(hibana_instance* instance, const char* name, const float rgba[4]);

/* A point parameter, such as a target to fly to, in world space. */
HIBANA_API hibana_status hibana_instance_set_point(hibana_instance* instance, const char* name, float x, float y,
                                                   float z);

/* Retune any effect, on top of what its preset says; no binding is needed. A restart keeps them.
 *   scale       0 to 1000; multiplies the transform's
 *   time scale  0 to 100; multiplies the seconds of updates and seeks
 *   hue shift   in degrees; turns the textures' colours too, and leaves white white
 *   tint        0 to 1000; above 1 it brightens and keeps its hue
 *   opacity     0 to 1 */
HIBANA_API hibana_status hibana_instance_set_scale(hibana_instance* instance, float scale);
HIBANA_API hibana_status hibana_instance_set_time_scale(hibana_instance* instance, float time_scale);
HIBANA_API hibana_status hibana_instance_set_hue_shift(hibana_instance* instance, float degrees);
HIBANA_API hibana_status hibana_instance_set_tint(hibana_instance* instance, const float rgb[3]);
HIBANA_API hibana_status hibana_instance_set_opacity(hibana_instance* instance, float opacity);

/* A hidden emitter plays on but is left out of draw lists. A group's name stands for all it holds. */
HIBANA_API hibana_status hibana_instance_set_visible(hibana_instance* instance, const char* emitter, int visible);

/* Carries on under another effect, keeping time, transform, the parameters you set, and the
 * particles of emitters that keep their name (or, when renamed, their place in the list). */
HIBANA_API hibana_status hibana_instance_set_effect(hibana_instance* instance, const hibana_effect* effect);

typedef struct hibana_stats {
    double time;             /* seconds played, before any time scale */
    double clock;            /* scaled time plus the longest prewarm: what fields and waves see */
    uint64_t born;           /* since the start */
    uint64_t dropped;        /* births refused because an emitter was at its capacity */
    uint64_t bytes;          /* particle storage held */
    uint32_t alive;          /* particles now */
    uint32_t capacity;       /* the most that can be alive */
    uint32_t events_dropped; /* in the last update */
    uint32_t finished;       /* 1 when nothing is alive and nothing more will be born */
} hibana_stats;

/* Counts for one emitter or group, or for all of them when `emitter` is null. */
HIBANA_API hibana_status hibana_instance_stats(const hibana_instance* instance, const char* emitter,
                                               hibana_stats* stats, size_t struct_size);

/* 1 when nothing is alive and nothing more will be born, and for a null handle. */
HIBANA_API int hibana_instance_finished(const hibana_instance* instance);

/* A world-space box around all that the instance draws now. It may leave room for particles as large as they have
 * been; sprites sized in pixels count as points. With nothing alive, both corners are the instance's position. */
HIBANA_API hibana_status hibana_instance_bounds(const hibana_instance* instance, float min[3], float max[3]);

/* A hash of the time and every living particle, for checking that two machines agree. */
HIBANA_API hibana_status hibana_instance_hash(const hibana_instance* instance, uint64_t* hash);

typedef struct hibana_event {
    double time;
    uint32_t kind;    /* a hibana_event_kind */
    uint32_t emitter; /* index, for hibana_effect_part_name */
    uint32_t id;      /* the particle's birth number within its emitter */
    float position[3];
    float velocity[3]; /* after the bounce, for a collision */
    float normal[3];   /* of the surface, for a collision */
} hibana_event;

/* The events of the last update; they are found at the end of each 1/60 s tick. Copies up to
 * `capacity` of them and sets *count to how many there are. `events` may be null to only count. */
HIBANA_API hibana_status hibana_instance_events(const hibana_instance* instance, hibana_event* events,
                                                size_t struct_size, uint32_t capacity, uint32_t* count);

typedef struct hibana_particle {
    uint32_t emitter;
    uint32_t id;
    float age;
    float lifetime;
    float position[3];
    float velocity[3];
    float size;
    float rotation; /* radians, anticlockwise on screen */
    float color[4];
    float brightness;
} hibana_particle;

/* The living particles in world space, by emitter and then by birth; counted and copied as events
 * are. For game logic and tools: a draw list is much faster. */
HIBANA_API hibana_status hibana_instance_particles(const hibana_instance* instance, hibana_particle* particles,
                                                   size_t struct_size, uint32_t capacity, uint32_t* count);

/* For rollback. Sets *size to the bytes needed, and writes them unless `buffer` is null. A state
 * restores into any instance of the same preset under the same version of Hibana. */
HIBANA_API hibana_status hibana_instance_save(const hibana_instance* instance, void* buffer, size_t capacity,
                                              size_t* size);
HIBANA_API hibana_status hibana_instance_restore(hibana_instance* instance, const void* buffer, size_t size);

/* ---- Textures --------------------------------------------------------------------------------- */

/* Borrowed from a batch or an effect, and valid as long as that is. */
typedef struct hibana_texture hibana_texture;

typedef enum hibana_texture_kind {
    HIBANA_TEXTURE_PIXELS = 0,  /* built in, or made from a field: call hibana_texture_pixels */
    HIBANA_TEXTURE_ENCODED = 1, /* a PNG or JPEG file's bytes, for you to decode */
    HIBANA_TEXTURE_EXTERNAL = 2 /* your read_texture kept it; look it up by name */
} hibana_texture_kind;

typedef struct hibana_texture_info {
    uint64_t key;     /* equal for equal contents, across effects and reloads: cache uploads by it */
    const char* name; /* "builtin:glow", "field:smoke", "data:", or the path given to read_texture */
    const void* encoded;
    size_t encoded_size;
    uint32_t kind;  /* a hibana_texture_kind */
    uint32_t width; /* 0 when external */
    uint32_t height;
    uint32_t premultiplied; /* 1 when its colours are already multiplied by its alpha */
} hibana_texture_info;

HIBANA_API hibana_status hibana_texture_describe(const hibana_texture* texture, hibana_texture_info* info,
                                                 size_t struct_size);

/* Computes width * height * 4 bytes: R, G, B and straight alpha, top row first. */
HIBANA_API hibana_status hibana_texture_pixels(const hibana_texture* texture, uint8_t* rgba, size_t size);

/* The same, but it also decodes HIBANA_TEXTURE_ENCODED, if stb_image.h was found when the runtime
 * was built. After HIBANA_ERROR_TEXTURE, `reason` says why in a few words; it may be null. */
HIBANA_API hibana_status hibana_texture_decode(const hibana_texture* texture, uint8_t* rgba, size_t size, char* reason,
                                               size_t reason_size);

/* Each texture that the effect can draw with, for uploading ahead of time; null past the last. */
HIBANA_API const hibana_texture* hibana_effect_texture(const hibana_effect* effect, uint32_t index);

/* ---- Meshes ----------------------------------------------------------------------------------- */

/* Borrowed from a batch or an effect, and valid as long as that is; so are its arrays. */
typedef struct hibana_mesh hibana_mesh;

typedef struct hibana_mesh_info {
    uint64_t key;            /* equal for equal contents, across effects and reloads: cache uploads by it */
    const char* name;        /* "builtin:box", "data:", or the path given to read_texture */
    const float* positions;  /* x, y, z for each vertex */
    const float* normals;    /* x, y, z, of unit length */
    const float* uvs;        /* u, v; (0, 0) is the texture's top left */
    const uint8_t* colors;   /* R, G, B and straight alpha; white where the file had none */
    const uint32_t* indices; /* three for each triangle, anticlockwise from the front */
    uint32_t vertex_count;
    uint32_t index_count;
    float min[3]; /* a box around the positions */
    float max[3];
} hibana_mesh_info;

HIBANA_API hibana_status hibana_mesh_describe(const hibana_mesh* mesh, hibana_mesh_info* info, size_t struct_size);

/* Each mesh that the effect can draw, for uploading ahead of time; null past the last. */
HIBANA_API const hibana_mesh* hibana_effect_mesh(const hibana_effect* effect, uint32_t index);

/* ---- Draw data, for any renderer -------------------------------------------------------------- */

typedef struct hibana_draw_list hibana_draw_list;

/* With T the texel, its colour multiplied by its alpha; C the sprite's colour, its RGB multiplied
 * by brightness; and D what is in the framebuffer: */
typedef enum hibana_blend {
    HIBANA_BLEND_OPAQUE = 0,        /* T.rgb * C.rgb */
    HIBANA_BLEND_ALPHA = 1,         /* T.rgb * C.rgb * C.a + D * (1 - T.a * C.a) */
    HIBANA_BLEND_ADDITIVE = 2,      /* T.rgb * C.rgb * C.a + D */
    HIBANA_BLEND_PREMULTIPLIED = 3, /* T.rgb * C.rgb       + D * (1 - T.a * C.a) */
    HIBANA_BLEND_MULTIPLY = 4,      /* T.rgb * C.rgb * C.a * D + D * (1 - T.a * C.a) */
    HIBANA_BLEND_SUBTRACT = 5,      /* D - T.rgb * C.rgb * C.a */
    HIBANA_BLEND_HAZE = 6           /* the scene behind, displaced as far as T.a * C.a * material->haze */
} hibana_blend;

/* hibana_draw_list_triangles expands every geometry, also those of later versions. */
typedef enum hibana_geometry {
    /* A square facing the camera, `size` wide, centred on x, y, z and turned by `rotation`. */
    HIBANA_GEOMETRY_SPRITES = 0,
    /* The same, with the texture's top towards `stretch` as the camera sees it, and longer by that
     * vector's length across the view. */
    HIBANA_GEOMETRY_STRETCHED = 1,
    /* A square lying in the xz plane, the texture's top towards -z, turned about +y. */
    HIBANA_GEOMETRY_GROUND = 2,
    /* Points of strips that face the camera, `size` wide. A strip starts wherever `along` is 0 and
     * has at least two points. The texture's u is `along`, and v runs across. */
    HIBANA_GEOMETRY_RIBBONS = 3,
    /* Four `corners` in the particle's xy plane, placed as `facing` says. */
    HIBANA_GEOMETRY_QUADS = 4,
    /* Ribbons with any of `facing`, `side_offset` and `edge_color`. */
    HIBANA_GEOMETRY_STRIPS = 5,
    /* Rings, discs, cones, cylinders and domes: a profile swept round the particle's y or z axis. */
    HIBANA_GEOMETRY_SHAPES = 6,
    /* Copies of `mesh`, placed as `facing` says. */
    HIBANA_GEOMETRY_MESHES = 7,
    /* Told to a program whose hibana_batch is too short to hold the batch's material. */
    HIBANA_GEOMETRY_OTHER = 255
} hibana_geometry;

/* Where a particle's point (px, py, pz) lies: at x, y, z plus size * (px * X + py * Y + pz * Z), with X, Y and Z
 * from the batch's `axes`. Without axes they are unit vectors, turned about Z by `rotation`. */
typedef enum hibana_facing {
    /* The axes are in view space. A strip faces the camera. */
    HIBANA_FACING_CAMERA = 0,
    /* The axes are in world space. A strip's width lies along X. */
    HIBANA_FACING_FIXED = 1,
    /* Y is in world space, and X and Z turn about it until Z points to the camera; X.x and Z.z are their signed
     * lengths. A strip's width lies across Y and the line of sight. */
    HIBANA_FACING_AXIS = 2,
    /* For strips: the width lies across the path, in the plane whose normal is Z. */
    HIBANA_FACING_PLANE = 3
} hibana_facing;

typedef enum hibana_wrap { HIBANA_WRAP_CLAMP = 0, HIBANA_WRAP_REPEAT = 1, HIBANA_WRAP_MIRROR = 2 } hibana_wrap;
typedef enum hibana_cull { HIBANA_CULL_NONE = 0, HIBANA_CULL_BACK = 1, HIBANA_CULL_FRONT = 2 } hibana_cull;

/* Shading beyond a texture times a colour. docs/rendering.md gives each formula. */
typedef struct hibana_material {
    uint32_t struct_size;
    uint32_t nearest; /* 1 for unfiltered texels, without mipmaps */
    uint32_t cull;    /* a hibana_cull, for shapes and meshes */

    /* The geometry's own coordinates are multiplied by uv_tiling, moved by the batch's uv_offset, swapped if
     * uv_swap is 1, and wrapped. They then cover a cell of the flipbook grid, which covers uv_rect. */
    uint32_t wrap; /* a hibana_wrap */
    uint32_t uv_swap;
    uint32_t first_frame; /* the cell of frame 0 */
    float uv_tiling[2];   /* default 1, 1 */
    float uv_rect[4];     /* left, top, width, height. Default 0, 0, 1, 1 */

    /* Null, or a texture that repeats over the geometry's own coordinates times second_tiling, plus the batch's
     * second_offset. Its red masks T, and its red and green displace T's coordinates. */
    const hibana_texture* second_texture;
    const hibana_texture* gradient; /* null, or a row of colours that replaces T by its grey level */
    float second_tiling[2];         /* default 1, 1 */
    float mask;
    float distortion;

    float alpha_cutoff;       /* nothing is drawn where T.a * C.a is less */
    float edge_fade;          /* fades surfaces that are seen edge-on */
    float face_fade;          /* fades those that are seen face-on */
    float lighting;           /* 0 for unlit to 1 for lit */
    float haze;               /* in world units, for HIBANA_BLEND_HAZE */
    uint32_t haze_normal_map; /* 1 when the texture's red and green give the haze's direction */
} hibana_material;

/* Only for batches that you make yourself. */
HIBANA_API void hibana_material_init(hibana_material* material, size_t struct_size);

/* What a batch needs of a renderer, besides its geometry and blend. Later versions add flags, so compare
 * `features` with those that you handle. Triangles have the first two applied. */
typedef enum hibana_feature {
    HIBANA_FEATURE_AXES = 1,
    HIBANA_FEATURE_UV = 2, /* wrap, uv_swap, first_frame, uv_tiling, uv_rect or uv_offset */
    HIBANA_FEATURE_NEAREST = 4,
    HIBANA_FEATURE_CULL = 8,
    HIBANA_FEATURE_SECOND_TEXTURE = 16,
    HIBANA_FEATURE_GRADIENT = 32,
    HIBANA_FEATURE_ALPHA_CUTOFF = 64,
    HIBANA_FEATURE_VIEW_FADE = 128,
    HIBANA_FEATURE_LIGHTING = 256,
    HIBANA_FEATURE_HUE_SHIFT = 512
} hibana_feature;

/* What one draw call needs: one emitter's particles, from all instances of one effect. */
typedef struct hibana_batch {
    uint32_t count;    /* entries in each array; never 0 */
    uint32_t geometry; /* a hibana_geometry */

    const float* x; /* world space */
    const float* y;
    const float* z;
    const float* size;    /* full width */
    const uint8_t* color; /* four bytes each: R, G, B, A */

    /* Null where the emitter does not use them. */
    const float* rotation;   /* radians, anticlockwise on screen; null means 0 */
    const float* brightness; /* null means 1 */
    const float* frame;      /* flipbook cell; the fraction is the way to the next, modulo `frames` */
    const float* erosion;    /* 0 whole, 1 gone: see erosion_texture */
    const float* stretch_x;
    const float* stretch_y;
    const float* stretch_z;
    const float* along;

    const hibana_texture* texture;
    /* Null, or a texture over the whole sprite whose red value n multiplies T by
     * clamp((n - erosion * (1 + erosion_softness)) / erosion_softness + 1, 0, 1). */
    const hibana_texture* erosion_texture;
    float erosion_softness;
    float soft_distance; /* fade within this distance in front of the scene's depth; 0 for never */

    uint32_t blend; /* a hibana_blend */
    uint32_t size_in_pixels;
    uint32_t depth_test;
    uint32_t depth_write;
    uint32_t columns; /* the texture's flipbook grid, read left to right and top to bottom */
    uint32_t rows;
    uint32_t frames;
    uint32_t emitter; /* index, for hibana_effect_part_name */

    /* Since 1.1. Zero and null are neutral throughout. */
    uint32_t features;               /* hibana_feature flags */
    uint32_t facing;                 /* a hibana_facing */
    const hibana_material* material; /* null for a plain one */
    const float* uv_offset[2];       /* arrays of u and of v */
    const float* second_offset[2];
    float hue_shift; /* in turns, for the texture; the colours are turned already */

    /* Strips: moves the strip towards v = 0 by this share of half its width. */
    float side_offset;

    /* Arrays of the x, y and z of each particle's axes X, Y and Z: see hibana_facing. Flat geometry may lack an axis
     * that it does not need. SPRITES and GROUND have axes while their instance is turned, tilted or mirrored;
     * `rotation` is then the nearest that a plain sprite can come, and is not applied on top. */
    const float* axes[3][3];

    /* Quads: x and y of the top left, bottom left, top right and bottom right corner, and the R, G, B and A that
     * multiply the colour there. Null for a unit square, and for white. */
    const float* corners;
    const uint8_t* corner_colors;

    const hibana_mesh* mesh;

    /* Shapes and strips: arrays like `color`, for the edges at v = 0 and v = 1; `color` is then that of the middle. */
    const uint8_t* edge_color[2];

    /* Shapes. Of each pair, the first is for the inner edge, which is the top of a cone, cylinder or dome and has
     * v = 0. The angle runs anticlockwise from X, seen from the tip of the axis, and u runs with it. */
    const float* radius[2];
    const float* height[2];
    const float* middle;    /* the share of the way from edge to edge at which v is 0.5 */
    const float* arc_start; /* radians */
    const float* arc;
    float end_fade[2];  /* the shares of the arc over which alpha rises at its start, and falls at its end */
    uint32_t segments;  /* round the axis: 1 to 256 */
    uint32_t bands;     /* either side of the middle: 1 to 16 */
    uint32_t about_z;   /* 1 when the axis is Z, and 0 when it is Y */
    uint32_t rounded;   /* 1 when the profile is a quarter of an ellipse, and 0 when it is straight */
    uint32_t planar_uv; /* 1 lays the texture flat across the axis, filling the outer edge */
} hibana_batch;

/* Each kind of batch that the effect can give, for building shaders ahead of time; HIBANA_ERROR_NOT_FOUND past the
 * last. Its count is 0, and its arrays only tell which are null. An instance's tint and hue shift may add to it. */
HIBANA_API hibana_status hibana_effect_batch(const hibana_effect* effect, uint32_t index, hibana_batch* batch,
                                             size_t struct_size);

/* `host` may be null. A list keeps its memory, and allocates only to grow. */
HIBANA_API hibana_status hibana_draw_list_create(const hibana_host* host, hibana_draw_list** list);
HIBANA_API void hibana_draw_list_destroy(hibana_draw_list* list);

/* Replaces the list's contents with these instances as they are now, and sets *batch_count.
 * Batches come in drawing order: effects as they first appear in `instances`, then emitters as the
 * preset lists them. `view` serves emitters that sort back to front; null leaves them unsorted.
 * After a failure the list is empty. */
HIBANA_API hibana_status hibana_draw_list_build(hibana_draw_list* list, const hibana_instance* const* instances,
                                                uint32_t instance_count, const float view[16], uint32_t* batch_count);

/* The batch's pointers are valid until the list is built again or destroyed. */
HIBANA_API hibana_status hibana_draw_list_batch(const hibana_draw_list* list, uint32_t index, hibana_batch* batch,
                                                size_t struct_size);

typedef struct hibana_vertex {
    float position[3]; /* world space */
    float uv[2];       /* (0, 0) is the texture's top left; the flipbook cell is applied */
    uint8_t color[4];
    float brightness;
    float next_uv[2]; /* the next flipbook cell, to be mixed in by frame_mix */
    float frame_mix;
    float erosion_uv[2];
    float erosion;
} hibana_vertex;

/* A struct_size that keeps only position, uv and color. */
#define HIBANA_SMALL_VERTEX_SIZE 24

/* Expands a batch to a plain triangle list, anticlockwise from the front. Sets *count to the vertices
 * needed, and writes them unless `vertices` is null. `projection` and `viewport_height` give sizes in
 * pixels their meaning. */
HIBANA_API hibana_status hibana_draw_list_triangles(const hibana_draw_list* list, uint32_t index, const float view[16],
                                                    const float projection[16], float viewport_height,
                                                    hibana_vertex* vertices, size_t struct_size, size_t capacity,
                                                    size_t* count);

/* What materials need of a vertex besides. Its erosion_uv holds the geometry's own coordinates. */
typedef struct hibana_vertex_extra {
    float normal[3]; /* world space, of any length */
    float frame;
    float uv_offset[2];
    float second_offset[2];
} hibana_vertex_extra;

typedef struct hibana_triangles {
    uint32_t struct_size;
    uint32_t first; /* the entries of the batch to expand. Default: all */
    uint32_t count;

    /* With `vertices` and `indices` null, only the counts are set. `extras` may stay null. */
    hibana_vertex* vertices;
    hibana_vertex_extra* extras;
    uint32_t* indices;
    size_t vertex_size; /* set by hibana_triangles_init; may be lowered to HIBANA_SMALL_VERTEX_SIZE */
    size_t extra_size;
    size_t vertex_capacity; /* of `vertices`, and of `extras` */
    size_t index_capacity;

    size_t vertex_count; /* set by the call */
    size_t index_count;
} hibana_triangles;

HIBANA_API void hibana_triangles_init(hibana_triangles* triangles, size_t struct_size);

/* The next three take any batch, also one that you made, and its sizeof. */

/* Why the batch cannot be drawn; null if it can. Lives for ever. */
HIBANA_API const char* hibana_batch_problem(const hibana_batch* batch, size_t struct_size);

/* The same triangles as hibana_draw_list_triangles, with shared vertices and three indices for each. */
HIBANA_API hibana_status hibana_batch_triangles(const hibana_batch* batch, size_t struct_size, const float view[16],
                                                const float projection[16], float viewport_height,
                                                hibana_triangles* triangles);

/* For building ribbons and strips in a vertex shader. Writes five arrays of batch->count floats, end to end: the x, y
 * and z of a vector S across the strip, and the v of its two edges. Those are 0 and 1, except where the inside of a
 * corner is trimmed so that it does not fold. An edge lies at the point plus S * size * (0.5 + side_offset / 2 - v). */
HIBANA_API hibana_status hibana_batch_strip_edges(const hibana_batch* batch, size_t struct_size, const float view[16],
                                                  const float projection[16], float viewport_height, float* edges,
                                                  size_t capacity);

/* ---- Noise fields and waves, for terrain, wind or camera shake -------------------------------- */

/* Each is a snapshot: reloading the effect does not change it. */
typedef struct hibana_field hibana_field;
typedef struct hibana_wave hibana_wave;

HIBANA_API hibana_status hibana_field_create(const hibana_effect* effect, const char* name, hibana_field** field);
HIBANA_API void hibana_field_destroy(hibana_field* field);

/* Coordinates are in noise cells, counted from the field's offset; a 2D field ignores z. Values
 * lie roughly between -1 and 1. */
HIBANA_API hibana_status hibana_field_sample(const hibana_field* field, double x, double y, double z, double time,
                                             float* value);

/* Many points at once. `z` may be null, meaning 0. */
HIBANA_API hibana_status hibana_field_sample_points(const hibana_field* field, const float* x, const float* y,
                                                    const float* z, size_t count, double time, float* values);

typedef struct hibana_grid {
    uint32_t struct_size;
    uint32_t size[3];  /* samples across the whole grid */
    double origin[3];  /* sample (i, j, k) lies at origin + (i, j, k) * extent / size */
    double extent[3];  /* in cells */
    int32_t first[3];  /* the window to compute, which may reach outside the grid. Any two */
    uint32_t count[3]; /* windows of one grid agree bit for bit where they overlap */
    double time;
} hibana_grid;

/* The field as the editor shows it: all its cells over width * height * depth samples. */
HIBANA_API hibana_status hibana_grid_init(hibana_grid* grid, size_t struct_size, const hibana_field* field,
                                          uint32_t width, uint32_t height, uint32_t depth);

/* The fastest way to sample. Writes count[0] * count[1] * count[2] values, x varying fastest;
 * `capacity` is how many floats `values` holds. */
HIBANA_API hibana_status hibana_field_sample_grid(const hibana_field* field, const hibana_grid* grid, float* values,
                                                  size_t capacity);

/* Colours sampled values by the field's gradient, or from black to white when it has none. Writes four bytes for
 * each: R, G, B and straight alpha. */
HIBANA_API hibana_status hibana_field_colors(const hibana_field* field, const float* values, size_t count,
                                             uint8_t* rgba);

HIBANA_API hibana_status hibana_wave_create(const hibana_effect* effect, const char* name, hibana_wave** wave);
HIBANA_API void hibana_wave_destroy(hibana_wave* wave);

/* The wave after `time` seconds of playing. */
HIBANA_API hibana_status hibana_wave_sample(const hibana_wave* wave, double time, float* value);

#ifdef __cplusplus
}
#endif

#endif
