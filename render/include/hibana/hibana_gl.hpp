// An owning C++17 wrapper over <hibana/hibana_gl.h>, in the manner of <hibana/hibana.hpp>.
#pragma once

#include <hibana/hibana_gl.h>
#include <hibana/hibana_scene.hpp>

namespace hibana {

inline hibana_gl_options default_gl_options() {
    hibana_gl_options options;
    hibana_gl_options_init(&options, sizeof options);
    return options;
}

// May be made on any thread.
class GlPixels : public Handle<hibana_gl_pixels, hibana_gl_pixels_destroy> {
public:
    GlPixels() = default;
    explicit GlPixels(const Effect& effect) {
        char text[1024];
        adopt([&](hibana_gl_pixels** pixels) {
            return hibana_gl_pixels_create(effect.get(), pixels, text, sizeof text);
        });
        error_ = text;
    }

    const std::string& error() const { return error_; }

private:
    std::string error_;
};

class GlRenderer : public Handle<hibana_gl, hibana_gl_destroy> {
public:
    GlRenderer() = default;
    explicit GlRenderer(hibana_gl_loader loader) {
        char text[1024];
        adopt([&](hibana_gl** renderer) { return hibana_gl_create(loader, renderer, text, sizeof text); });
        creation_error_ = text;
    }

    // Why creation, or else the last call, failed.
    const char* error() const { return *this ? hibana_gl_error(get()) : creation_error_.c_str(); }

    hibana_status draw(Scene& scene, const glm::mat4& view, const glm::mat4& projection,
                       const hibana_gl_options* options = nullptr) {
        return hibana_gl_draw_scene(get(), scene.get(), &view[0].x, &projection[0].x, options);
    }
    hibana_status draw(const hibana_instance* const* instances, uint32_t count, const glm::mat4& view,
                       const glm::mat4& projection, const hibana_gl_options* options = nullptr) {
        return hibana_gl_draw(get(), instances, count, &view[0].x, &projection[0].x, options);
    }
    hibana_status draw(const Instance& instance, const glm::mat4& view, const glm::mat4& projection,
                       const hibana_gl_options* options = nullptr) {
        const hibana_instance* handle = instance.get();
        return draw(&handle, 1, view, projection, options);
    }
    hibana_status draw(const DrawList& list, const glm::mat4& view, const glm::mat4& projection,
                       const hibana_gl_options* options = nullptr) {
        return hibana_gl_draw_list(get(), list.get(), &view[0].x, &projection[0].x, options);
    }
    hibana_status draw(const hibana_batch& batch, const glm::mat4& view, const glm::mat4& projection,
                       const hibana_gl_options* options = nullptr) {
        return hibana_gl_draw_batches(get(), &batch, sizeof batch, 1, &view[0].x, &projection[0].x, options);
    }

    hibana_status preload(const Effect& effect) { return hibana_gl_preload(get(), effect.get()); }
    hibana_status preload(const Effect& effect, const GlPixels& pixels) {
        return hibana_gl_preload_pixels(get(), effect.get(), pixels.get());
    }
    hibana_status drop_textures() { return hibana_gl_drop_textures(get()); }

    hibana_gl_stats stats() const {
        hibana_gl_stats stats{};
        hibana_gl_get_stats(get(), &stats, sizeof stats);
        return stats;
    }

private:
    std::string creation_error_;
};

} // namespace hibana
