/* A scene plays any number of effects in a game's world: it pools, updates, culls and orders them.
 *
 *     hibana_scene* scene;
 *     hibana_scene_create(NULL, &scene);
 *     on a hit:   hibana_scene_play(scene, sparks, transform, NULL, NULL);
 *     each frame: hibana_scene_update(scene, seconds);
 *                 hibana_gl_draw_scene(renderer, scene, view, projection, NULL);
 *
 * The conventions of <hibana/hibana.h> apply, except that positions, directions, distances and matrices are in the
 * game's own axes and units, as its options describe them.
 *
 * Handles  A hibana_handle names a playing effect, a collider or a force. It is never 0 and is not used twice, so it
 *          is safe to keep: once its subject is gone, calls return HIBANA_ERROR_NOT_FOUND and change nothing.
 * Results  The same calls give the same bits on every machine, unless you turn on a hibana_scene_flag: those depend
 *          on the camera, so players who look different ways no longer agree.
 */
#ifndef HIBANA_SCENE_H
#define HIBANA_SCENE_H

#include <hibana/hibana.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hibana_scene hibana_scene;
typedef uint64_t hibana_handle;

/* ---- Creating and updating -------------------------------------------------------------------- */

typedef enum hibana_up {
    HIBANA_UP_Y = 0,
    HIBANA_UP_Z = 1,
    HIBANA_UP_MINUS_Y = 2 /* a 2D game whose y runs down the screen */
} hibana_up;

typedef enum hibana_scene_flag {
    /* Effects give fewer births as they get farther from the camera, as their presets' `lod` says. */
    HIBANA_SCENE_LOD = 1,
    /* Effects that go on for ever pause while they stand still and no camera sees them. They wake as they were, so
     * there is nothing to catch up on. */
    HIBANA_SCENE_SLEEP = 2
} hibana_scene_flag;

typedef struct hibana_scene_options {
    uint32_t struct_size;
    const hibana_host* host; /* copied; its threads share each update. Default null */

    uint32_t up;           /* a hibana_up. x stays x. Default y */
    uint32_t left_handed;  /* 1 turns the remaining axis round. Default 0 */
    float units_per_meter; /* a preset's unit is a metre; 0.001 to 10000. Default 1 */

    uint32_t flags;          /* hibana_scene_flag. Default 0 */
    uint32_t max_playing;    /* up to 1,048,576; past it hibana_scene_play returns HIBANA_ERROR_LIMIT. Default 4096 */
    uint32_t event_capacity; /* events kept from one update, up to 16,777,216. Default 1024 */
} hibana_scene_options;

HIBANA_API void hibana_scene_options_init(hibana_scene_options* options, size_t struct_size);

/* `options` may be null. */
HIBANA_API hibana_status hibana_scene_create(const hibana_scene_options* options, hibana_scene** scene);
HIBANA_API void hibana_scene_destroy(hibana_scene* scene);

/* Plays everything on by 0 to 3600 seconds, takes up reloaded effects, and returns finished ones to their pools. */
HIBANA_API hibana_status hibana_scene_update(hibana_scene* scene, double seconds);

/* Each effect plays in one of 32 layers, and these act on the layers whose bits are set. */
#define HIBANA_ALL_LAYERS 0xffffffffu
HIBANA_API hibana_status hibana_scene_set_paused(hibana_scene* scene, uint32_t layers, int paused);
HIBANA_API hibana_status hibana_scene_set_time_scale(hibana_scene* scene, uint32_t layers, float scale); /* 0 to 100 */
HIBANA_API hibana_status hibana_scene_set_visible(hibana_scene* scene, uint32_t layers, int visible);

/* Keeps the living particles near this number by thinning births: evenly among effects of one priority, and the
 * lowest priority first. Every burst keeps at least one particle. 0, the default, is no budget. */
HIBANA_API hibana_status hibana_scene_set_budget(hibana_scene* scene, uint32_t particles);

/* Adds this to every position in the scene: effects, living particles, trails, points, colliders and forces. */
HIBANA_API hibana_status hibana_scene_shift(hibana_scene* scene, float x, float y, float z);

/* ---- Playing ---------------------------------------------------------------------------------- */

typedef struct hibana_play_options {
    uint32_t struct_size;
    uint32_t seed;        /* as for an instance. Default 0 */
    uint32_t vary;        /* 1 mixes the handle into the seed, so that no two look alike. Default 1 */
    uint32_t event_kinds; /* hibana_event_kind flags to record. Default 0 */
    uint32_t layer;       /* 0 to 31. Default 0 */

    /* Each is added to the preset's own `scene` setting. Default 0 */
    int32_t priority;   /* higher ones are thinned last; within 1000 of 0 */
    int32_t sort_layer; /* higher ones are drawn later, whatever their distance; within 1000 of 0 */
    float sort_bias;    /* it is ordered as if it were this much nearer */
} hibana_play_options;

HIBANA_API void hibana_play_options_init(hibana_play_options* options, size_t struct_size);

/* Starts the effect, which first shows after the next update and ends by itself or after a stop. It takes an instance
 * from the effect's pool, and allocates only when that is empty. `transform`, `options` and `handle` may be null. */
HIBANA_API hibana_status hibana_scene_play(hibana_scene* scene, const hibana_effect* effect, const float transform[16],
                                           const hibana_play_options* options, hibana_handle* handle);

/* Fills the effect's pool, or cuts it down, so that it holds `count` idle instances. A pool is freed when its effect
 * has been destroyed and nothing plays it. */
HIBANA_API hibana_status hibana_scene_reserve(hibana_scene* scene, const hibana_effect* effect, uint32_t count);

/* 1 until the effect has finished or been removed. */
HIBANA_API int hibana_scene_playing(const hibana_scene* scene, hibana_handle handle);

/* As the hibana_instance_ calls of the same names. */
HIBANA_API hibana_status hibana_scene_stop(hibana_scene* scene, hibana_handle handle);
HIBANA_API hibana_status hibana_scene_set_position(hibana_scene* scene, hibana_handle handle, float x, float y,
                                                   float z);
HIBANA_API hibana_status hibana_scene_teleport(hibana_scene* scene, hibana_handle handle, const float matrix[16]);
HIBANA_API hibana_status hibana_scene_set_point(hibana_scene* scene, hibana_handle handle, const char* name, float x,
                                                float y, float z);

/* These two also take a collider or a force. */
HIBANA_API hibana_status hibana_scene_set_transform(hibana_scene* scene, hibana_handle handle, const float matrix[16]);
HIBANA_API hibana_status hibana_scene_remove(hibana_scene* scene, hibana_handle handle);

/* For every other hibana_instance_ call: parameters, tint, bursts, statistics. Null, which those calls refuse, once the
 * effect is gone. It is borrowed until the scene next updates, removes or restores, and destroying it does nothing.
 * What it says of positions is in Hibana's axes and metres. */
HIBANA_API hibana_instance* hibana_scene_instance(hibana_scene* scene, hibana_handle handle);

/* For an instance outside a scene: its distance from the camera in metres, by which the preset's `lod` thins the births
 * to come. Default 0. As with HIBANA_SCENE_LOD, players then no longer get the same bits. */
HIBANA_API hibana_status hibana_instance_set_distance(hibana_instance* instance, float distance);

typedef struct hibana_scene_event {
    hibana_handle handle;
    hibana_event event;
} hibana_scene_event;

/* The events of the last update, counted and copied as by hibana_instance_events. */
HIBANA_API hibana_status hibana_scene_events(const hibana_scene* scene, hibana_scene_event* events, size_t struct_size,
                                             uint32_t capacity, uint32_t* count);

/* ---- The game's world ------------------------------------------------------------------------- */

/* Particles hit these where their emitter is in world space and has a collider of the type "world". */
typedef enum hibana_collider_shape {
    HIBANA_COLLIDER_PLANE = 0,       /* through its origin, facing up */
    HIBANA_COLLIDER_SPHERE = 1,      /* `radius` */
    HIBANA_COLLIDER_BOX = 2,         /* `size`, centred */
    HIBANA_COLLIDER_CAPSULE = 3,     /* `radius` round an upright line of `length`, centred */
    HIBANA_COLLIDER_HEIGHT_FIELD = 4 /* `heights` over `size`, from its origin on; the size upwards multiplies them */
} hibana_collider_shape;

typedef struct hibana_collider {
    uint32_t struct_size;
    uint32_t shape; /* a hibana_collider_shape */
    float radius;   /* default 1, as are the next two */
    float length;
    float size[3];

    /* Copied. `columns` run along x and `rows` along the other level axis, from 2 to 8192 of each. */
    const float* heights;
    uint32_t columns;
    uint32_t rows;
} hibana_collider;

HIBANA_API void hibana_collider_init(hibana_collider* collider, size_t struct_size);

/* Up to 4096; in one tick an emitter meets at most 64 of those near its particles. `transform` and `handle` may be
 * null. */
HIBANA_API hibana_status hibana_scene_add_collider(hibana_scene* scene, const hibana_collider* collider,
                                                   const float transform[16], hibana_handle* handle);

typedef struct hibana_ray {
    float from[3];
    float to[3];

    /* For you to set where it hits something: how far along, from 0 to 1, and the surface's normal. */
    float fraction; /* starts above 1, for a miss */
    float normal[3];
} hibana_ray;

/* Gets the coming step of up to 256 such particles at a time, on any of the host's threads. It must not call Hibana. */
typedef void (*hibana_ray_caster)(void* user, hibana_ray* rays, uint32_t count);

/* For your own physics, besides any colliders. Null, the default, is none. */
HIBANA_API hibana_status hibana_scene_set_ray_caster(hibana_scene* scene, hibana_ray_caster caster, void* user);

/* These act on emitters in world space, by their `world_forces` share, unless nothing else moves their particles. */
typedef enum hibana_force_kind {
    HIBANA_FORCE_WIND = 0,      /* air that moves at `vector` */
    HIBANA_FORCE_PUSH = 1,      /* an acceleration of `vector` */
    HIBANA_FORCE_ATTRACTOR = 2, /* an acceleration of `strength` towards its origin */
    HIBANA_FORCE_VORTEX = 3     /* an acceleration of `strength` round `vector`, anticlockwise seen from its tip */
} hibana_force_kind;

typedef struct hibana_force {
    uint32_t struct_size;
    uint32_t kind; /* a hibana_force_kind */
    float vector[3];
    float strength;
    float radius; /* it fades to nothing at this distance from its origin. Default 0: everywhere */
} hibana_force;

HIBANA_API void hibana_force_init(hibana_force* force, size_t struct_size);

/* Up to 1024; in one tick an emitter feels at most 16 of those that have a place. The transform moves, turns and
 * scales it. `transform` and `handle` may be null. */
HIBANA_API hibana_status hibana_scene_add_force(hibana_scene* scene, const hibana_force* force,
                                                const float transform[16], hibana_handle* handle);

/* ---- Drawing ---------------------------------------------------------------------------------- */

typedef struct hibana_view_options {
    uint32_t struct_size;
    uint32_t layers;    /* those that this camera shows. Default: all */
    float max_distance; /* farther effects are left out. Default 0: only as their presets say */

    /* Effects are drawn back to front, and share batches wherever that cannot change the picture. When that takes more
     * batches than this, the farthest effects share theirs regardless, and lose their order among themselves.
     * Default 128 */
    uint32_t max_batches;
} hibana_view_options;

HIBANA_API void hibana_view_options_init(hibana_view_options* options, size_t struct_size);

/* Batches are in Hibana's axes and metres. Draw them with these matrices, which show them where yours would. */
typedef struct hibana_frame {
    float view[16];
    float projection[16];
    float to_game[16]; /* from the batches' space to yours */
    uint32_t batch_count;
} hibana_frame;

/* Replaces the list's contents with what this camera sees. `options` may be null. */
HIBANA_API hibana_status hibana_scene_build(hibana_scene* scene, hibana_draw_list* list, const float view[16],
                                            const float projection[16], const hibana_view_options* options,
                                            hibana_frame* frame, size_t struct_size);

/* ---- Statistics and rollback ------------------------------------------------------------------ */

typedef struct hibana_scene_stats {
    uint64_t particles;      /* alive */
    uint64_t bytes;          /* particle storage, pools included */
    uint32_t playing;        /* instances */
    uint32_t sleeping;       /* of those */
    uint32_t drawn;          /* of those, by the last build */
    uint32_t pooled;         /* idle instances */
    float least_density;     /* the smallest share of births that the budget and LOD leave any of them */
    uint32_t events_dropped; /* in the last update, by the whole scene */
} hibana_scene_stats;

/* For one effect, or for all when `effect` is null. */
HIBANA_API hibana_status hibana_scene_get_stats(const hibana_scene* scene, const hibana_effect* effect,
                                                hibana_scene_stats* stats, size_t struct_size);

/* Of every playing effect, as hibana_instance_hash. */
HIBANA_API hibana_status hibana_scene_hash(const hibana_scene* scene, uint64_t* hash);

/* As for an instance: all that plays, the layers, budget, colliders and forces, and the handles to come. A state holds
 * no presets and no heights. It restores into a scene with the same axes and units that has played or reserved each of
 * its effects, and has each of its height fields under the same handle. */
HIBANA_API hibana_status hibana_scene_save(const hibana_scene* scene, void* buffer, size_t capacity, size_t* size);
HIBANA_API hibana_status hibana_scene_restore(hibana_scene* scene, const void* buffer, size_t size);

#ifdef __cplusplus
}
#endif

#endif
