// The game's frame of game_frame.hpp. An item is one living particle, or one texel.
#include "tests/bench/bench.hpp"
#include "tests/bench/game_frame.hpp"

namespace hibana::bench {
namespace {

void frame_update(benchmark::State& state) {
    GameFrame game(simd());
    measure(state, game.particles(), [&] { game.update(); });
}

void frame_update_and_list(benchmark::State& state) {
    GameFrame game(simd());
    measure(state, game.particles(), [&] {
        game.update();
        game.build();
    });
    state.counters["particles"] = static_cast<double>(game.particles());
    state.counters["batches"] = game.list.size();
}

// Each pass follows an update, so that nothing remembered from the last one helps.
void frame_bounds(benchmark::State& state) {
    GameFrame game(simd());
    float min[3], max[3];
    measure(state, game.particles(), [&] {
        state.PauseTiming();
        game.update();
        state.ResumeTiming();
        for (const hibana_instance* instance : game.handles) hibana_instance_bounds(instance, min, max);
    });
}

void frame_triangles(benchmark::State& state, size_t vertex_size) {
    const GameFrame game(simd());
    std::vector<hibana_vertex> storage;
    const auto expand = [&] {
        size_t total = 0;
        for (uint32_t i = 0; i < game.list.size(); ++i) {
            char* to = storage.empty() ? nullptr : reinterpret_cast<char*>(storage.data()) + total * vertex_size;
            size_t count = 0;
            hibana_draw_list_triangles(game.list.get(), i, &GameFrame::view[0].x, &GameFrame::projection[0].x,
                                       GameFrame::height, reinterpret_cast<hibana_vertex*>(to), vertex_size,
                                       storage.size() - total, &count);
            total += count;
        }
        return total;
    };
    storage.resize(expand());
    measure(state, game.particles(), expand);
    state.counters["bytes"] = static_cast<double>(storage.size() * vertex_size);
}

void frame_indexed_triangles(benchmark::State& state) {
    const GameFrame game(simd());
    std::vector<hibana_vertex> vertices(size_t{1} << 20);
    std::vector<uint32_t> indices(size_t{1} << 21);
    size_t bytes = 0;
    measure(state, game.particles(), [&] {
        hibana_triangles to;
        hibana_triangles_init(&to, sizeof to);
        to.vertex_size = HIBANA_SMALL_VERTEX_SIZE;
        to.vertices = vertices.data();
        to.indices = indices.data();
        to.vertex_capacity = to.index_capacity = vertices.size();
        bytes = 0;
        for (uint32_t i = 0; i < game.list.size(); ++i) {
            const hibana_batch batch = game.list[i];
            if (hibana_batch_triangles(&batch, sizeof batch, &GameFrame::view[0].x, &GameFrame::projection[0].x,
                                       GameFrame::height, &to))
                state.SkipWithError("a batch was refused");
            const size_t vertex_bytes = to.vertex_count * to.vertex_size;
            to.vertices = reinterpret_cast<hibana_vertex*>(reinterpret_cast<char*>(to.vertices) + vertex_bytes);
            to.indices += to.index_count;
            bytes += vertex_bytes + to.index_count * sizeof(uint32_t);
        }
    });
    state.counters["bytes"] = static_cast<double>(bytes);
}

void explosion_textures(benchmark::State& state) {
    const Effect effect = released_effect("explosion", simd());
    std::vector<uint8_t> rgba(size_t{4} << 20);
    const auto paint = [&] {
        size_t texels = 0;
        for (uint32_t i = 0; const hibana_texture* texture = hibana_effect_texture(effect.get(), i); ++i) {
            hibana_texture_info info;
            hibana_texture_describe(texture, &info, sizeof info);
            if (hibana_texture_pixels(texture, rgba.data(), rgba.size())) state.SkipWithError(info.name);
            texels += size_t{info.width} * info.height;
        }
        return texels;
    };
    measure(state, paint(), paint);
}

// A set number of frames, so that every build plays the same ones.
constexpr int frames_played = 600;

BENCHMARK(frame_update)->Name("frame/update")->Iterations(frames_played)->Unit(benchmark::kMicrosecond);
BENCHMARK(frame_update_and_list)
    ->Name("frame/update_and_list")
    ->Iterations(frames_played)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(frame_bounds)->Name("frame/bounds")->Iterations(frames_played)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(frame_triangles, whole, sizeof(hibana_vertex))
    ->Name("frame/triangles")
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(frame_triangles, small, offsetof(hibana_vertex, brightness))
    ->Name("frame/triangles_small")
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(frame_indexed_triangles)->Name("frame/triangles_indexed")->Unit(benchmark::kMicrosecond);
BENCHMARK(explosion_textures)->Name("textures/explosion")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace hibana::bench
