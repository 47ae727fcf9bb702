// The C interface: checks arguments, and turns failures into a status and a text.
#include "core/base/abi.hpp"
#include "render/image.hpp"
#include "render/renderer.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <cmath>
#include <cstdio>
#include <memory>

using namespace hibana;
using namespace hibana::render;

struct hibana_gl {
    explicit hibana_gl(hibana_gl_loader loader) : renderer(loader) {}

    Renderer renderer;
    std::unique_ptr<hibana_draw_list, void (*)(hibana_draw_list*)> list{nullptr, hibana_draw_list_destroy};
    std::vector<hibana_batch> batches;
    char error[1024] = "";
};

struct hibana_gl_pixels {
    PixelsByKey by_key;
};

namespace {

constexpr hibana_gl_options default_options{.struct_size = sizeof(hibana_gl_options),
                                            .pixel_scale = 1,
                                            .ambient = {0.35f, 0.35f, 0.35f},
                                            .light_count = 1,
                                            .lights = {{{0.4f, 0.8f, 0.45f, 0}, {0.8f, 0.8f, 0.8f}, 0}}};

void require(bool condition, const char* message) {
    if (!condition) throw Failure{HIBANA_ERROR_ARGUMENT, message};
}

template <class Body>
hibana_status reporting(char* error, size_t error_size, const Body& body) {
    if (!error) error_size = 0;
    if (error_size) error[0] = '\0';
    const hibana_status status = guarded([&] {
        try {
            body();
            return HIBANA_OK;
        } catch (const Failure& failure) {
            std::snprintf(error, error_size, "%s", failure.message.c_str());
            return failure.status;
        }
    });
    if (status && error_size && !error[0]) std::snprintf(error, error_size, "%s", hibana_status_message(status));
    return status;
}

template <class Body>
hibana_status with(hibana_gl* renderer, const Body& body) {
    return renderer ? reporting(renderer->error, sizeof renderer->error, body) : HIBANA_ERROR_ARGUMENT;
}

void collect(hibana_gl& renderer, const hibana_draw_list* list) {
    renderer.batches.clear();
    hibana_batch batch;
    for (uint32_t i = 0; hibana_draw_list_batch(list, i, &batch, sizeof batch) == HIBANA_OK; ++i)
        renderer.batches.push_back(batch);
}

hibana_batch checked_batch(const void* from, size_t struct_size) {
    hibana_batch batch{};
    std::memcpy(&batch, from, std::min(struct_size, sizeof batch));
    const char* problem = hibana_batch_problem(&batch, sizeof batch);
    require(!problem, problem);
    for (uint32_t* at_least_one : {&batch.columns, &batch.rows, &batch.frames})
        *at_least_one = std::max(*at_least_one, 1u);
    return batch;
}

void check_fog(const hibana_gl_options& options) {
    require(options.fog <= HIBANA_GL_FOG_EXPONENTIAL_SQUARED, "fog is not a hibana_gl_fog");
    require(std::isfinite(options.fog_start + options.fog_color[0] + options.fog_color[1] + options.fog_color[2]),
            "fog_start and fog_color must be finite");
    if (options.fog == HIBANA_GL_FOG_LINEAR)
        require(options.fog_end - options.fog_start > 1e-20f, "fog_end must be greater than fog_start");
    else require(options.fog_density >= 0 && std::isfinite(options.fog_density), "fog_density must be 0 or more");
}

hibana_gl_options checked_options(const hibana_gl_options* given) {
    require(initialised(given), "fill the options with hibana_gl_options_init first");
    const hibana_gl_options options = copy_in(given, default_options);
    require(options.pixel_scale > 0 && std::isfinite(options.pixel_scale), "pixel_scale must be above 0");
    require(options.light_count <= HIBANA_GL_MAX_LIGHTS, "light_count is more than HIBANA_GL_MAX_LIGHTS");
    if (options.fog != HIBANA_GL_FOG_NONE) check_fog(options);
    return options;
}

bool is_default(const hibana_gl_light& light) {
    return std::ranges::equal(light.position, default_options.lights[0].position);
}

// From a game's axes and units to those of its scene's batches.
void convert(hibana_gl_options& options, const glm::mat4& to_game) {
    const glm::mat4 from_game = glm::inverse(to_game);
    const float units = glm::length(glm::vec3(to_game[0]));
    for (hibana_gl_light& light : std::span(options.lights, options.light_count)) {
        if (!is_default(light))
            std::copy_n(glm::value_ptr(from_game * glm::make_vec4(light.position)), 3, light.position);
        light.range /= units;
    }
    options.fog_start /= units;
    options.fog_end /= units;
    options.fog_density *= units;
}

void draw(hibana_gl& renderer, const float* view, const float* projection, const hibana_gl_options* options) {
    require(view && projection, "the view and projection matrices must not be null");
    renderer.renderer.draw(renderer.batches, view, projection, checked_options(options));
}

} // namespace

hibana_status hibana_gl_create(hibana_gl_loader loader, hibana_gl** renderer, char* error, size_t error_size) {
    if (renderer) *renderer = nullptr;
    return reporting(error, error_size, [&] {
        require(loader && renderer, "the loader and the place for the renderer must not be null");
        auto made = std::make_unique<hibana_gl>(loader);
        hibana_draw_list* list = nullptr;
        check(hibana_draw_list_create(nullptr, &list));
        made->list.reset(list);
        *renderer = made.release();
    });
}

void hibana_gl_destroy(hibana_gl* renderer) { delete renderer; }

const char* hibana_gl_error(const hibana_gl* renderer) { return renderer ? renderer->error : "the renderer is null"; }

void hibana_gl_options_init(hibana_gl_options* options, size_t struct_size) {
    initialise(options, struct_size, default_options);
}

hibana_status hibana_gl_draw_scene(hibana_gl* renderer, hibana_scene* scene, const float view[16],
                                   const float projection[16], const hibana_gl_options* options) {
    return with(renderer, [&] {
        require(scene && view && projection, "the scene and the view and projection matrices must not be null");
        hibana_gl_options converted = checked_options(options);
        hibana_frame frame;
        const hibana_status status =
            hibana_scene_build(scene, renderer->list.get(), view, projection, converted.view, &frame, sizeof frame);
        require(status != HIBANA_ERROR_ARGUMENT,
                "the matrices must be finite and invertible, and the view options valid");
        check(status);
        convert(converted, glm::make_mat4(frame.to_game));
        collect(*renderer, renderer->list.get());
        renderer->renderer.draw(renderer->batches, frame.view, frame.projection, converted);
    });
}

hibana_status hibana_gl_draw(hibana_gl* renderer, const hibana_instance* const* instances, uint32_t instance_count,
                             const float view[16], const float projection[16], const hibana_gl_options* options) {
    return with(renderer, [&] {
        uint32_t batch_count = 0;
        check(hibana_draw_list_build(renderer->list.get(), instances, instance_count, view, &batch_count));
        collect(*renderer, renderer->list.get());
        draw(*renderer, view, projection, options);
    });
}

hibana_status hibana_gl_draw_list(hibana_gl* renderer, const hibana_draw_list* list, const float view[16],
                                  const float projection[16], const hibana_gl_options* options) {
    return with(renderer, [&] {
        require(list, "the draw list is null");
        collect(*renderer, list);
        draw(*renderer, view, projection, options);
    });
}

hibana_status hibana_gl_draw_batches(hibana_gl* renderer, const hibana_batch* batches, size_t struct_size,
                                     uint32_t batch_count, const float view[16], const float projection[16],
                                     const hibana_gl_options* options) {
    return with(renderer, [&] {
        require(batches || batch_count == 0, "the batches are null");
        renderer->batches.clear();
        for (uint32_t i = 0; i < batch_count; ++i)
            renderer->batches.push_back(
                checked_batch(reinterpret_cast<const char*>(batches) + i * struct_size, struct_size));
        draw(*renderer, view, projection, options);
    });
}

hibana_status hibana_gl_preload(hibana_gl* renderer, const hibana_effect* effect) {
    return with(renderer, [&] {
        require(effect, "the effect is null");
        renderer->renderer.preload(effect, {});
    });
}

hibana_status hibana_gl_pixels_create(const hibana_effect* effect, hibana_gl_pixels** pixels, char* error,
                                      size_t error_size) {
    if (pixels) *pixels = nullptr;
    return reporting(error, error_size, [&] {
        require(effect && pixels, "the effect and the place for its pixels must not be null");
        *pixels = new hibana_gl_pixels{pixels_of(effect)};
    });
}

void hibana_gl_pixels_destroy(hibana_gl_pixels* pixels) { delete pixels; }

hibana_status hibana_gl_preload_pixels(hibana_gl* renderer, const hibana_effect* effect,
                                       const hibana_gl_pixels* pixels) {
    return with(renderer, [&] {
        require(effect && pixels, "the effect and its pixels must not be null");
        renderer->renderer.preload(effect, pixels->by_key);
    });
}

hibana_status hibana_gl_drop_textures(hibana_gl* renderer) {
    return with(renderer, [&] { renderer->renderer.drop_uploads(); });
}

hibana_status hibana_gl_get_stats(const hibana_gl* renderer, hibana_gl_stats* stats, size_t struct_size) {
    if (!renderer || !stats) return HIBANA_ERROR_ARGUMENT;
    copy_out(stats, struct_size, renderer->renderer.stats());
    return HIBANA_OK;
}

hibana_status hibana_gl_decode_texture(const hibana_texture* texture, uint8_t* rgba, size_t size, char* error,
                                       size_t error_size) {
    return reporting(error, error_size, [&] {
        require(texture && rgba, "the texture and the place for its pixels must not be null");
        decode(texture, {rgba, size});
    });
}
