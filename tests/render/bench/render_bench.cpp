// The renderer's work on the CPU: saving state, choosing points or quads, and streaming vertices.
// The draw functions are replaced by nothing, or a software driver would be all that is measured.
#include "app/preview/gl_objects.hpp"
#include "app/preview/headless_context.hpp"
#include "tests/bench/game_frame.hpp"

#include <benchmark/benchmark.h>
#include <hibana/hibana_gl.hpp>

namespace hibana {
namespace {

void GLAD_API_PTR skip_points(GLenum, GLint, GLsizei) {}
void GLAD_API_PTR skip_quads(GLenum, GLint, GLsizei, GLsizei) {}
void GLAD_API_PTR skip_triangles(GLenum, GLsizei, GLenum, const void*) {}
void GLAD_API_PTR skip_meshes(GLenum, GLsizei, GLenum, const void*, GLsizei) {}

hibana_gl_function without_drawing(const char* name) {
    const std::string_view wanted = name;
    if (wanted == "glDrawArrays") return reinterpret_cast<hibana_gl_function>(skip_points);
    if (wanted == "glDrawArraysInstanced") return reinterpret_cast<hibana_gl_function>(skip_quads);
    if (wanted == "glDrawElements") return reinterpret_cast<hibana_gl_function>(skip_triangles);
    if (wanted == "glDrawElementsInstanced") return reinterpret_cast<hibana_gl_function>(skip_meshes);
    return HeadlessContext::loader()(name);
}

void submit(benchmark::State& state, const DrawList& list, const glm::mat4& view, const glm::mat4& projection) {
    const HeadlessContext context;
    RenderTarget target(GL_RGBA8, GL_DEPTH_COMPONENT24);
    target.bind(1920, 1080);
    GlRenderer renderer(without_drawing);
    if (renderer.draw(list, view, projection)) return state.SkipWithError(renderer.error());

    for ([[maybe_unused]] const auto iteration : state) renderer.draw(list, view, projection);
    const hibana_gl_stats stats = renderer.stats();
    state.counters["calls"] = stats.draw_calls;
    state.counters["points"] = double(stats.points);
    state.counters["quads"] = double(stats.quads);
    state.counters["bytes"] = double(stats.vertex_bytes);
}

void submit(benchmark::State& state, const Effect& effect, uint32_t instance_count) {
    if (!effect) return state.SkipWithError(effect.error().c_str());
    std::vector<Instance> instances;
    std::vector<const hibana_instance*> handles;
    for (uint32_t i = 0; i < instance_count; ++i) {
        instances.emplace_back(effect).update(0.5);
        handles.push_back(instances.back().get());
    }
    const Preview camera = effect.preview(1920.0f / 1080);
    DrawList list;
    list.build(handles.data(), instance_count, &camera.view);
    submit(state, list, camera.view, camera.projection);
}

void game_frame(benchmark::State& state) {
    const bench::GameFrame game;
    submit(state, game.list, bench::GameFrame::view, bench::GameFrame::projection);
}

void cloud(benchmark::State& state, const std::string& settings) {
    Effect effect;
    effect.load_memory(R"({"format": "hibana", "version": 1, "emitters": [{"name": "cloud", "capacity": 100000,
        "bursts": [{"count": 100000}], "position": [0, 1, 0], "size": 0.05, "blend": "additive", )" +
                       settings + "}]}");
    submit(state, effect, 1);
}

void campfires(benchmark::State& state, uint32_t count) { submit(state, bench::released_effect("campfire"), count); }

BENCHMARK_CAPTURE(cloud, points, R"("shape": {"type": "sphere"})");
BENCHMARK_CAPTURE(cloud, past_the_edges, R"("shape": {"type": "sphere", "radius": 3})");
BENCHMARK_CAPTURE(cloud, rotated, R"("shape": {"type": "sphere"}, "rotation": [0, 360])");
BENCHMARK_CAPTURE(campfires, 1, 1);
BENCHMARK_CAPTURE(campfires, 1000, 1000);
BENCHMARK(game_frame)->Name("frame/submission");

} // namespace
} // namespace hibana
