// Counts the calls of operator new in this test program.
#include "tests/support/playing.hpp"
#include "tests/support/temp_folder.hpp"

#include <gtest/gtest.h>
#include <hibana/hibana_scene.hpp>

namespace {
thread_local size_t allocations = 0;
}

// Sanitizers have their own operator new, which a replacement would blind.
#ifdef HIBANA_SANITIZED
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, size_t /*size*/) { ++allocations; } // NOLINT
#else
void* operator new(size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

void* operator new(size_t size, std::align_val_t alignment) {
    ++allocations;
    const auto step = static_cast<size_t>(alignment);
    if (void* memory = std::aligned_alloc(step, (size + step - 1) / step * step)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
#endif

namespace hibana::testing {
namespace {

TEST(Memory, AlignedAllocationsAreCounted) {
    struct alignas(256) Wide {};
    const size_t before = allocations;
    const auto wide = std::make_unique<Wide>();
    EXPECT_EQ(allocations, before + 1);
}

void expect_no_allocations(const std::string& preset) {
    const size_t at_start = allocations;
    hibana_instance_options options = default_instance_options();
    options.event_kinds = HIBANA_EVENT_BIRTH | HIBANA_EVENT_DEATH | HIBANA_EVENT_COLLISION;
    Instance instance(load(read_text(HIBANA_SOURCE_DIR "/tests/frozen/format1/" + preset)), &options);
    DrawList list;
    const glm::mat4 view(1);
    const auto run = [&](bool drawing) {
        const size_t before = allocations;
        instance.restart();
        for (int frame = 0; frame < 300; ++frame) {
            instance.set_position({frame * 0.01f, 0, 0});
            instance.update(1.0 / 50);
            if (drawing) list.build(instance, &view);
        }
        return allocations - before;
    };
    ASSERT_GT(allocations, at_start);
    EXPECT_EQ(run(false), 0u);
    run(true);
    EXPECT_EQ(run(true), 0u);
}

TEST(Memory, PlayingAllocatesNothingAndNorDoesDrawingOnceWarm) {
    expect_no_allocations("everything.json");
    expect_no_allocations("directed.json");
}

TEST(Memory, AWarmSceneAllocatesNothingAtThreeHundredHitsASecond) {
    const Effect hit = load(read_text(HIBANA_SOURCE_DIR "/tests/frozen/released-1.0/hit-impact.json"));
    Scene scene;
    DrawList list;
    hibana_frame frame;
    hibana_play_options options = default_play_options();
    options.event_kinds = HIBANA_EVENT_DEATH;
    const Effect one_shot = load(emitter_text(R"("bursts": [{"count": 9}], "lifetime": [0.1, 0.3], "speed": 1)"));
    const auto run = [&](int frames) {
        const size_t before = allocations;
        for (int i = 0; i < 5 * frames; ++i) {
            scene.stop(scene.play(i % 5 ? one_shot : hit, glm::vec3(i % 7 * 0.1f), &options) - 20);
            if (i % 5 < 4) continue;
            scene.update(1.0 / 60);
            scene.build(list, glm::mat4(1), glm::mat4(1), frame);
        }
        return allocations - before;
    };
    scene.reserve(hit, 120);
    scene.reserve(one_shot, 120);
    EXPECT_GT(run(200), 0u);
    EXPECT_EQ(run(120), 0u);
    EXPECT_GT(scene.stats().drawn, 50u);
}

} // namespace
} // namespace hibana::testing
