// Runs each example in a real window, and looks at the screen.
#include "tests/support/display.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

const fs::path examples = HIBANA_SOURCE_DIR "/examples";

size_t pixels_further_apart_than(int tolerance, const Image& a, const Image& b) {
    size_t count = 0;
    for (const uint8_t *p = a.rgba.data(), *q = b.rgba.data(), *end = p + a.rgba.size(); p != end; p += 4, q += 4)
        count +=
            std::abs(p[0] - q[0]) > tolerance || std::abs(p[1] - q[1]) > tolerance || std::abs(p[2] - q[2]) > tolerance;
    return count;
}

class Hosts : public ::testing::Test {
protected:
    // A picture that differs in each corner, and so shows a flip.
    Hosts() {
        Image ramp(128, 128);
        for (uint32_t y = 0; y < 128; ++y)
            for (uint32_t x = 0; x < 128; ++x)
                std::ranges::copy(std::initializer_list<uint32_t>{2 * x, 2 * y, 255, 255 - y}, ramp.pixel(x, y));
        write_png(folder / "ramp.png", ramp);
        fs::copy(HIBANA_SOURCE_DIR "/tests/hosts/still_life.json", still_life);
    }

    // Each example's window fills this display.
    void start(std::vector<std::string> command) {
        host.emplace(std::move(command), RunOptions{folder.path(),
                                                    {{"DISPLAY", display.name()},
                                                     {"WAYLAND_DISPLAY", std::nullopt},
                                                     {"SDL_VIDEODRIVER", "x11"},
                                                     {"HOME", folder.path()},
                                                     {"XDG_DATA_HOME", std::nullopt},
                                                     {"LP_NUM_THREADS", "0"},
                                                     {"HIBANA_LIBRARY", SHARED_LIBRARY}}});
    }

    void send(std::vector<std::string> events) const {
        events.insert(events.begin(), "xdotool");
        const RunResult result = run_program(std::move(events), {.environment = {{"DISPLAY", display.name()}}});
        ASSERT_EQ(result.status, 0) << result;
    }

    ::testing::AssertionResult comes_about(const std::function<bool()>& holds) const {
        if (eventually([&] { return has_ended(*host) || holds(); }) && !has_ended(*host))
            return ::testing::AssertionSuccess();
        return ::testing::AssertionFailure() << host->out() << host->err();
    }

    Image rendered(const fs::path& preset, const std::string& time, const std::string& change = "name=\"\"") const {
        const RunResult result = run_hibana(
            {"render", preset, "--time", time, "--size", "960x540", "--set", change, "-o", folder / "expected.png"});
        EXPECT_EQ(result.status, 0) << result;
        Image image = read_image(folder / "expected.png");
        Image empty = image;
        for (size_t i = 0; i < empty.rgba.size(); ++i) empty.rgba[i] = image.rgba[i % 4];
        EXPECT_GT(pixels_further_apart_than(16, image, empty), 5000) << "there is too little to compare";
        return image;
    }

    void expect_picture(const Image& expected, int tolerance, size_t stray_pixels) const {
        size_t wrong = 0;
        EXPECT_TRUE(comes_about([&] {
            return (wrong = pixels_further_apart_than(tolerance, display.picture(), expected)) <= stray_pixels;
        })) << wrong
            << " pixels differ";
    }

    // Within a square, where the test is true of the red, green and blue.
    int count_around(uint32_t x, uint32_t y, uint32_t reach, bool (*test)(int, int, int)) const {
        const Image part = display.picture(x - reach, y - reach, 2 * reach, 2 * reach);
        int count = 0;
        for (size_t i = 0; i < part.rgba.size(); i += 4)
            count += test(part.rgba[i], part.rgba[i + 1], part.rgba[i + 2]);
        return count;
    }

    TempFolder folder;
    const fs::path still_life = folder / "still_life.json";
    VirtualDisplay display{960, 540};
    std::optional<Process> host;
};

bool is_bright(int r, int g, int b) { return std::max({r, g, b}) > 160; }
bool is_pure_green(int r, int g, int b) { return g > 200 && r < 60 && b < 110; }

// Mesa rasterises windows upside down, which rounds a few pixels the other way than a framebuffer does.
TEST_F(Hosts, TheFirstProgramShowsWhatRenderDoes) {
    start({FIRST_PROGRAM, still_life});
    expect_picture(rendered(still_life, "1", "preview.background=\"#000000\""), 1, 0);
}

TEST_F(Hosts, SkyfiresFrameEqualsRender) {
    for (const auto& [preset, time] :
         {std::pair(examples / "skyfire/effects/burst.json", "0.6"),
          std::pair(examples / "skyfire/effects/impact.json", "1.25"), std::pair(still_life, "1")}) {
        start({SKYFIRE_PROGRAM, "--view", preset, time});
        expect_picture(rendered(preset, time), 0, 0);
    }
}

TEST_F(Hosts, SkyfirePlaysAndReloads) {
    fs::copy(examples / "skyfire/effects", folder / "effects");
    start({SKYFIRE_PROGRAM, folder / "effects"});
    ASSERT_TRUE(comes_about([&] { return count_around(480, 160, 40, is_bright) > 500; })) << "the title";
    ASSERT_LT(count_around(150, 120, 60, is_bright), 100);

    send({"mousemove", "150", "120", "click", "1"});
    EXPECT_TRUE(comes_about([&] { return count_around(150, 120, 60, is_bright) > 1000; })) << "a burst";

    folder.write("effects/valley.json", "{ half saved");
    EXPECT_TRUE(comes_about([&] { return host->err().find("valley.json:1:") != std::string::npos; }));
    const RunResult edited =
        run_hibana({"format", examples / "skyfire/effects/valley.json", "-o", folder / "effects/valley.json", "--set",
                    "emitters.stars.color=\"#00ff00\"", "--set", "emitters.stars.size=120"});
    ASSERT_EQ(edited.status, 0) << edited;
    EXPECT_TRUE(comes_about([&] { return count_around(760, 150, 140, is_pure_green) > 1000; })) << "green stars";

    send({"key", "Escape"});
    ASSERT_TRUE(eventually([&] { return has_ended(*host); }));
    EXPECT_EQ(host->wait().status, 0);
}

// These two have rasterisers and filters of their own, so a sprite's edge may fall a pixel away.
TEST_F(Hosts, Sdl2ShowsWhatRenderDoes) {
    start({SDL2_PROGRAM, still_life});
    expect_picture(rendered(still_life, "1"), 6, 500);
}

TEST_F(Hosts, ThoseInCReportABadPreset) {
    for (const char* program : {FIRST_PROGRAM, SDL2_PROGRAM}) {
        start({program, "gone.json"});
        const RunResult result = host->wait();
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.err, HasSubstr("gone.json"));
    }
}

// A sanitized library cannot be loaded into a program that is not.
#ifndef HIBANA_SANITIZED
TEST_F(Hosts, LoveShowsWhatRenderDoes) {
    start({"love", examples / "love", still_life});
    expect_picture(rendered(still_life, "1"), 6, 500);
}

TEST_F(Hosts, LoveLoadsPresetsAndTexturesFromTheGamesOwnFiles) {
    fs::copy(examples / "love", folder / "game", fs::copy_options::recursive);
    folder.write("game/art/inside.json", read_text(still_life));
    fs::copy(folder / "ramp.png", folder / "game/art");
    start({"love", folder / "game", "art/inside.json"});
    expect_picture(rendered(still_life, "1"), 6, 500);
}

TEST_F(Hosts, TheLoveGamePlays) {
    send({"mousemove", "100", "400"});
    start({"love", examples / "love"});
    ASSERT_TRUE(comes_about([&] { return count_around(720, 270, 30, is_bright) > 50; })) << "the star";
    send({"mousemove", "720", "270"});
    EXPECT_TRUE(comes_about([&] { return host->out().starts_with("caught 1\n"); }));
}
#endif

} // namespace
} // namespace hibana::testing
