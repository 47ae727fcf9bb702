/* A game as written for Hibana 1.0. Never edit it: it must build and pass with every later 1.x. */
#include <hibana/hibana.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(holds) check((holds) != 0, #holds)
#define OK(call) check((call) == HIBANA_OK, #call)

static void check(int holds, const char* what) {
    if (holds) return;
    fprintf(stderr, "failed: %s\n", what);
    exit(1);
}

static const char preset[] =
    "{\"format\": \"hibana\", \"version\": 1, \"fields\": [{\"name\": \"land\"}], \"waves\": [{\"name\": \"shake\"}],"
    " \"parameters\": [{\"name\": \"power\"}, {\"name\": \"tint\", \"type\": \"color\"}],"
    " \"emitters\": [{\"name\": \"sparks\", \"bursts\": [{\"time\": 0, \"count\": 8}], \"lifetime\": 2, \"speed\": 1,"
    " \"size\": 0.5, \"blend\": \"additive\", \"bindings\": [{\"parameter\": \"tint\"}]}]}";

static void play(const hibana_effect* effect, hibana_instance* instance) {
    const float red[4] = {1, 0, 0, 1};
    hibana_event event;
    hibana_particle particle;
    hibana_stats stats;
    uint32_t count;
    OK(hibana_instance_set_position(instance, 3, 0, 0));
    OK(hibana_instance_set_number(instance, "power", 2));
    OK(hibana_instance_set_color(instance, "tint", red));
    OK(hibana_instance_update(instance, 0.5));
    OK(hibana_instance_events(instance, &event, sizeof event, 1, &count));
    CHECK(count == 8 && event.kind == HIBANA_EVENT_BIRTH && event.position[0] == 3);
    OK(hibana_instance_particles(instance, &particle, sizeof particle, 1, &count));
    CHECK(count == 8 && particle.position[1] > 0.49f && particle.position[1] < 0.51f && particle.color[1] == 0);
    OK(hibana_instance_stats(instance, "sparks", &stats, sizeof stats));
    CHECK(stats.alive == 8 && stats.time == 0.5);
    CHECK(hibana_instance_burst(instance, "smoke", 1) == HIBANA_ERROR_NOT_FOUND);
    CHECK(strcmp(hibana_effect_part_name(effect, HIBANA_PART_EMITTER, 0), "sparks") == 0);
}

static void draw(const hibana_effect* effect, const hibana_instance* instance) {
    float view[16], projection[16];
    hibana_draw_list* list;
    hibana_batch batch;
    hibana_texture_info texture;
    hibana_vertex vertices[48];
    uint32_t batches;
    size_t count;
    OK(hibana_effect_preview(effect, 1.5f, view, projection, NULL));
    OK(hibana_draw_list_create(NULL, &list));
    OK(hibana_draw_list_build(list, &instance, 1, view, &batches));
    OK(hibana_draw_list_batch(list, 0, &batch, sizeof batch));
    CHECK(batches == 1 && batch.count == 8 && batch.blend == HIBANA_BLEND_ADDITIVE && batch.size[7] == 0.5f);
    OK(hibana_texture_describe(batch.texture, &texture, sizeof texture));
    CHECK(texture.kind == HIBANA_TEXTURE_PIXELS && strcmp(texture.name, "builtin:glow") == 0);
    OK(hibana_draw_list_triangles(list, 0, view, projection, 720, vertices, sizeof *vertices, 48, &count));
    CHECK(count == 48 && vertices[47].color[0] == 255);
    hibana_draw_list_destroy(list);
}

static void roll_back(hibana_instance* instance) {
    uint64_t before, after;
    size_t size;
    void* state;
    OK(hibana_instance_hash(instance, &before));
    OK(hibana_instance_save(instance, NULL, 0, &size));
    state = malloc(size);
    OK(hibana_instance_save(instance, state, size, &size));
    OK(hibana_instance_stop(instance));
    OK(hibana_instance_update(instance, 5));
    CHECK(hibana_instance_finished(instance));
    OK(hibana_instance_restore(instance, state, size));
    OK(hibana_instance_hash(instance, &after));
    CHECK(before == after);
    free(state);
}

static void sample(const hibana_effect* effect) {
    hibana_field* field;
    hibana_wave* wave;
    hibana_grid grid;
    float heights[25], value;
    OK(hibana_field_create(effect, "land", &field));
    OK(hibana_grid_init(&grid, sizeof grid, field, 5, 5, 1));
    OK(hibana_field_sample_grid(field, &grid, heights, 25));
    OK(hibana_field_sample(field, grid.extent[0] / 5, grid.extent[1] / 5, 0, 0, &value));
    CHECK(value != 0 && value - heights[6] < 1e-5f && heights[6] - value < 1e-5f);
    hibana_field_destroy(field);
    OK(hibana_wave_create(effect, "shake", &wave));
    OK(hibana_wave_sample(wave, 0.3, &value));
    CHECK(value != 0);
    hibana_wave_destroy(wave);
}

int main(void) {
    hibana_load_options loading;
    hibana_instance_options options;
    hibana_effect* effect;
    hibana_instance* instance;
    char error[256];
    hibana_load_options_init(&loading, sizeof loading);
    hibana_instance_options_init(&options, sizeof options);
    options.event_kinds = HIBANA_EVENT_BIRTH;
    CHECK(hibana_effect_load_file("no such file", &loading, &effect, error, sizeof error) == HIBANA_ERROR_FILE);
    OK(hibana_effect_load_memory(preset, sizeof preset - 1, &loading, &effect, error, sizeof error));
    OK(hibana_instance_create(effect, &options, &instance));
    play(effect, instance);
    CHECK(hibana_effect_reload_memory(effect, "{", 1, NULL, error, sizeof error) != HIBANA_OK);
    draw(effect, instance);
    roll_back(instance);
    sample(effect);
    hibana_effect_destroy(effect);
    hibana_instance_destroy(instance);
    printf("played with Hibana %s\n", hibana_version());
    return 0;
}
