-- The part of <hibana/hibana.h> that this module uses, and the library itself.
-- Structs only grow at their end and calls take their size, so newer libraries fit these declarations.
local ffi = require("ffi")

ffi.cdef([[
typedef struct hibana_effect hibana_effect;
typedef struct hibana_instance hibana_instance;
typedef struct hibana_texture hibana_texture;
typedef struct hibana_draw_list hibana_draw_list;

typedef struct {
    uint32_t struct_size;
    const void* host;
    void* user;
    int (*read_texture)(void* user, const char* path, const void** bytes, size_t* size);
    void* on_problem;
    const char* folder;
} hibana_load_options;

typedef struct {
    uint64_t key;
    const char* name;
    const void* encoded;
    size_t encoded_size;
    uint32_t kind, width, height, premultiplied;
} hibana_texture_info;

typedef struct {
    uint32_t count, geometry;
    const float *x, *y, *z, *size;
    const uint8_t* color;
    const float *rotation, *brightness, *frame, *erosion, *stretch_x, *stretch_y, *stretch_z, *along;
    const hibana_texture *texture, *erosion_texture;
    float erosion_softness, soft_distance;
    uint32_t blend;
} hibana_batch;

typedef struct {
    float position[3], uv[2];
    uint8_t color[4];
    float brightness, next_uv[2], frame_mix, erosion_uv[2], erosion;
} hibana_vertex;

const char* hibana_status_message(int);
void hibana_load_options_init(hibana_load_options*, size_t);
int hibana_effect_load_file(const char*, const hibana_load_options*, hibana_effect**, char*, size_t);
int hibana_effect_load_memory(const void*, size_t, const hibana_load_options*, hibana_effect**, char*, size_t);
int hibana_effect_reload_file(hibana_effect*, const char*, const hibana_load_options*, char*, size_t);
int hibana_effect_reload_memory(hibana_effect*, const void*, size_t, const hibana_load_options*, char*, size_t);
int hibana_effect_preview(const hibana_effect*, float, float*, float*, float*);
void hibana_effect_destroy(hibana_effect*);

int hibana_instance_create(const hibana_effect*, const void*, hibana_instance**);
int hibana_instance_update(hibana_instance*, double);
int hibana_instance_restart(hibana_instance*);
int hibana_instance_stop(hibana_instance*);
int hibana_instance_set_seed(hibana_instance*, uint32_t);
int hibana_instance_burst(hibana_instance*, const char*, uint32_t);
int hibana_instance_set_position(hibana_instance*, float, float, float);
int hibana_instance_set_number(hibana_instance*, const char*, float);
int hibana_instance_set_color(hibana_instance*, const char*, const float*);
int hibana_instance_finished(const hibana_instance*);
void hibana_instance_destroy(hibana_instance*);

int hibana_texture_describe(const hibana_texture*, hibana_texture_info*, size_t);
int hibana_texture_pixels(const hibana_texture*, uint8_t*, size_t);
int hibana_draw_list_create(const void*, hibana_draw_list**);
int hibana_draw_list_build(hibana_draw_list*, const hibana_instance* const*, uint32_t, const float*, uint32_t*);
int hibana_draw_list_batch(const hibana_draw_list*, uint32_t, hibana_batch*, size_t);
int hibana_draw_list_triangles(const hibana_draw_list*, uint32_t, const float*, const float*, float,
                               hibana_vertex*, size_t, size_t, size_t*);
void hibana_draw_list_destroy(hibana_draw_list*);
]])

-- Named by HIBANA_LIBRARY, or else beside the game, in Hibana's build folder, or installed.
local source = love.filesystem.getSource()
local places = os.getenv("HIBANA_LIBRARY") and { os.getenv("HIBANA_LIBRARY") }
    or { source .. "/libhibana.so", source .. "/../../build/libhibana.so", "libhibana.so.1", "hibana" }
for _, place in ipairs(places) do
    local found, library = pcall(ffi.load, place)
    if found then
        return library
    end
end
error("Hibana's shared library was not found; tried " .. table.concat(places, ", ") .. ". Set HIBANA_LIBRARY.")
