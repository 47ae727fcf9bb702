// Counts the calls of operator new in this test program.
#include "tests/support/playing.hpp"
#include "tests/support/temp_folder.hpp"

#include <gtest/gtest.h>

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

} // namespace
} // namespace hibana::testing
