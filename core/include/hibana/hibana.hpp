// Owning C++17 wrappers over <hibana/hibana.h>, which documents each call. They take GLM types and
// never throw: calls return the C status, and an object whose creation failed converts to false.
#pragma once

#include <hibana/hibana.h>

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hibana {

template <class T, void (*destroy)(T*)>
class Handle {
public:
    Handle() = default;
    explicit Handle(T* adopted) : handle_(adopted) {}

    T* get() const { return handle_.get(); }
    explicit operator bool() const { return handle_ != nullptr; }

protected:
    template <class Create>
    hibana_status adopt(Create create) {
        T* created = nullptr;
        const hibana_status status = create(&created);
        if (status == HIBANA_OK) handle_.reset(created);
        return status;
    }

private:
    struct Deleter {
        void operator()(T* handle) const { destroy(handle); }
    };
    std::unique_ptr<T, Deleter> handle_;
};

inline hibana_host default_host() {
    hibana_host host;
    hibana_host_init(&host, sizeof host);
    return host;
}

inline hibana_load_options default_load_options() {
    hibana_load_options options;
    hibana_load_options_init(&options, sizeof options);
    return options;
}

inline hibana_instance_options default_instance_options() {
    hibana_instance_options options;
    hibana_instance_options_init(&options, sizeof options);
    return options;
}

struct Preview {
    glm::mat4 view{1};
    glm::mat4 projection{1};
    glm::vec4 background{0, 0, 0, 1};
};

struct Bounds {
    glm::vec3 min{0};
    glm::vec3 max{0};
};

class Effect : public Handle<hibana_effect, hibana_effect_destroy> {
public:
    using Handle::Handle;

    // Loading into an effect that is already loaded is a hot reload.
    hibana_status load_file(const std::string& path, const hibana_load_options* options = nullptr) {
        return reporting([&](char* text, size_t size) {
            if (*this) return hibana_effect_reload_file(get(), path.c_str(), options, text, size);
            return adopt([&](hibana_effect** effect) {
                return hibana_effect_load_file(path.c_str(), options, effect, text, size);
            });
        });
    }

    hibana_status load_memory(std::string_view json, const hibana_load_options* options = nullptr) {
        return reporting([&](char* text, size_t size) {
            if (*this) return hibana_effect_reload_memory(get(), json.data(), json.size(), options, text, size);
            return adopt([&](hibana_effect** effect) {
                return hibana_effect_load_memory(json.data(), json.size(), options, effect, text, size);
            });
        });
    }

    // Why the last load failed.
    const std::string& error() const { return error_; }

    Preview preview(float aspect) const {
        Preview preview;
        hibana_effect_preview(get(), aspect, &preview.view[0].x, &preview.projection[0].x, &preview.background.x);
        return preview;
    }

private:
    template <class Load>
    hibana_status reporting(Load load) {
        char text[4096];
        const hibana_status status = load(text, sizeof text);
        error_ = text;
        return status;
    }

    std::string error_;
};

class Instance : public Handle<hibana_instance, hibana_instance_destroy> {
public:
    using Handle::Handle;
    Instance() = default;
    explicit Instance(const Effect& effect, const hibana_instance_options* options = nullptr) {
        create(effect, options);
    }

    hibana_status create(const Effect& effect, const hibana_instance_options* options = nullptr) {
        return adopt([&](hibana_instance** made) { return hibana_instance_create(effect.get(), options, made); });
    }

    hibana_status update(double seconds) { return hibana_instance_update(get(), seconds); }
    hibana_status seek(double time) { return hibana_instance_seek(get(), time); }
    hibana_status restart() { return hibana_instance_restart(get()); }
    hibana_status stop() { return hibana_instance_stop(get()); }
    hibana_status set_seed(uint32_t seed) { return hibana_instance_set_seed(get(), seed); }
    hibana_status set_effect(const Effect& effect) { return hibana_instance_set_effect(get(), effect.get()); }
    hibana_status burst(const char* emitter, uint32_t count) { return hibana_instance_burst(get(), emitter, count); }
    hibana_status teleport(const glm::mat4& matrix) { return hibana_instance_teleport(get(), &matrix[0].x); }
    hibana_status set_transform(const glm::mat4& matrix) { return hibana_instance_set_transform(get(), &matrix[0].x); }
    hibana_status set_position(const glm::vec3& at) { return hibana_instance_set_position(get(), at.x, at.y, at.z); }
    hibana_status set_number(const char* name, float value) { return hibana_instance_set_number(get(), name, value); }
    hibana_status set_color(const char* name, const glm::vec4& rgba) {
        return hibana_instance_set_color(get(), name, &rgba.x);
    }
    hibana_status set_point(const char* name, const glm::vec3& at) {
        return hibana_instance_set_point(get(), name, at.x, at.y, at.z);
    }
    hibana_status set_scale(float scale) { return hibana_instance_set_scale(get(), scale); }
    hibana_status set_time_scale(float time_scale) { return hibana_instance_set_time_scale(get(), time_scale); }
    hibana_status set_hue_shift(float degrees) { return hibana_instance_set_hue_shift(get(), degrees); }
    hibana_status set_tint(const glm::vec3& rgb) { return hibana_instance_set_tint(get(), &rgb.x); }
    hibana_status set_opacity(float opacity) { return hibana_instance_set_opacity(get(), opacity); }
    hibana_status prewarm(uint32_t max_ticks, float* done = nullptr) {
        return hibana_instance_prewarm(get(), max_ticks, done);
    }
    hibana_status set_visible(const char* emitter, bool visible) {
        return hibana_instance_set_visible(get(), emitter, visible ? 1 : 0);
    }

    bool finished() const { return hibana_instance_finished(get()) != 0; }

    hibana_stats stats(const char* emitter = nullptr) const {
        hibana_stats stats{};
        hibana_instance_stats(get(), emitter, &stats, sizeof stats);
        return stats;
    }

    Bounds bounds() const {
        Bounds bounds;
        hibana_instance_bounds(get(), &bounds.min.x, &bounds.max.x);
        return bounds;
    }

    uint64_t hash() const {
        uint64_t hash = 0;
        hibana_instance_hash(get(), &hash);
        return hash;
    }

    std::vector<hibana_event> events() const { return listed(hibana_instance_events); }
    std::vector<hibana_particle> particles() const { return listed(hibana_instance_particles); }

    std::vector<std::byte> save() const {
        size_t size = 0;
        hibana_instance_save(get(), nullptr, 0, &size);
        std::vector<std::byte> state(size);
        hibana_instance_save(get(), state.data(), state.size(), &size);
        return state;
    }
    hibana_status restore(const std::vector<std::byte>& state) {
        return hibana_instance_restore(get(), state.data(), state.size());
    }

private:
    template <class T>
    std::vector<T> listed(hibana_status (*list)(const hibana_instance*, T*, size_t, uint32_t, uint32_t*)) const {
        uint32_t count = 0;
        list(get(), nullptr, sizeof(T), 0, &count);
        std::vector<T> items(count);
        list(get(), items.data(), sizeof(T), count, &count);
        return items;
    }
};

class DrawList : public Handle<hibana_draw_list, hibana_draw_list_destroy> {
public:
    explicit DrawList(const hibana_host* host = nullptr) {
        adopt([&](hibana_draw_list** list) { return hibana_draw_list_create(host, list); });
    }

    hibana_status build(const hibana_instance* const* instances, uint32_t count, const glm::mat4* view = nullptr) {
        size_ = 0;
        return hibana_draw_list_build(get(), instances, count, view ? &(*view)[0].x : nullptr, &size_);
    }
    hibana_status build(const Instance& instance, const glm::mat4* view = nullptr) {
        const hibana_instance* handle = instance.get();
        return build(&handle, 1, view);
    }

    uint32_t size() const { return size_; }

    hibana_batch operator[](uint32_t index) const {
        hibana_batch batch{};
        hibana_draw_list_batch(get(), index, &batch, sizeof batch);
        return batch;
    }

    hibana_status triangles(uint32_t index, const glm::mat4& view, const glm::mat4& projection, float viewport_height,
                            std::vector<hibana_vertex>& vertices) const {
        size_t count = 0;
        const auto expand = [&](hibana_vertex* into) {
            return hibana_draw_list_triangles(get(), index, &view[0].x, &projection[0].x, viewport_height, into,
                                              sizeof(hibana_vertex), vertices.size(), &count);
        };
        if (const hibana_status status = expand(nullptr)) return status;
        vertices.resize(count);
        return expand(vertices.data());
    }

    hibana_status triangles(uint32_t index, const glm::mat4& view, const glm::mat4& projection, float viewport_height,
                            std::vector<hibana_vertex>& vertices, std::vector<uint32_t>& indices) const {
        hibana_batch batch;
        if (const hibana_status status = hibana_draw_list_batch(get(), index, &batch, sizeof batch)) return status;
        hibana_triangles out;
        hibana_triangles_init(&out, sizeof out);
        const auto expand = [&] {
            return hibana_batch_triangles(&batch, sizeof batch, &view[0].x, &projection[0].x, viewport_height, &out);
        };
        if (const hibana_status status = expand()) return status;
        vertices.resize(out.vertex_capacity = out.vertex_count);
        indices.resize(out.index_capacity = out.index_count);
        out.vertices = vertices.data();
        out.indices = indices.data();
        return indices.empty() ? HIBANA_OK : expand();
    }

private:
    friend class Scene;

    uint32_t size_ = 0;
};

class Field : public Handle<hibana_field, hibana_field_destroy> {
public:
    Field() = default;
    Field(const Effect& effect, const char* name) {
        adopt([&](hibana_field** field) { return hibana_field_create(effect.get(), name, field); });
    }

    // 0 when the field or an argument is not valid.
    float sample(const glm::dvec3& at, double time = 0) const {
        float value = 0;
        hibana_field_sample(get(), at.x, at.y, at.z, time, &value);
        return value;
    }
    hibana_status sample(const float* x, const float* y, const float* z, size_t count, double time,
                         float* values) const {
        return hibana_field_sample_points(get(), x, y, z, count, time, values);
    }
    hibana_status sample(const hibana_grid& grid, float* values, size_t capacity) const {
        return hibana_field_sample_grid(get(), &grid, values, capacity);
    }

    hibana_grid grid(uint32_t width, uint32_t height, uint32_t depth = 1) const {
        hibana_grid grid{};
        hibana_grid_init(&grid, sizeof grid, get(), width, height, depth);
        return grid;
    }
};

class Wave : public Handle<hibana_wave, hibana_wave_destroy> {
public:
    Wave() = default;
    Wave(const Effect& effect, const char* name) {
        adopt([&](hibana_wave** wave) { return hibana_wave_create(effect.get(), name, wave); });
    }

    // 0 when the wave or the time is not valid.
    float sample(double time) const {
        float value = 0;
        hibana_wave_sample(get(), time, &value);
        return value;
    }
};

} // namespace hibana
