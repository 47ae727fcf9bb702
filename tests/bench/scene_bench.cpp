// The game's frame of game_frame.hpp, played by a scene. An item is one effect.
#include "tests/bench/bench.hpp"
#include "tests/bench/game_frame.hpp"

#include <hibana/hibana_scene.hpp>

namespace hibana::bench {
namespace {

class GameScene {
public:
    explicit GameScene(const hibana_host* host) : scene_(scene_on(host)), list_(host) {
        for (const GameFrame::Share& share : GameFrame::shares) {
            effects_.push_back(released_effect(share.preset, simd()));
            for (int i = 0; i < share.instances; ++i) playing_.push_back({effects_.size() - 1, share.moves});
        }
        for (int frame = 0; frame < 400; ++frame) play_frame();
    }

    void play_frame() {
        const float angle = static_cast<float>(++frames_) / 30;
        for (size_t i = 0; i < playing_.size(); ++i) {
            Playing& one = playing_[i];
            const glm::vec3 place = GameFrame::place_of(i) +
                                    (one.moves ? 4.0f * glm::vec3(std::cos(angle), 1, std::sin(angle)) : glm::vec3(0));
            // They start out of step with each other.
            if (frames_ > i * 53 % 200 && !scene_.playing(one.handle))
                one.handle = scene_.play(effects_[one.effect], place);
            if (one.moves) scene_.set_position(one.handle, place);
        }
        scene_.update(1.0 / 60);
        hibana_frame frame;
        scene_.build(list_, GameFrame::view, GameFrame::projection, frame);
    }

    size_t size() const { return playing_.size(); }

private:
    struct Playing {
        size_t effect;
        bool moves;
        hibana_handle handle = 0;
    };

    static Scene scene_on(const hibana_host* host) {
        hibana_scene_options options;
        hibana_scene_options_init(&options, sizeof options);
        options.host = host;
        return Scene(&options);
    }

    std::vector<Effect> effects_;
    Scene scene_;
    DrawList list_;
    std::vector<Playing> playing_;
    size_t frames_ = 0;
};

void scene_frames(benchmark::State& state, bool threaded) {
    GameScene scene(threaded ? two_threads() : nullptr);
    measure(state, scene.size(), [&] { scene.play_frame(); });
}

// What this machine's second processor is worth: two scenes at once, with nothing shared or split.
void scene_twice_at_once(benchmark::State& state) {
    GameScene scenes[] = {GameScene(nullptr), GameScene(nullptr)};
    const hibana_task play = [](void* data, uint32_t index) { static_cast<GameScene*>(data)[index].play_frame(); };
    measure(state, 2 * scenes[0].size(), [&] { two_threads()->parallel_for(nullptr, 2, play, scenes); });
}

void in_real_time(benchmark::internal::Benchmark* one) {
    one->Iterations(600)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(scene_frames, , false)->Name("scene/one_thread")->Apply(in_real_time);
BENCHMARK_CAPTURE(scene_frames, , true)->Name("scene/two_threads")->Apply(in_real_time);
BENCHMARK(scene_twice_at_once)->Name("baseline/scene_twice_at_once")->Apply(in_real_time);

} // namespace
} // namespace hibana::bench
