// The C API's contract: errors, memory, events, parameters, textures and draw data.
#include "tests/support/playing.hpp"
#include "tests/support/temp_folder.hpp"

#include "core/base/base64.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <set>

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

const std::string steady_stream = emitter_text(R"("rate": 100, "speed": 1, "spread": 180)");

TEST(Api, NullHandlesAndBadNumbersAreErrors) {
    hibana_instance* made = nullptr;
    hibana_stats stats;
    size_t size = 0;
    float corner[3];
    const glm::mat4 identity(1);
    for (const hibana_status status :
         {hibana_instance_create(nullptr, nullptr, &made), hibana_instance_update(nullptr, 1),
          hibana_instance_seek(nullptr, 1), hibana_instance_restart(nullptr), hibana_instance_stop(nullptr),
          hibana_instance_set_seed(nullptr, 1), hibana_instance_burst(nullptr, "e", 1),
          hibana_instance_teleport(nullptr, &identity[0].x), hibana_instance_set_number(nullptr, "n", 1),
          hibana_instance_set_effect(nullptr, nullptr), hibana_instance_stats(nullptr, nullptr, &stats, sizeof stats),
          hibana_instance_bounds(nullptr, corner, corner), hibana_instance_save(nullptr, nullptr, 0, &size),
          hibana_instance_restore(nullptr, "", 0), hibana_effect_load_file(nullptr, nullptr, nullptr, nullptr, 0),
          hibana_effect_reload_memory(nullptr, "", 0, nullptr, nullptr, 0),
          hibana_draw_list_build(nullptr, nullptr, 0, nullptr, nullptr), hibana_texture_pixels(nullptr, nullptr, 0),
          hibana_field_create(nullptr, "f", nullptr)})
        EXPECT_EQ(status, HIBANA_ERROR_ARGUMENT);

    Instance instance = played(steady_stream, 0.5);
    EXPECT_EQ(instance.set_transform(translation({NAN, 0, 0})), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(instance.teleport(glm::mat4(1e20f)), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(instance.set_position({0, INFINITY, 0}), HIBANA_ERROR_ARGUMENT);
    EXPECT_EQ(instance.burst("nobody", 1), HIBANA_ERROR_NOT_FOUND);
    EXPECT_EQ(instance.set_number("nothing", 1), HIBANA_ERROR_NOT_FOUND);
    play(instance, 0.5);
    EXPECT_EQ(instance.hash(), played(steady_stream, 1).hash());
}

TEST(Api, StructsOfOlderAndNewerSizesWork) {
    const Instance instance = played(steady_stream, 1);
    struct {
        hibana_stats stats;
        uint64_t later;
    } grown;
    std::memset(&grown, 0xff, sizeof grown);
    hibana_instance_stats(instance.get(), nullptr, &grown.stats, offsetof(hibana_stats, dropped));
    EXPECT_EQ(grown.stats.born, 100u);
    EXPECT_EQ(grown.stats.dropped, UINT64_MAX);
    hibana_instance_stats(instance.get(), nullptr, &grown.stats, sizeof grown);
    EXPECT_EQ(grown.later, 0u);

    hibana_load_options older{};
    EXPECT_EQ(Effect().load_memory(steady_stream, &older), HIBANA_ERROR_ARGUMENT);
    hibana_load_options_init(&older, offsetof(hibana_load_options, max_preset_bytes));
    EXPECT_EQ(Effect().load_memory(steady_stream, &older), HIBANA_OK);
}

TEST(Api, ErrorTextFitsItsBufferAndTheCallbackHearsEverything) {
    const std::string json = emitter_text("\n\"raet\": 1,\n\"drag\": -1");
    std::vector<std::string> heard;
    hibana_load_options options = default_load_options();
    options.user = &heard;
    options.on_problem = [](void* user, const hibana_problem* p) {
        static_cast<std::vector<std::string>*>(user)->push_back(std::to_string(p->line) + ' ' + p->code + ' ' +
                                                                p->path);
    };
    char error[12];
    hibana_effect* effect = nullptr;
    EXPECT_EQ(hibana_effect_load_memory(json.data(), json.size(), &options, &effect, error, sizeof error),
              HIBANA_ERROR_PRESET);
    EXPECT_STREQ(error, "preset:2:1:");
    EXPECT_THAT(heard, ::testing::ElementsAre("2 unknown-key emitters.e.raet", "3 out-of-range emitters.e.drag"));
    EXPECT_EQ(Effect().load_file("/no/such/preset.json"), HIBANA_ERROR_FILE);
}

struct CountingHost {
    hibana_host host = default_host();
    size_t calls = 0;
    size_t held = 0;
    bool refuse = false;

    CountingHost() {
        host.user = this;
        host.allocate = [](void* user, size_t size, size_t alignment) -> void* {
            auto& self = *static_cast<CountingHost*>(user);
            if (self.refuse) return nullptr;
            ++self.calls;
            self.held += size;
            return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
        };
        host.release = [](void* user, void* memory, size_t size) {
            static_cast<CountingHost*>(user)->held -= size;
            std::free(memory);
        };
    }
};

TEST(Memory, ComesFromTheHostAndARefusalIsAnError) {
    CountingHost counting;
    hibana_load_options options = default_load_options();
    options.host = &counting.host;
    {
        const Effect effect =
            load(emitter_text(R"("capacity": 100000, "rate": 50000, "lifetime": [1.5, 2.5], "drag": 1)"), &options);
        Instance instance(effect);
        EXPECT_EQ(counting.held, instance.stats().bytes);
        EXPECT_LT(counting.held, 64u * 100000);
        play(instance, 0.2);
        EXPECT_EQ(counting.calls, 1u);

        counting.refuse = true;
        DrawList list(&counting.host);
        EXPECT_EQ(list.build(instance), HIBANA_ERROR_MEMORY);
        EXPECT_EQ(Instance().create(effect), HIBANA_ERROR_MEMORY);
        EXPECT_EQ(instance.set_effect(load(steady_stream, &options)), HIBANA_ERROR_MEMORY);
        EXPECT_EQ(instance.stats().alive, 10000u);
        counting.refuse = false;
        EXPECT_EQ(list.build(instance), HIBANA_OK);
    }
    EXPECT_EQ(counting.held, 0u);
}

TEST(Instance, StopsBurstsAndFinishes) {
    Instance instance = played(steady_stream, 2);
    instance.stop();
    play(instance, 0.5);
    EXPECT_EQ(instance.stats().alive, 50u);
    EXPECT_FALSE(instance.finished());
    play(instance, 0.55);
    EXPECT_TRUE(instance.finished());
    instance.burst("e", 7);
    EXPECT_EQ(instance.stats().alive, 7u);
    instance.restart();
    play(instance, 2);
    EXPECT_EQ(instance.hash(), played(steady_stream, 2).hash());

    const std::string late = emitter_text(R"("bursts": [{"time": 2, "count": 1}])");
    EXPECT_FALSE(played(late, 1).finished());
    EXPECT_FALSE(played(late, 2.5).finished());
    EXPECT_TRUE(played(late, 3.1).finished());
}

TEST(Instance, ReportsEventsWithTheirTimeAndPlace) {
    hibana_instance_options options = default_instance_options();
    options.event_kinds = HIBANA_EVENT_BIRTH | HIBANA_EVENT_DEATH | HIBANA_EVENT_COLLISION;
    const Effect effect = load(emitter_text(
        R"("bursts": [{"time": 0.105, "count": 1}], "position": [0, 1, 0], "velocity": [0, -2, 0], "colliders": [{"type": "plane", "bounce": 1}])"));
    Instance instance(effect, &options);
    instance.update(2);
    const auto events = instance.events();
    ASSERT_EQ(events.size(), 3u);
    const struct {
        uint32_t kind;
        double time, y;
    } expected[] = {{HIBANA_EVENT_BIRTH, 0.105, 1}, {HIBANA_EVENT_COLLISION, 0.605, 0}, {HIBANA_EVENT_DEATH, 1.105, 1}};
    for (size_t i = 0; i < 3; ++i) {
        EXPECT_EQ(events[i].kind, expected[i].kind);
        EXPECT_NEAR(events[i].time, expected[i].time, 1e-4);
        EXPECT_NEAR(events[i].position[1], expected[i].y, 1e-4);
    }
    instance.update(1);
    EXPECT_TRUE(instance.events().empty());

    options.event_capacity = 1;
    instance.create(effect, &options);
    instance.update(2);
    EXPECT_EQ(instance.stats().events_dropped, 2u);
}

TEST(Instance, ParametersAndWavesMultiplyTheirTargets) {
    const Effect effect = load(emitter_text(
        R"("rate": 100, "size": 1, "speed": 1, "bindings": [{"parameter": "n", "target": "rate"}, {"parameter": "n", "target": "speed"}, {"parameter": "c"}],
           "modulation": [{"wave": "w", "target": "size", "amount": 2}, {"wave": "w", "target": "brightness"}])",
        R"("parameters": [{"name": "n"}, {"name": "c", "type": "color"}], "waves": [{"name": "w", "slopes": [2, 0, 0, 0]}],)"));
    Instance plain(effect);
    Instance strong(effect);
    EXPECT_EQ(strong.set_number("n", 3), HIBANA_OK);
    EXPECT_EQ(strong.set_color("c", {0.5, 1, 1, 1}), HIBANA_OK);
    EXPECT_EQ(strong.set_number("c", 3), HIBANA_ERROR_NOT_FOUND);
    play(plain, 0.3);
    play(strong, 0.3);
    EXPECT_EQ(plain.stats().alive, 30u);
    EXPECT_EQ(strong.stats().alive, 90u);
    const hibana_particle particle = strong.particles().at(0);
    const float wave = Wave(effect, "w").sample(0.3);
    ASSERT_GT(wave, 0.1);
    EXPECT_FLOAT_EQ(particle.velocity[1], 3);
    EXPECT_FLOAT_EQ(particle.color[0], 0.5);
    EXPECT_FLOAT_EQ(particle.size, 1 + 2 * wave);
    EXPECT_FLOAT_EQ(particle.brightness, 1 + wave);
}

TEST(Looks, FollowTheirCurvesAndEnds) {
    const Instance instance = played(
        emitter_text(
            R"("bursts": [{"count": 1}], "lifetime": 2, "size": 2, "size_end": 4, "size_over_life": [[0, 1], [0.5, 3], [1, 0]],
        "color": "#ff0000", "color_end": "#0000ff", "color_over_life": [[0, "#ffffff"], [1, "#ffffff00"]], "rotation": 10, "rotation_end": 50, "spin": 20,
        "brightness": 4, "brightness_over_life": {"keys": [[0, 0], [1, 1]], "smooth": true}, "velocity": [-1, 1, 0], "rotate_to_launch": true,
        "flipbook": {"columns": 3, "rows": 2, "blend": true}, "erosion": {"field": "f"})",
            R"("fields": [{"name": "f"}],)"),
        0.5);
    DrawList list;
    list.build(instance);
    const hibana_batch batch = list[0];
    ASSERT_EQ(batch.count, 1u);
    EXPECT_FLOAT_EQ(batch.size[0], 5);
    EXPECT_THAT(std::vector(batch.color, batch.color + 4), ::testing::ElementsAre(191, 0, 64, 191));
    EXPECT_NEAR(batch.rotation[0], (30 + 135) * M_PI / 180, 1e-4);
    EXPECT_FLOAT_EQ(batch.brightness[0], 4 * 0.15625);
    EXPECT_FLOAT_EQ(batch.frame[0], 1.25);
    EXPECT_FLOAT_EQ(batch.erosion[0], 0.25);
    EXPECT_NE(batch.erosion_texture, nullptr);
}

TEST(Looks, ColoursBeyondWhiteClampLateUnlessAskedOtherwise) {
    const std::string fading = R"("bursts": [{"count": 1}], "color": [3, 0, 0, 1], "color_end": [0, 0, 0, 1])";
    EXPECT_FLOAT_EQ(played(emitter_text(fading), 0.75).particles().at(0).color[0], 0.75);
    EXPECT_FLOAT_EQ(played(emitter_text(fading + R"(, "color_clamped": true)"), 0.75).particles().at(0).color[0], 0.25);
}

TEST(DrawData, InstancesOfAnEffectShareBatchesAndUnusedArraysAreNull) {
    const Effect two = load(preset_text(
        R"("emitters": [{"name": "a", "rate": 10}, {"name": "b", "rate": 20, "draw": "stretched", "speed": 2, "stretch": 0.25}])"));
    const Effect other = load(steady_stream);
    std::vector<Instance> instances;
    std::vector<const hibana_instance*> handles;
    for (int i = 0; i < 1001; ++i) {
        instances.emplace_back(i == 500 ? other : two).update(0.5);
        handles.push_back(instances.back().get());
    }
    instances[0].set_visible("a", false);
    DrawList list;
    ASSERT_EQ(list.build(handles.data(), 1001), HIBANA_OK);
    ASSERT_EQ(list.size(), 3u);
    EXPECT_EQ(list[0].count, 4995u);
    EXPECT_EQ(list[1].count, 10000u);
    EXPECT_EQ(list[2].count, 50u);
    EXPECT_FALSE(list[0].rotation || list[0].brightness || list[0].frame || list[0].erosion || list[0].stretch_x ||
                 list[0].along);
    EXPECT_FLOAT_EQ(list[1].stretch_y[9999], 0.5);
}

TEST(DrawData, SortingPutsTheFarthestFirst) {
    glm::mat4 from_the_right(1);
    from_the_right[0] = {0, 0, 1, 0};
    from_the_right[2] = {-1, 0, 0, 0};
    for (const int count : {300, 5000}) {
        const Instance instance = played(
            emitter_text(
                R"("capacity": 5000, "shape": {"type": "sphere"}, "size": [0, 1], "sort": true, "bursts": [{"count": )" +
                std::to_string(count) + "}]"),
            0);
        std::multiset<std::pair<float, float>> expected, found;
        for (const hibana_particle& particle : instance.particles())
            expected.emplace(particle.position[0], particle.size);
        DrawList list;
        list.build(instance, &from_the_right);
        const hibana_batch batch = list[0];
        for (uint32_t i = 0; i < batch.count; ++i) found.emplace(batch.x[i], batch.size[i]);
        EXPECT_EQ(found, expected);
        for (uint32_t i = 1; i < batch.count; ++i)
            ASSERT_GE(batch.x[i], batch.x[i - 1] - (count > 512 ? 2.0f / 16383 : 0));
    }
}

TEST(DrawData, ATrailReachesBackExactlyItsLength) {
    for (const double time : {0.1, 0.77, 2.0}) {
        const Instance instance = played(
            emitter_text(
                R"("bursts": [{"time": 0.005, "count": 1}], "lifetime": 9, "velocity": [2, 0, 0], "size": 1, "trail": {"duration": 0.5, "points": 5})"),
            time);
        DrawList list;
        list.build(instance);
        const hibana_batch trail = list[0];
        ASSERT_EQ(trail.geometry, HIBANA_GEOMETRY_RIBBONS);
        const double head = 2 * (time - 0.005);
        EXPECT_EQ(trail.along[0], 0);
        EXPECT_EQ(trail.along[trail.count - 1], 1);
        for (uint32_t i = 0; i < trail.count; ++i) {
            EXPECT_NEAR(trail.x[i], head - trail.along[i] * std::min(head, 1.0), 1e-4);
            EXPECT_NEAR(trail.size[i], 1 - trail.along[i], 1e-6);
            EXPECT_LE(instance.bounds().min.x, trail.x[i] - trail.size[i] / 2);
        }
    }
}

TEST(DrawData, RibbonsBreakAtBurstsAndTeleports) {
    const auto strips = [](const Instance& instance) {
        DrawList list;
        list.build(instance);
        return std::count(list[0].along, list[0].along + list[0].count, 0.0f);
    };
    EXPECT_EQ(strips(played(emitter_text(R"("draw": "ribbon", "bursts": [{"count": 5, "cycles": 3, "interval": 0.1}])"),
                            0.5)),
              3);
    Instance instance = played(emitter_text(R"("draw": "ribbon", "rate": 50)"), 0.3);
    EXPECT_EQ(strips(instance), 1);
    instance.teleport(translation({9, 0, 0}));
    play(instance, 0.3);
    EXPECT_EQ(strips(instance), 2);
}

TEST(DrawData, PlacingAnEffectBeforeItStartsLeavesItsRibbonsTexturesAlone) {
    const auto offset_after = [](int teleports) {
        Instance instance = played(emitter_text(R"("draw": "ribbon", "rate": 50, "uv": {"offset_spread": [1, 1]})"), 0);
        instance.restart();
        for (int i = 0; i < teleports; ++i) instance.teleport(translation({9, 0, 0}));
        play(instance, 0.3);
        DrawList list;
        list.build(instance);
        return list[0].uv_offset[1][0];
    };
    EXPECT_EQ(offset_after(1), offset_after(0));
    EXPECT_EQ(offset_after(2), offset_after(0));
}

TEST(DrawData, BoundsHoldEverySprite) {
    const Bounds bounds =
        played(
            emitter_text(
                R"("bursts": [{"count": 2}], "shape": {"type": "line", "length": 4, "spacing": "even"}, "size": 1, "rotation": 45)"),
            0)
            .bounds();
    EXPECT_NEAR(bounds.min.x, -2 - std::sqrt(0.5), 1e-4);
    EXPECT_NEAR(bounds.max.y, std::sqrt(0.5), 1e-4);
}

// The runtime reads only the header.
std::string png_header(uint16_t width) {
    return std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", 18) + static_cast<char>(width >> 8) +
           static_cast<char>(width) + std::string("\0\0\0\4", 4);
}

std::string textured(const std::string& texture) {
    return emitter_text(R"("texture": ")" + texture + '"', R"("fields": [{"name": "f"}],)");
}

hibana_texture_info first_texture(const Effect& effect) {
    hibana_texture_info info{};
    hibana_texture_describe(hibana_effect_texture(effect.get(), 0), &info, sizeof info);
    return info;
}

TEST(Textures, PathsStartAtThePresetWhereverItIsMoved) {
    const TempFolder folder;
    folder.write("a/art/spark.png", png_header(8));
    folder.write("a/fx/p.json", textured("..\\\\art/spark.png"));
    fs::rename(folder / "a", folder / "тест 日本 %25");
    Effect effect;
    ASSERT_EQ(effect.load_file((folder / "тест 日本 %25/fx/p.json").string()), HIBANA_OK) << effect.error();
    EXPECT_EQ(first_texture(effect).width, 8u);
    EXPECT_EQ(first_texture(effect).key,
              first_texture(load(textured("data:image/png;base64," + encode_base64(png_header(8))))).key);
}

TEST(Textures, BadOnesAreNamed) {
    const TempFolder folder;
    folder.write("text.png", "hello");
    folder.write("huge.png", png_header(9000));
    const std::tuple<const char*, hibana_status, const char*> cases[] = {
        {"missing.png", HIBANA_ERROR_TEXTURE, "no such file"},
        {"text.png", HIBANA_ERROR_TEXTURE, "not a PNG or JPEG"},
        {"huge.png", HIBANA_ERROR_LIMIT, "8192"},
        {".", HIBANA_ERROR_TEXTURE, "folder"},
        {"data:image/png;base64,*", HIBANA_ERROR_TEXTURE, "base64"}};
    for (const auto& [texture, status, words] : cases) {
        Effect effect;
        EXPECT_EQ(effect.load_file(folder.write("p.json", textured(texture)).string()), status);
        EXPECT_THAT(effect.error(),
                    ::testing::AllOf(HasSubstr("p.json:1:"), HasSubstr("emitters.e.texture"), HasSubstr(words)));
    }
}

TEST(Textures, CanBeConfinedToAnAssetFolder) {
    const TempFolder folder;
    folder.write("assets/textures/spark.png", png_header(8));
    const std::string outside = folder.write("assets-private/secret.png", png_header(8)).string();
    fs::create_symlink(outside, folder / "assets/textures/link.png");
    fs::create_directory_symlink(folder / "assets-private", folder / "assets/door");
    fs::create_symlink("spark.png", folder / "assets/textures/alias.png");
    const auto load_confined = [&](const std::string& texture, const std::string& root) {
        hibana_load_options options = default_load_options();
        options.asset_root = root.c_str();
        return Effect().load_file(folder.write("assets/fx/p.json", textured(texture)).string(), &options);
    };
    for (const std::string& root :
         {(folder / "assets").string(), (folder / "assets/").string(), fs::relative(folder / "assets").string()}) {
        EXPECT_EQ(load_confined("../textures/spark.png", root), HIBANA_OK);
        EXPECT_EQ(load_confined("../textures/alias.png", root), HIBANA_OK);
        for (const std::string& escape : std::vector<std::string>{
                 "../../assets-private/secret.png", outside, "../textures/link.png", "../door/secret.png",
                 "nowhere/../../door/secret.png", "../door/../assets-private/secret.png"})
            EXPECT_EQ(load_confined(escape, root), HIBANA_ERROR_TEXTURE) << escape;
    }
    EXPECT_EQ(load_confined(outside, folder.path().string()), HIBANA_OK);
}

TEST(Textures, ComeFromTheGamesArchive) {
    hibana_load_options options = default_load_options();
    options.folder = "pak/fx";
    options.asset_root = "pak";
    options.read_texture = [](void*, const char* path, const void** bytes, size_t* size) {
        static const std::string image = png_header(16);
        if (path == std::string("pak/art/a.png")) *bytes = image.data(), *size = image.size();
        return path == std::string("pak/fx/missing.png") ? 0 : 1;
    };
    EXPECT_EQ(first_texture(load(textured("../art/a.png"), &options)).width, 16u);
    EXPECT_EQ(first_texture(load(textured("b.dds"), &options)).kind, HIBANA_TEXTURE_EXTERNAL);
    EXPECT_EQ(Effect().load_memory(textured("missing.png"), &options), HIBANA_ERROR_TEXTURE);
    EXPECT_EQ(Effect().load_memory(textured("../../save.png"), &options), HIBANA_ERROR_TEXTURE);
}

TEST(Textures, AFieldsPixelsAreItsValuesAndItsKeyFollowsItsSettings) {
    const Effect effect = load(textured("field:f"));
    const hibana_texture_info info = first_texture(effect);
    std::vector<uint8_t> pixels(size_t{info.width} * info.height * 4);
    EXPECT_EQ(hibana_texture_pixels(hibana_effect_texture(effect.get(), 0), pixels.data(), pixels.size() - 1),
              HIBANA_ERROR_BUFFER);
    ASSERT_EQ(hibana_texture_pixels(hibana_effect_texture(effect.get(), 0), pixels.data(), pixels.size()), HIBANA_OK);
    for (const uint32_t x : {13u, 100u, 201u})
        EXPECT_NEAR(pixels[size_t{50 * info.width + x} * 4],
                    127.5 + 127.5 * Field(effect, "f").sample({x * 4.0 / info.width, 50 * 4.0 / info.height, 0}), 0.6);

    const auto key_with = [](const std::string& setting) {
        return first_texture(
                   load(emitter_text(R"("texture": "field:f")", R"("fields": [{"name": "f", )" + setting + "}],")))
            .key;
    };
    EXPECT_EQ(key_with(R"("seed": 1)"), info.key);
    for (const char* setting :
         {R"("seed": 2)", R"("type": "value")", R"("warp": {"strength": 1})", R"("gradient": [[0, "#f00"]])"})
        EXPECT_NE(key_with(setting), info.key);
}

} // namespace
} // namespace hibana::testing
