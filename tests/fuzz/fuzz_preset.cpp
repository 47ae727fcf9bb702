// Loads any bytes as a preset, and plays and draws what loads.
#include "core/preset/preset.hpp"

#include <hibana/hibana.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace {

void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "%s\n", what);
    std::abort();
}

void draw(const hibana::Instance& instance, const hibana::Preview& preview) {
    hibana::DrawList list;
    require(list.build(instance, &preview.view) == HIBANA_OK, "drawing failed");
    for (uint32_t i = 0; i < list.size(); ++i) {
        const hibana_batch b = list[i];
        for (const float* array :
             {b.x, b.y, b.z, b.size, b.rotation, b.brightness, b.frame, b.erosion, b.stretch_x, b.along})
            require(!array || std::all_of(array, array + b.count, [](float value) { return std::isfinite(value); }),
                    "a value is not finite");
        std::vector<hibana_vertex> vertices;
        if (b.count < 200)
            require(list.triangles(i, preview.view, preview.projection, 720, vertices) == HIBANA_OK,
                    "expanding failed");
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view json(reinterpret_cast<const char*>(data), size);
    // Low limits keep runs short, and the callback keeps them off the file system.
    hibana_load_options options = hibana::default_load_options();
    options.max_particles = 8000;
    options.max_prewarm_steps = 2'000'000;
    options.read_texture = [](void*, const char*, const void**, size_t*) { return 1; };
    hibana::Effect effect;
    const hibana_status status = effect.load_memory(json, &options);
    require(status != HIBANA_ERROR_INTERNAL, "loading threw");
    if (status != HIBANA_OK) return 0;

    const hibana::Preset preset = hibana::read_preset(json);
    require(hibana::read_preset(hibana::write_preset(preset.desc)).desc == preset.desc,
            "the preset does not round-trip");

    hibana::Instance instance(effect);
    for (const float seconds : {0.0f, 0.011f, 0.2f, 0.5f}) {
        instance.set_position({seconds, 0, 0});
        require(instance.update(seconds) == HIBANA_OK, "playing failed");
        draw(instance, effect.preview(1.5f));
    }
    require(instance.restore(instance.save()) == HIBANA_OK, "a saved state was refused");
    return 0;
}
