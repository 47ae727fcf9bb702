// What holds for every geometry: triangles, bounds, sorting, and readers of version 1.0.
#include "tests/core/draw/drawn.hpp"

#include <cstring>
#include <optional>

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

// Each differs from the one before it in something that decides whether they can share vectors, or that they must keep.
std::vector<Instance> varied_instances(const Effect& effect) {
    std::vector<Instance> instances;
    for (int i = 0; i < 14; ++i) {
        Instance& instance = instances.emplace_back(effect);
        instance.set_seed(static_cast<uint32_t>(i));
        instance.set_transform(glm::translate(turned(i == 3 ? 40.0f : 0.0f, {0, 1, 0}), {i * 20, 0, 0}));
        instance.set_number("power", 1 + 0.1f * static_cast<float>(i));
        if (i == 5) instance.set_scale(2);
        if (i == 7) instance.set_tint({0.5f, 1, 0.25f});
        if (i >= 12) instance.set_hue_shift(i == 12 ? 60.0f : 120.0f);
        instance.update(0.05 + 0.047 * i);
        if (i == 9) instance.stop();
        instance.update(0.03);
    }
    return instances;
}

TEST(Batches, InstancesDrawnTogetherLookAsEachDoesAlone) {
    std::vector<std::string> kinds = drawings;
    kinds.insert(kinds.end(),
                 {R"("stop_fade": 0.2, "fade_in": 0.1)", R"("draw": "ground", "space": "local", "spin": 90)",
                  R"("color": ["#ff0000", "#0080ff"])", R"("offset": {"x": {"speed": [1, 5]}}, "parent": "above")",
                  R"("animation": [{"target": "size", "keys": [[0, 1], [1, 3]]}])"});
    for (const std::string& kind : kinds) {
        const Effect effect = load(preset_text(R"("parameters": [{"name": "power", "value": 1}], "emitters": [
            {"name": "above", "bursts": [{"count": 2}], "speed": 1, "spread": 90, "draw": "none"},
            {"rate": 70, "capacity": 200, "speed": [1, 4], "spread": 90, "gravity": [0, -5, 0],
             "bindings": [{"parameter": "power", "target": "size"}], "color_over_life": [[0, "#ff8000"], [1, "#0000ff00"]], )" +
                                               kind + "}]"));
        const std::vector<Instance> instances = varied_instances(effect);
        std::vector<const hibana_instance*> handles;
        std::vector<hibana_vertex> apart;
        for (const Instance& instance : instances) {
            handles.push_back(instance.get());
            const Drawn alone(instance);
            apart.insert(apart.end(), alone.vertices.begin(), alone.vertices.end());
        }
        const Drawn together(handles);
        ASSERT_EQ(together.vertices.size(), apart.size()) << kind;
        for (size_t i = 0; i < apart.size(); ++i) {
            // One turned instance gives a whole batch of ground sprites axes, which round differently.
            ASSERT_LT(glm::distance(vec(together.vertices[i].position), vec(apart[i].position)), 1e-4f) << kind;
            ASSERT_THAT(together.vertices[i].color, ::testing::ElementsAreArray(apart[i].color)) << kind;
        }
    }
}

TEST(Batches, ALargeEmitterIsTurnedAsASmallOneIs) {
    for (const size_t drawing : {3, 4, 5, 7}) {
        const Drawn small(spray(R"("capacity": 100, )" + drawings[drawing]));
        const Drawn large(spray(R"("capacity": 1000, )" + drawings[drawing]));
        ASSERT_EQ(small.vertices.size(), large.vertices.size());
        for (size_t i = 0; i < small.vertices.size(); ++i)
            ASSERT_LT(glm::distance(vec(small.vertices[i].position), vec(large.vertices[i].position)), 1e-4f)
                << drawings[drawing];
    }
}

TEST(Batches, BoundsHoldWhatIsCarriedOnBetweenTicksOnEveryInstructionSet) {
    const std::string growing =
        R"("rate": 60, "lifetime": 0.6, "speed": [1, 30], "spread": 90, "size": [0.02, 0.1], "size_end": 0.2,
        "size_over_life": [[0, 0], [0.3, 2], [0.6, 1], [1, 3]], )";
    for (const char* motion :
         {R"("gravity": [0, -5000, 0])", R"("wind": [-300, 0, 0])", R"("draw": "stretched", "stretch": 0.2)",
          R"("gravity": [0, -90, 0], "colliders": [{"position": [0, 1, 0], "bounce": 1}])",
          R"("orbit": {"radius": 9, "speed": 900}, "space": "local")"}) {
        hibana_load_options options = default_load_options();
        std::optional<Bounds> first;
        for (uint32_t i = 0; (options.simd = hibana_simd_name(i)) != nullptr; ++i) {
            Instance instance(load(emitter_text(growing + motion), &options));
            instance.set_transform(turned(20, {0, 0, 1}));
            instance.update(0.4 + 0.9 / 60);
            const Bounds bounds = instance.bounds(), drawn = Drawn(instance).box();
            EXPECT_TRUE(glm::all(glm::lessThanEqual(bounds.min, drawn.min))) << motion;
            EXPECT_TRUE(glm::all(glm::greaterThanEqual(bounds.max, drawn.max))) << motion;
            EXPECT_LT(glm::distance(bounds.min, bounds.max), 2 * glm::distance(drawn.min, drawn.max)) << motion;
            if (!first) first = bounds;
            EXPECT_TRUE(bounds.min == first->min && bounds.max == first->max) << motion << options.simd;
        }
    }
}

TEST(Batches, BoundsHoldSizesWhoseKeysPutTheLargerFirst) {
    const Instance instance = spray(R"("animation": [{"target": "size", "keys": [[0, [9, 0.1]]]}])");
    const Bounds bounds = instance.bounds(), drawn = Drawn(instance).box();
    EXPECT_TRUE(glm::all(glm::lessThanEqual(bounds.min, drawn.min)));
    EXPECT_TRUE(glm::all(glm::greaterThanEqual(bounds.max, drawn.max)));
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
