// What holds for every geometry: triangles, bounds, sorting, and readers of version 1.0.
#include "tests/core/draw/drawn.hpp"

#include <cstring>

namespace hibana::testing {
namespace {

const std::vector<std::string> drawings = {
    R"("rotation": [0, 360])",
    R"("draw": "stretched", "stretch": 0.3)",
    R"("aspect": 0.2, "pivot": [1, -0.5], "rotation": [0, 360])",
    R"("facing": "axis", "scale": {"y": [1, 4]})",
    R"("facing": "fixed", "orientation": {"angle": [0, 360], "axis_spread": 180})",
    R"("draw": "cone", "form": {"radius": [1, 2], "height": [-3, 3]}, "orientation": {"x": [0, 90]})",
    R"("draw": "ring", "facing": "camera", "form": {"axis": "z"})",
    R"("draw": "mesh", "mesh": "builtin:shard", "scale": {"x": [-2, 2]}, "orientation": {"y": [0, 360]})",
    R"("draw": "ribbon")",
    R"("draw": "ribbon", "ribbon": {"smoothing": 5, "lock": "axis", "side_offset": 1, "edge_color_along": [[0, "#000000"]]})",
    R"("draw": "none", "trail": {"duration": 0.3})",
    R"("draw": "none", "orbit": {"radius": 1, "speed": 9000}, "trail": {"duration": 0.05, "points": 64, "linger": true})"};

Instance spray(const std::string& drawing, const hibana_load_options* options = nullptr, double fps = 60) {
    Instance instance(
        load(emitter_text(
                 R"("rate": 60, "lifetime": 0.6, "speed": [1, 4], "spread": 90, "size": [0.2, 1], "space": "local", )" +
                 drawing),
             options));
    instance.set_transform(glm::translate(turned(30, {1, 1, 0}), {1, 2, 3}));
    play(instance, 0.705, fps);
    return instance;
}

bool same_vertices(const std::vector<hibana_vertex>& a, const std::vector<hibana_vertex>& b) {
    return !a.empty() && a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof a[0]) == 0;
}

TEST(Batches, IndexedTrianglesAreThePlainOnes) {
    for (const std::string& drawing : drawings) {
        const Drawn drawn(spray(drawing));
        std::vector<hibana_vertex> shared, plain;
        std::vector<uint32_t> indices;
        ASSERT_EQ(drawn.list.triangles(0, drawn.view, drawn.projection, 100, shared, indices), HIBANA_OK);
        for (const uint32_t index : indices) plain.push_back(shared.at(index));
        EXPECT_TRUE(same_vertices(plain, drawn.vertices)) << drawing;
    }
}

TEST(Batches, ASmallVertexIsTheStartOfAWholeOne) {
    const Drawn drawn(spray(drawings[0]));
    std::vector<char> bytes(drawn.vertices.size() * HIBANA_SMALL_VERTEX_SIZE);
    size_t count = 0;
    ASSERT_EQ(hibana_draw_list_triangles(drawn.list.get(), 0, &drawn.view[0].x, &drawn.projection[0].x, 100,
                                         reinterpret_cast<hibana_vertex*>(bytes.data()), HIBANA_SMALL_VERTEX_SIZE,
                                         drawn.vertices.size(), &count),
              HIBANA_OK);
    for (size_t i = 0; i < count; ++i)
        ASSERT_EQ(std::memcmp(&bytes[i * HIBANA_SMALL_VERTEX_SIZE], &drawn.vertices[i], HIBANA_SMALL_VERTEX_SIZE), 0);
}

TEST(Batches, BoundsHoldEveryVertexAndLittleMore) {
    for (const std::string& drawing : drawings) {
        const Instance instance = spray(drawing);
        const Bounds bounds = instance.bounds(), drawn = Drawn(instance, {4, 3, 9}).box();
        EXPECT_TRUE(glm::all(glm::lessThanEqual(bounds.min, drawn.min + 1e-4f))) << drawing;
        EXPECT_TRUE(glm::all(glm::greaterThanEqual(bounds.max, drawn.max - 1e-4f))) << drawing;
        EXPECT_LT(glm::distance(bounds.min, bounds.max), 2 * glm::distance(drawn.min, drawn.max)) << drawing;
    }
}

TEST(Batches, TheBitsAreTheSameOnEveryInstructionSetAndAtAnyFrameRate) {
    hibana_load_options options = default_load_options();
    for (const std::string& drawing : drawings) {
        const Drawn expected(spray(drawing));
        for (uint32_t i = 0; (options.simd = hibana_simd_name(i)) != nullptr; ++i)
            EXPECT_TRUE(same_vertices(Drawn(spray(drawing, &options, 25)).vertices, expected.vertices))
                << drawing << options.simd;
    }
}

TEST(Batches, SortingKeepsEachParticlesArraysTogether) {
    const std::string rings =
        R"("bursts": [{"count": 20}], "shape": {"type": "box"}, "draw": "ring", "orientation": {"x": [0, 360]},
        "uv": {"offset_spread": [1, 1]}, "form": {"radius": [1, 2], "segments": 3, "outer_color": ["#000000", "#ffffff"]})";
    const Drawn sorted(rings + R"(, "sort": true)"), unsorted(rings);
    EXPECT_TRUE(std::is_sorted(sorted.list[0].z, sorted.list[0].z + 20));
    EXPECT_FALSE(std::is_sorted(unsorted.list[0].z, unsorted.list[0].z + 20));
    EXPECT_TRUE(
        std::is_permutation(sorted.vertices.begin(), sorted.vertices.end(), unsorted.vertices.begin(),
                            [](const hibana_vertex& a, const hibana_vertex& b) { return same_vertices({a}, {b}); }));
}

TEST(Batches, AReaderOfVersion1CanTellWhatItDoesNotKnow) {
    const auto geometry_told = [](const std::string& drawing) {
        const Drawn drawn(spray(drawing));
        hibana_batch batch{};
        hibana_draw_list_batch(drawn.list.get(), 0, &batch, offsetof(hibana_batch, features));
        return batch.geometry;
    };
    EXPECT_EQ(geometry_told(R"("draw": "ground")"), HIBANA_GEOMETRY_GROUND);
    EXPECT_EQ(geometry_told(R"("aspect": 2)"), HIBANA_GEOMETRY_QUADS);
    EXPECT_EQ(geometry_told(R"("uv": {"rect_size": [0.5, 1]})"), HIBANA_GEOMETRY_OTHER);
    EXPECT_EQ(Drawn(spray(R"("filter": "nearest", "lighting": 1)")).list[0].features,
              HIBANA_FEATURE_NEAREST | HIBANA_FEATURE_LIGHTING);
}

TEST(Batches, HuesSplitOnlyThoseWithColouredTextures) {
    const Effect effect = load(preset_text(
        R"("emitters": [{"name": "grey", "rate": 10}, {"name": "fire", "rate": 10, "texture": "builtin:blue_fire"}])"));
    std::vector<Instance> instances;
    std::vector<const hibana_instance*> handles;
    for (int i = 0; i < 6; ++i) {
        Instance& instance = instances.emplace_back(effect);
        instance.set_hue_shift(i % 2 ? 90.0f : 0.0f);
        instance.update(0.5);
        handles.push_back(instance.get());
    }
    DrawList list;
    ASSERT_EQ(list.build(handles.data(), 6), HIBANA_OK);
    ASSERT_EQ(list.size(), 3u);
    EXPECT_EQ(list[0].count, 30u);
    EXPECT_EQ(list[2].count, 15u);
    EXPECT_EQ(list[2].hue_shift, 0.25f);
}

TEST(Batches, OneMadeByHandIsChecked) {
    const Drawn drawn(spray(drawings[5]));
    hibana_batch batch = drawn.list[0];
    EXPECT_EQ(hibana_batch_problem(&batch, sizeof batch), nullptr);
    batch.bands = 17;
    EXPECT_THAT(hibana_batch_problem(&batch, sizeof batch), ::testing::HasSubstr("16 bands"));
    hibana_triangles triangles;
    hibana_triangles_init(&triangles, sizeof triangles);
    EXPECT_EQ(hibana_batch_triangles(&batch, sizeof batch, &drawn.view[0].x, &drawn.projection[0].x, 100, &triangles),
              HIBANA_ERROR_ARGUMENT);
}

TEST(Batches, AReloadChangesHowLivingParticlesAreDrawn) {
    Instance instance = spray(drawings[0]);
    const uint32_t alive = instance.stats().alive;
    for (const std::string& drawing : drawings) {
        ASSERT_EQ(instance.set_effect(load(emitter_text(R"("lifetime": 0.6, "space": "local", )" + drawing))),
                  HIBANA_OK);
        instance.update(0);
        EXPECT_EQ(instance.stats().alive, alive);
        const Bounds box = Drawn(instance).box();
        EXPECT_LT(glm::distance(box.min, box.max), 30) << drawing;
    }
}

TEST(Textures, ThoseMadeFromFieldsCountAgainstALoweredLimitAndWarnPastTheDefault) {
    const auto sheets = [](int count) {
        std::string emitters;
        for (int i = 0; i < count; ++i)
            emitters += std::string(i ? "," : "") +
                        R"({"texture": "field:f", "flipbook": {"columns": 4, "rows": 4}, "name": "e)" +
                        std::to_string(i) + R"(", "texture_fade": )" + std::to_string(i) + "e-2}";
        return preset_text(R"("fields": [{"name": "f"}], "emitters": [)" + emitters + "]");
    };
    std::vector<std::string> codes;
    hibana_load_options options = default_load_options();
    options.user = &codes;
    options.on_problem = [](void* user, const hibana_problem* problem) {
        static_cast<std::vector<std::string>*>(user)->emplace_back(problem->code);
    };
    EXPECT_EQ(Effect().load_memory(sheets(32), &options), HIBANA_OK);
    EXPECT_THAT(codes, ::testing::IsEmpty());
    EXPECT_EQ(Effect().load_memory(sheets(40), &options), HIBANA_OK);
    EXPECT_THAT(codes, ::testing::ElementsAre("costly"));
    options.max_texture_bytes = 8 << 20;
    EXPECT_EQ(Effect().load_memory(sheets(2), &options), HIBANA_OK);
    EXPECT_EQ(Effect().load_memory(sheets(3), &options), HIBANA_ERROR_LIMIT);
}

} // namespace
} // namespace hibana::testing
