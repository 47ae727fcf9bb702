/* The calls of the C API that take a struct, with plain arguments instead, so that no script knows a struct's layout.
 * Scripts call the rest of the API directly. */
#include <hibana/hibana_gl.h>

#include <emscripten.h>
#include <malloc.h>
#include <string.h>

void* web_gl_function(const char* name); /* in stand_ins.c */

/* These two are in library.js. */
int web_read_file(void* user, const char* path, const void** bytes, size_t* size);
void web_warn(const char* path, const char* message);

static void on_problem(void* user, const hibana_problem* problem) {
    if (problem->is_warning) web_warn(problem->path, problem->message);
}

/* Reloads *effect unless it is null. */
EMSCRIPTEN_KEEPALIVE hibana_status web_load(hibana_effect** effect, const void* json, size_t size, char* error,
                                            size_t error_size) {
    hibana_load_options options;
    hibana_load_options_init(&options, sizeof options);
    options.read_texture = web_read_file;
    options.on_problem = on_problem;
    return *effect ? hibana_effect_reload_memory(*effect, json, size, &options, error, error_size)
                   : hibana_effect_load_memory(json, size, &options, effect, error, error_size);
}

EMSCRIPTEN_KEEPALIVE int web_has_haze(const hibana_effect* effect) {
    hibana_batch batch;
    for (uint32_t i = 0; hibana_effect_batch(effect, i, &batch, sizeof batch) == HIBANA_OK; ++i)
        if (batch.blend == HIBANA_BLEND_HAZE) return 1;
    return 0;
}

/* `origin` and `extent` may be null. */
EMSCRIPTEN_KEEPALIVE hibana_status web_grid(const hibana_field* field, const uint32_t size[3], const double origin[3],
                                            const double extent[3], double time, float* values, size_t capacity) {
    hibana_grid grid;
    const hibana_status status = hibana_grid_init(&grid, sizeof grid, field, size[0], size[1], size[2]);
    if (origin) memcpy(grid.origin, origin, sizeof grid.origin);
    if (extent) memcpy(grid.extent, extent, sizeof grid.extent);
    grid.time = time;
    return status ? status : hibana_field_sample_grid(field, &grid, values, capacity);
}

EMSCRIPTEN_KEEPALIVE hibana_status web_scene_create(uint32_t up, float units_per_meter, hibana_scene** scene) {
    hibana_scene_options options;
    hibana_scene_options_init(&options, sizeof options);
    options.up = up;
    options.units_per_meter = units_per_meter;
    return hibana_scene_create(&options, scene);
}

EMSCRIPTEN_KEEPALIVE hibana_status web_play(hibana_scene* scene, const hibana_effect* effect, const float transform[16],
                                            uint32_t seed, uint32_t vary, uint32_t event_kinds, hibana_handle* handle) {
    hibana_play_options options;
    hibana_play_options_init(&options, sizeof options);
    options.seed = seed;
    options.vary = vary;
    options.event_kinds = event_kinds;
    return hibana_scene_play(scene, effect, transform, &options, handle);
}

EMSCRIPTEN_KEEPALIVE double web_particles(const hibana_scene* scene) {
    hibana_scene_stats stats = {0};
    hibana_scene_get_stats(scene, NULL, &stats, sizeof stats);
    return (double)stats.particles;
}

/* Copies the events of the last update into an array for each member, and returns how many there are. */
EMSCRIPTEN_KEEPALIVE uint32_t web_events(const hibana_scene* scene, uint32_t capacity, hibana_handle* handles,
                                         uint32_t (*kind_and_emitter)[2], float (*vectors)[3][3]) {
    static hibana_scene_event events[1024]; /* a scene's default event_capacity */
    uint32_t count = 0;
    hibana_scene_events(scene, events, sizeof *events, sizeof events / sizeof *events, &count);
    for (uint32_t i = 0; i < count && i < capacity; ++i) {
        const hibana_event* event = &events[i].event;
        handles[i] = events[i].handle;
        kind_and_emitter[i][0] = event->kind;
        kind_and_emitter[i][1] = event->emitter;
        memcpy(vectors[i][0], event->position, sizeof event->position);
        memcpy(vectors[i][1], event->velocity, sizeof event->velocity);
        memcpy(vectors[i][2], event->normal, sizeof event->normal);
    }
    return count;
}

EMSCRIPTEN_KEEPALIVE hibana_status web_add_collider(hibana_scene* scene, uint32_t shape, float radius, float length,
                                                    const float size[3], const float transform[16],
                                                    hibana_handle* handle) {
    hibana_collider collider;
    hibana_collider_init(&collider, sizeof collider);
    collider.shape = shape;
    collider.radius = radius;
    collider.length = length;
    memcpy(collider.size, size, sizeof collider.size);
    return hibana_scene_add_collider(scene, &collider, transform, handle);
}

EMSCRIPTEN_KEEPALIVE hibana_status web_add_force(hibana_scene* scene, uint32_t kind, const float vector[3],
                                                 float strength, float radius, const float transform[16],
                                                 hibana_handle* handle) {
    hibana_force force;
    hibana_force_init(&force, sizeof force);
    force.kind = kind;
    memcpy(force.vector, vector, sizeof force.vector);
    force.strength = strength;
    force.radius = radius;
    return hibana_scene_add_force(scene, &force, transform, handle);
}

EMSCRIPTEN_KEEPALIVE hibana_status web_gl_create(hibana_gl** renderer, char* error, size_t error_size) {
    return hibana_gl_create((hibana_gl_loader)web_gl_function, renderer, error, error_size);
}

/* `fog` is its colour, start, end and density. */
EMSCRIPTEN_KEEPALIVE hibana_status web_draw(hibana_gl* renderer, hibana_scene* scene, const float view[16],
                                            const float projection[16], float pixel_scale, uint32_t linear,
                                            uint32_t reversed_depth, uint32_t scene_depth, uint32_t scene_color,
                                            uint32_t fog_kind, const float fog[6]) {
    hibana_gl_options options;
    hibana_gl_options_init(&options, sizeof options);
    options.pixel_scale = pixel_scale;
    options.linear = linear;
    options.reversed_depth = reversed_depth;
    options.scene_depth = scene_depth;
    options.scene_color = scene_color;
    options.copy_scene_color = 1;
    options.fog = fog_kind;
    memcpy(options.fog_color, fog, sizeof options.fog_color);
    options.fog_start = fog[3];
    options.fog_end = fog[4];
    options.fog_density = fog[5];
    return hibana_gl_draw_scene(renderer, scene, view, projection, &options);
}

EMSCRIPTEN_KEEPALIVE size_t web_memory_in_use(void) { return mallinfo().uordblks; }
