/* Prints a hash of everything that the runtime makes of each preset: state, draw data, textures,
 * fields and waves. It is plain C so that it also builds for the other platforms.
 *
 *   hibana_print_hashes [--simd NAME] [--threads N] PRESET...     a line "HASH  PRESET" for each
 *   hibana_print_hashes --simd-names                              the instruction sets usable here
 */
#include <hibana/hibana.h>

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { most_threads = 16, grid_width = 1024, grid_height = 160 };

static void require(hibana_status status) {
    if (status == HIBANA_OK) return;
    fprintf(stderr, "%s\n", hibana_status_message(status));
    exit(1);
}

/* FNV-1a over 32-bit words. */
static void absorb(uint64_t* hash, const void* words, size_t count) {
    for (size_t i = 0; words && i < count; ++i) {
        uint32_t word;
        memcpy(&word, (const char*)words + 4 * i, 4);
        *hash = (*hash ^ word) * UINT64_C(0x100000001b3);
        *hash ^= *hash >> 32;
    }
}

typedef struct {
    hibana_task task;
    void* data;
    uint32_t first, step, count;
} Share;

static void* work(void* argument) {
    const Share* share = argument;
    for (uint32_t i = share->first; i < share->count; i += share->step) share->task(share->data, i);
    return NULL;
}

static void parallel_for(void* user, uint32_t count, hibana_task task, void* data) {
    const uint32_t threads = *(const uint32_t*)user;
    pthread_t workers[most_threads];
    Share shares[most_threads];
    for (uint32_t i = 0; i < threads; ++i) {
        shares[i] = (Share){task, data, i, threads, count};
        if (pthread_create(&workers[i], NULL, work, &shares[i]) != 0) require(HIBANA_ERROR_INTERNAL);
    }
    for (uint32_t i = 0; i < threads; ++i) pthread_join(workers[i], NULL);
}

/* Those of version 1.1, which are null in a batch that 1.0 could make. */
static void absorb_later_members(uint64_t* hash, const hibana_batch* b) {
    for (int k = 0; k < 9; ++k) absorb(hash, b->axes[k / 3][k % 3], b->count);
    for (int k = 0; k < 2; ++k) {
        const void* pairs[] = {b->uv_offset[k], b->second_offset[k], b->edge_color[k], b->radius[k], b->height[k]};
        for (size_t a = 0; a < sizeof pairs / sizeof *pairs; ++a) absorb(hash, pairs[a], b->count);
    }
    absorb(hash, b->middle, b->count);
    absorb(hash, b->arc_start, b->count);
    absorb(hash, b->arc, b->count);
    absorb(hash, b->corners, 8);
    absorb(hash, b->corner_colors, 4);
    if (!b->mesh) return;
    hibana_mesh_info mesh;
    require(hibana_mesh_describe(b->mesh, &mesh, sizeof mesh));
    absorb(hash, &mesh.key, 2);
}

static void absorb_picture(uint64_t* hash, const hibana_instance* instance, hibana_draw_list* list,
                           const float view[16]) {
    uint64_t state;
    uint32_t batches;
    require(hibana_instance_hash(instance, &state));
    absorb(hash, &state, 2);
    require(hibana_draw_list_build(list, &instance, 1, view, &batches));
    for (uint32_t i = 0; i < batches; ++i) {
        hibana_batch b;
        require(hibana_draw_list_batch(list, i, &b, sizeof b));
        const void* arrays[] = {b.x,     b.y,       b.z,         b.size,      b.color,     b.rotation, b.brightness,
                                b.frame, b.erosion, b.stretch_x, b.stretch_y, b.stretch_z, b.along};
        for (size_t a = 0; a < sizeof arrays / sizeof *arrays; ++a) absorb(hash, arrays[a], b.count);
        absorb_later_members(hash, &b);
    }
}

/* Three seconds on the move, at a frame rate that falls between ticks. */
static void absorb_playing(uint64_t* hash, const hibana_effect* effect, const hibana_host* host) {
    hibana_instance* instance;
    hibana_draw_list* list;
    float view[16];
    require(hibana_effect_preview(effect, 1, view, NULL, NULL));
    require(hibana_instance_create(effect, NULL, &instance));
    require(hibana_draw_list_create(host, &list));
    for (int frame = 1; frame <= 141; ++frame) {
        require(hibana_instance_set_position(instance, (float)frame / 64, 0, 0));
        require(hibana_instance_update(instance, 1.0 / 47));
        if (frame % 20 == 0) absorb_picture(hash, instance, list, view);
    }
    hibana_draw_list_destroy(list);
    hibana_instance_destroy(instance);
}

static void absorb_textures(uint64_t* hash, const hibana_effect* effect) {
    const hibana_texture* texture;
    for (uint32_t i = 0; (texture = hibana_effect_texture(effect, i)) != NULL; ++i) {
        hibana_texture_info info;
        require(hibana_texture_describe(texture, &info, sizeof info));
        if (info.kind != HIBANA_TEXTURE_PIXELS) continue;
        const size_t pixels = (size_t)info.width * info.height;
        uint8_t* rgba = malloc(4 * pixels);
        require(hibana_texture_pixels(texture, rgba, 4 * pixels));
        absorb(hash, rgba, pixels);
        free(rgba);
    }
}

static void absorb_noise(uint64_t* hash, const hibana_effect* effect) {
    static float values[grid_width * grid_height];
    const char* name;
    for (uint32_t i = 0; (name = hibana_effect_part_name(effect, HIBANA_PART_FIELD, i)) != NULL; ++i) {
        hibana_field* field;
        hibana_grid grid;
        require(hibana_field_create(effect, name, &field));
        require(hibana_grid_init(&grid, sizeof grid, field, grid_width, grid_height, 1));
        grid.time = 0.7;
        require(hibana_field_sample_grid(field, &grid, values, sizeof values / sizeof *values));
        absorb(hash, values, sizeof values / sizeof *values);
        require(hibana_field_sample(field, -1.3, 2.1, 0.4, 0.7, values));
        absorb(hash, values, 1);
        hibana_field_destroy(field);
    }
    for (uint32_t i = 0; (name = hibana_effect_part_name(effect, HIBANA_PART_WAVE, i)) != NULL; ++i) {
        hibana_wave* wave;
        require(hibana_wave_create(effect, name, &wave));
        for (int step = 0; step < 100; ++step) require(hibana_wave_sample(wave, step * 0.07, &values[step]));
        absorb(hash, values, 100);
        hibana_wave_destroy(wave);
    }
}

int main(int argc, char** argv) {
    uint32_t threads = 1;
    hibana_host host;
    hibana_load_options options;
    hibana_host_init(&host, sizeof host);
    hibana_load_options_init(&options, sizeof options);
    host.user = &threads;
    options.host = &host;

    for (int i = 1; i < argc; ++i) {
        if (strcmp(argv[i], "--simd-names") == 0) {
            for (uint32_t n = 0; hibana_simd_name(n); ++n) puts(hibana_simd_name(n));
        } else if (strcmp(argv[i], "--simd") == 0 && i + 1 < argc) {
            options.simd = argv[++i];
        } else if (strcmp(argv[i], "--threads") == 0 && i + 1 < argc) {
            threads = (uint32_t)atoi(argv[++i]);
            if (threads < 1 || threads > most_threads) require(HIBANA_ERROR_ARGUMENT);
            host.parallel_for = parallel_for;
        } else {
            hibana_effect* effect;
            char error[1024];
            if (hibana_effect_load_file(argv[i], &options, &effect, error, sizeof error) != HIBANA_OK) {
                fprintf(stderr, "%s\n", error);
                return 1;
            }
            uint64_t hash = UINT64_C(0xcbf29ce484222325);
            absorb_playing(&hash, effect, &host);
            absorb_textures(&hash, effect);
            absorb_noise(&hash, effect);
            hibana_effect_destroy(effect);
            printf("%016" PRIx64 "  %s\n", hash, argv[i]);
        }
    }
    return 0;
}
