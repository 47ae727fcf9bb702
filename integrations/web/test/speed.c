/* Prints the milliseconds that each workload takes: updating, and filling the draw data. It is built both natively and
 * as WebAssembly.
 *
 *   speed SIMD PRESET...
 */
#include <hibana/hibana.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { most_instances = 256, frames = 30, rounds = 12 };

static void require(hibana_status status) {
    if (status == HIBANA_OK) return;
    fprintf(stderr, "%s\n", hibana_status_message(status));
    exit(1);
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Each frame counts with its fastest round, which leaves out the engine's warming up and other programs' turns. */
static void measure(const char* name, hibana_effect** effects, int count, double start) {
    static const float view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -9, 1};
    hibana_instance* instances[most_instances];
    hibana_draw_list* list;
    double fastest[frames], sum = 0;
    require(hibana_draw_list_create(NULL, &list));
    for (int i = 0; i < count; ++i) require(hibana_instance_create(effects[i], NULL, &instances[i]));
    for (int round = 0; round < rounds; ++round) {
        for (int i = 0; i < count; ++i) require(hibana_instance_seek(instances[i], start));
        for (int frame = 0; frame < frames; ++frame) {
            const double before = milliseconds();
            uint32_t batches;
            for (int i = 0; i < count; ++i) require(hibana_instance_update(instances[i], 1.0 / 60));
            require(hibana_draw_list_build(list, (const hibana_instance**)instances, (uint32_t)count, view, &batches));
            const double taken = milliseconds() - before;
            if (round == 0 || taken < fastest[frame]) fastest[frame] = taken;
        }
    }
    for (int frame = 0; frame < frames; ++frame) sum += fastest[frame];
    printf("%s %.3f\n", name, sum / frames);
}

static void measure_emitter(const char* name, const char* more, const hibana_load_options* options) {
    char json[1024];
    hibana_effect* effect;
    snprintf(json, sizeof json,
             "{\"format\": \"hibana\", \"version\": 1, \"fields\": [{\"name\": \"air\", \"dimensions\": 3}],"
             "\"emitters\": [{%s\"capacity\": 110000, \"rate\": 100000, \"lifetime\": [0.75, 1.25], \"speed\": [2, 4],"
             "\"spread\": 30, \"gravity\": [0, -3, 0], \"drag\": 0.3, \"size_over_life\": [[0, 1], [1, 0.2]],"
             "\"color_over_life\": [[0, \"#ffe080\"], [1, \"#ff200000\"]]}]}",
             more);
    require(hibana_effect_load_memory(json, strlen(json), options, &effect, NULL, 0));
    measure(name, &effect, 1, 1.25);
}

int main(int argc, char** argv) {
    hibana_effect* effects[most_instances];
    hibana_load_options options;
    const int count = argc - 2;
    if (count < 1 || count > most_instances) require(HIBANA_ERROR_ARGUMENT);
    hibana_load_options_init(&options, sizeof options);
    options.simd = argv[1];
    for (int i = 0; i < count; ++i) require(hibana_effect_load_file(argv[i + 2], &options, &effects[i], NULL, 0));
    measure_emitter("plain_100k", "", &options);
    measure_emitter("curl_100k", "\"turbulence\": {\"field\": \"air\"}, ", &options);
    measure("all_presets", effects, count, 0.25);
    return 0;
}
