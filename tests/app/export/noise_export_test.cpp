#include "app/export/common/background_export.hpp"
#include "app/export/noise/noise_export.hpp"
#include "tests/app/export/fixture.hpp"

#include <png.h>
#include <pugixml.hpp>
#include <sys/resource.h>
#include <tinyexr.h>

#include <cstring>
#include <sstream>

namespace hibana::testing {
namespace {

struct Png {
    uint32_t width = 0, height = 0, channels = 0, depth = 0;
    std::vector<int> samples;

    int at(uint32_t x, uint32_t y, uint32_t channel = 0) const { return samples[(y * width + x) * channels + channel]; }

    std::vector<int> part(const PixelRect& rect) const {
        std::vector<int> found;
        for (uint32_t y = rect.y; y < rect.y + rect.height; ++y) {
            const auto row = samples.begin() + (y * width + rect.x) * channels;
            found.insert(found.end(), row, row + rect.width * channels);
        }
        return found;
    }
};

// libpng checks every checksum, and aborts the test if one is wrong.
Png read_png(const std::filesystem::path& path) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) throw std::runtime_error("there is no " + path.string());
    png_structp reader = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(reader);
    png_set_benign_errors(reader, 0);
    png_init_io(reader, file.get());
    png_read_png(reader, info, PNG_TRANSFORM_IDENTITY, nullptr);
    Png png{png_get_image_width(reader, info), png_get_image_height(reader, info), png_get_channels(reader, info),
            png_get_bit_depth(reader, info)};
    const size_t per_row = size_t{png.width} * png.channels;
    png.samples.resize(per_row * png.height);
    int* out = png.samples.data();
    for (uint32_t y = 0; y < png.height; ++y) {
        const png_byte* row = png_get_rows(reader, info)[y];
        for (size_t i = 0; i < per_row; ++i) *out++ = png.depth == 8 ? row[i] : row[2 * i] << 8 | row[2 * i + 1];
    }
    png_destroy_read_struct(&reader, &info, nullptr);
    return png;
}

template <class T>
std::vector<T> read_raw(const std::filesystem::path& file) {
    const std::string bytes = read_text(file);
    std::vector<T> items(bytes.size() / sizeof(T));
    std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
    return items;
}

std::vector<std::vector<float>> read_csv(const std::string& text) {
    std::vector<std::vector<float>> rows;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream cells(line);
        rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, ',');) rows.back().push_back(std::stof(cell));
    }
    return rows;
}

class NoiseExport : public ExportTest {
protected:
    NoiseExport() {
        desc.fields = {{.name = "hills", .cells = {3, 2}, .octaves = 3},
                       {.name = "cells", .type = NoiseType::cellular, .dimensions = 3}};
    }

    Png png(const NoiseSettings& with) {
        export_noise(desc, with, folder / "out.png", job);
        return read_png(folder / "out.png");
    }

    template <class T = float>
    std::vector<T> raw(const NoiseSettings& with, const std::string& name = "out.f32") {
        export_noise(desc, with, folder / name, job);
        return read_raw<T>(folder / name);
    }

    std::vector<float> plane(size_t field = 0) const {
        std::vector<float> values(size_t{settings.width} * settings.height);
        NoiseField(desc.fields[field])
            .sample(whole_grid(desc.fields[field], settings.width, settings.height), 0, values.data());
        return values;
    }

    NoiseSettings settings{.width = 48, .height = 20};
};

TEST_F(NoiseExport, TheCommandWritesTheClassicPlane) {
    desc.fields = {{.name = "plane", .type = NoiseType::wavelet, .cells = {2, 2}, .gain = 1, .normalize = false}};
    const RunResult result = run("noise", {"--field", "plane", "--size", "16x16", "-o", "plane.csv"});
    ASSERT_EQ(result.status, 0) << result;
    EXPECT_EQ(result.out + result.err, "");
    const auto rows = read_csv(read_text(folder / "plane.csv"));
    ASSERT_EQ(rows.size(), 16u);
    ASSERT_EQ(rows.back().size(), 16u);
    EXPECT_NEAR(rows[0][1], 0.0341059, 1e-5);
    EXPECT_NEAR(rows[1][0], 0.0727177, 1e-5);
    EXPECT_NEAR(rows[2][8], -0.1596346, 1e-5);

    ASSERT_EQ(run("noise", {"--size", "16x16", "--levels", "peak", "-o", "plane.png"}).status, 0);
    double peak = 0;
    for (const auto& row : rows) peak = std::max<double>(peak, peak_of(row));
    const Png grey = read_png(folder / "plane.png");
    for (uint32_t i = 0; i < 256; ++i)
        ASSERT_EQ(grey.samples[i], std::floor(121 * (rows[i / 16][i % 16] / peak)) + 123) << i;
}

TEST_F(NoiseExport, AFlatPlaneIsGrey123AtPeakLevels) {
    desc.fields[0].remap.keys = {{-1, 0}, {1, 0}};
    settings.levels = Levels::peak;
    EXPECT_THAT(png(settings).samples, ::testing::Each(123));
}

TEST_F(NoiseExport, FloatFormatsHoldTheFieldsOwnValues) {
    const std::vector<float> expected = plane();
    EXPECT_EQ(raw(settings), expected);

    export_noise(desc, settings, folder / "OUT.CSV", job);
    std::vector<float> from_csv;
    for (const auto& row : read_csv(read_text(folder / "OUT.CSV")))
        from_csv.insert(from_csv.end(), row.begin(), row.end());
    EXPECT_EQ(from_csv, expected);

    const auto exr_channel = [&](size_t channel) {
        export_noise(desc, settings, folder / "out.exr", job);
        float* rgba = nullptr;
        int width = 0, height = 0;
        EXPECT_EQ(LoadEXR(&rgba, &width, &height, (folder / "out.exr").c_str(), nullptr), TINYEXR_SUCCESS);
        std::vector<float> values(size_t(width) * height);
        for (size_t i = 0; i < values.size(); ++i) values[i] = rgba[4 * i + channel];
        std::free(rgba);
        return values;
    };
    EXPECT_EQ(exr_channel(0), expected);
    settings.map = NoiseMap::packed;
    settings.channels = {"hills", "", "", "cells"};
    EXPECT_EQ(exr_channel(0), expected);
    EXPECT_THAT(exr_channel(1), ::testing::Each(0));
    EXPECT_EQ(exr_channel(3), plane(1));
}

TEST_F(NoiseExport, ColorInAnExrIsLinearAndPremultiplied) {
    desc.fields[0].gradient = {{{0, {0.5f, 1, 0.02f, 0.25f}}}};
    settings.map = NoiseMap::color;
    export_noise(desc, settings, folder / "out.exr", job);
    float* rgba = nullptr;
    int width = 0, height = 0;
    ASSERT_EQ(LoadEXR(&rgba, &width, &height, (folder / "out.exr").c_str(), nullptr), TINYEXR_SUCCESS);
    const std::vector<float> first(rgba, rgba + 4);
    std::free(rgba);
    EXPECT_THAT(first,
                ::testing::Pointwise(::testing::FloatNear(1e-6f), {0.2140411f / 4, 0.25f, 0.02f / 12.92f / 4, 0.25f}));
}

TEST_F(NoiseExport, ATextureSetHoldsTheSameFilesAsSeparateExports) {
    desc.fields.insert(desc.fields.begin(),
                       {.name = "stack", .type = NoiseType::layers, .layers = {{.field = "cells", .mask = "star"}}});
    desc.fields.push_back({.name = "star", .type = NoiseType::image, .image = "builtin:star"});
    const RunResult result =
        run("noise", {"--size", "24", "--texture-set", "--normal", "directx", "--green", "star", "-o", "s.png"});
    ASSERT_EQ(result.status, 0) << result;
    const auto alone = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--size", "24", "-o", "alone.png"});
        EXPECT_EQ(run("noise", arguments).status, 0);
        return read_text(folder / "alone.png");
    };
    EXPECT_EQ(read_text(folder / "s_color.png"), alone({"--color"}));
    EXPECT_EQ(read_text(folder / "s_height.png"), alone({"--depth", "16"}));
    EXPECT_EQ(read_text(folder / "s_normal.png"), alone({"--normal", "directx"}));
    EXPECT_EQ(read_text(folder / "s_packed.png"), alone({"--green", "star"}));
    EXPECT_NE(read_text(folder / "s_packed.png"),
              alone({"--green", "star", "--set", R"(fields.star.image="builtin:glow")"}));
}

TEST_F(NoiseExport, SaysWhyAPlaneIsFlat) {
    desc.fields = {{.name = "fine", .cells = {256, 256}}};
    EXPECT_THAT(run("noise", {"--size", "256", "-o", "flat.png"}).err,
                ::testing::HasSubstr("is flat at 256x256 pixels"));
    EXPECT_EQ(run("noise", {"--size", "300", "-o", "flat.png"}).err, "");
}

TEST_F(NoiseExport, FixedLevelsSpanMinusOneToOneOverSeveralStrips) {
    settings.width = 701;
    settings.height = 800;
    const std::vector<float> values = plane();
    for (const uint32_t depth : {8, 16}) {
        settings.depth = depth;
        const Png grey = png(settings);
        ASSERT_EQ(std::tuple(grey.width, grey.height, grey.channels, grey.depth), std::tuple(701u, 800u, 1u, depth));
        const double white = (1 << depth) - 1;
        double worst = 0;
        for (size_t i = 0; i < values.size(); ++i)
            worst = std::max(worst, std::abs(grey.samples[i] - (values[i] + 1.0) / 2 * white));
        EXPECT_LE(worst, 0.5001);
    }
}

TEST_F(NoiseExport, TerrainFilesAreLittleEndianAndShareTheirEdges) {
    desc.fields[0].tile = true;
    settings.shared_edge = true;
    const std::vector<uint16_t> heights = raw<uint16_t>(settings, "out.r16");
    settings.depth = 16;
    const Png grey = png(settings);
    EXPECT_EQ(std::vector<int>(heights.begin(), heights.end()), grey.samples);
    ASSERT_EQ(std::pair(grey.width, grey.height), std::pair(49u, 21u));
    EXPECT_EQ(grey.part({48, 0, 1, 21}), grey.part({0, 0, 1, 21}));
    EXPECT_EQ(grey.part({0, 20, 49, 1}), grey.part({0, 0, 49, 1}));
}

TEST_F(NoiseExport, ColorsFollowTheGradientAndKeepItsAlpha) {
    desc.fields[0].gradient.keys = {{0, {1, 0, 0, 1}}, {1, {0, 0, 1, 1}}};
    settings.map = NoiseMap::color;
    EXPECT_EQ(png(settings).channels, 3u);
    desc.fields[0].gradient.keys[1].color.a = 0;
    const Png colors = png(settings);
    const std::vector<float> values = plane();
    for (uint32_t x = 0; x < settings.width; ++x) {
        const double along = (values[5 * settings.width + x] + 1) / 2 * 255;
        EXPECT_NEAR(colors.at(x, 5, 0), 255 - along, 0.51);
        EXPECT_NEAR(colors.at(x, 5, 2), along, 0.51);
        EXPECT_NEAR(colors.at(x, 5, 3), 255 - along, 0.51);
    }
}

TEST_F(NoiseExport, NormalsLeanDownhillInEitherConvention) {
    desc.fields[0].octaves = 1;
    settings = {.width = 300, .height = 200, .map = NoiseMap::normal, .strength = 0.7f};
    const std::vector<float> opengl = raw(settings);
    settings.convention = NormalConvention::directx;
    const std::vector<float> directx = raw(settings);

    const NoiseField field(desc.fields[0]);
    for (size_t pixel = 0; pixel < 300 * 200; pixel += 997) {
        const size_t column = pixel % 300, row = pixel / 300;
        const glm::dvec3 at(double(column) / 100, double(row) / 100, 0);
        const auto slope = [&](glm::dvec3 by) { return (field.sample(at + by, 0) - field.sample(at - by, 0)) / 0.004; };
        const float* n = &opengl[pixel * 3];
        const double x = 2 * n[0] - 1, y = 2 * n[1] - 1, z = 2 * n[2] - 1;
        EXPECT_NEAR(x * x + y * y + z * z, 1, 1e-5);
        EXPECT_NEAR(x / z, -0.7 * slope({0.002, 0, 0}), 0.01);
        EXPECT_NEAR(y / z, -0.7 * slope({0, -0.002, 0}), 0.01); // up the picture
        EXPECT_NEAR(directx[pixel * 3 + 1], 1 - n[1], 1e-6);
        EXPECT_EQ(directx[pixel * 3], n[0]);
    }
}

TEST_F(NoiseExport, TheCommandPacksFieldsIntoChannels) {
    ASSERT_EQ(run("noise", {"--size", "48x20", "--red", "cells", "--blue", "hills", "-o", "packed.png"}).status, 0);
    const Png packed = read_png(folder / "packed.png"), hills = png(settings);
    settings.field = "cells";
    const Png cells = png(settings);
    ASSERT_EQ(packed.channels, 3u);
    for (uint32_t x = 0; x < 48; ++x)
        EXPECT_THAT(packed.part({x, 7, 1, 1}), ElementsAre(cells.at(x, 7), 0, hills.at(x, 7)));
}

TEST_F(NoiseExport, FourCropsEqualOneLargeExport) {
    desc.fields[0].warp.strength = 0.3f;
    desc.fields[0].gradient.keys = {{0, {1, 0, 0, 1}}, {1, {0, 1, 1, 1}}};
    for (const NoiseType type :
         {NoiseType::wavelet, NoiseType::perlin, NoiseType::simplex, NoiseType::value, NoiseType::cellular}) {
        desc.fields[0].type = type;
        for (const NoiseMap map : {NoiseMap::height, NoiseMap::color, NoiseMap::normal}) {
            settings = {.width = 51, .height = 37, .map = map, .levels = Levels::peak, .depth = 16};
            const Png whole = png(settings);
            const std::vector<int> bits = raw<int>(settings);
            const Png whole_bits{51, 37, whole.channels, 32, bits};
            for (const PixelRect crop : {PixelRect{0, 0, 19, 11}, {19, 0, 32, 11}, {0, 11, 19, 26}, {19, 11, 32, 26}}) {
                settings.crop = crop;
                ASSERT_EQ(png(settings).samples, whole.part(crop)) << int(type) << " " << int(map);
                ASSERT_EQ(raw<int>(settings), whole_bits.part(crop)) << int(type) << " " << int(map);
            }
        }
    }
}

// The largest step between neighbours across the wrap, over the largest anywhere inside.
double seam_of(const std::vector<float>& samples, size_t side) {
    const size_t channels = samples.size() / (side * side), row = side * channels;
    const float* at = samples.data();
    float largest[2] = {0, 0};
    for (size_t y = 0; y < side; ++y) {
        for (size_t i = 0; i < row; ++i) {
            const float across = __builtin_fabsf(at[y * row + i] - at[y * row + (i + channels) % row]);
            const float down = __builtin_fabsf(at[y * row + i] - at[(y + 1) % side * row + i]);
            if (across > largest[i + channels >= row]) largest[i + channels >= row] = across;
            if (down > largest[y + 1 == side]) largest[y + 1 == side] = down;
        }
    }
    return largest[1] / largest[0];
}

TEST_F(NoiseExport, TilingLeavesNoSeamInHeightsOrNormals) {
    for (const NoiseType type :
         {NoiseType::wavelet, NoiseType::perlin, NoiseType::simplex, NoiseType::value, NoiseType::cellular}) {
        desc.fields = {
            {.name = "tile", .type = type, .cells = {4, 4}, .offset = {0.37, 0.61}, .octaves = 2, .tile = true}};
        for (const uint32_t side : {16, 100, 1024}) {
            for (const NoiseMap map : {NoiseMap::height, NoiseMap::normal}) {
                settings = {.width = side, .height = side, .map = map};
                const NoiseImage image(desc, settings);
                EXPECT_LE(seam_of(image.values({0, side}), side), 1) << int(type) << " " << side << " " << int(map);
            }
        }
    }
    desc.fields[0].tile = false;
    EXPECT_GT(seam_of(raw({.width = 100, .height = 100}), 100), 2) << "the measure must see a real seam";
}

TEST_F(NoiseExport, TheNextTileOfANormalMapIsTheSame) {
    for (const NoiseType type :
         {NoiseType::wavelet, NoiseType::perlin, NoiseType::simplex, NoiseType::value, NoiseType::cellular}) {
        desc.fields = {{.name = "tile", .type = type, .cells = {4, 2}, .octaves = 3, .tile = true}};
        const Png normals =
            png({.width = 100, .height = 60, .shared_edge = true, .map = NoiseMap::normal, .depth = 16});
        EXPECT_EQ(normals.part({100, 0, 1, 61}), normals.part({0, 0, 1, 61})) << int(type);
        EXPECT_EQ(normals.part({0, 60, 101, 1}), normals.part({0, 0, 101, 1})) << int(type);
    }
}

TEST_F(NoiseExport, AnAnimationSheetHoldsEvenMomentsOfALoop) {
    desc.fields[0].speed = 0.7f;
    NoiseSettings sheet = settings;
    sheet.sheet = NoiseSheet::animation;
    sheet.frames = 5;
    sheet.columns = 3;
    EXPECT_THAT(check_noise(desc, sheet, "a.png").warnings, ElementsAre(HasSubstr("turn on loop")));
    const Png frames = png(sheet);
    ASSERT_EQ(std::pair(frames.width, frames.height), std::pair(144u, 40u));
    settings.time = 4.0 * 4 / 5;
    EXPECT_EQ(frames.part({48, 20, 48, 20}), png(settings).samples);
    EXPECT_THAT(frames.part({96, 20, 48, 20}), ::testing::Each(0));

    sheet.loop = true;
    EXPECT_THAT(check_noise(desc, sheet, "a.png").warnings, IsEmpty());
    const Png first_lap = png(sheet);
    EXPECT_NE(first_lap.part({0, 0, 48, 20}), first_lap.part({48, 0, 48, 20}));
    sheet.time = 4;
    EXPECT_EQ(png(sheet).samples, first_lap.samples);
}

TEST_F(NoiseExport, AVolumeInOneColumnIsThe3DGrid) {
    const RunResult result =
        run("noise", {"--field", "cells", "--size", "9x7", "--slices", "5", "--columns", "1", "-o", "v.f32"});
    EXPECT_THAT(result.err, HasSubstr("5 slices")) << result;
    std::vector<float> expected(size_t{9} * 7 * 5);
    NoiseField(desc.fields[1]).sample(whole_grid(desc.fields[1], 9, 7, 5), 0, expected.data());
    EXPECT_EQ(read_raw<float>(folder / "v.f32"), expected);
}

TEST_F(NoiseExport, TheBytesDoNotDependOnThreadsOrInstructionSet) {
    settings = {.width = 640, .height = 480, .map = NoiseMap::normal};
    export_noise(desc, settings, folder / "first.png", job);
    ThreadPool alone(1);
    export_noise(desc, settings, folder / "second.png", {alone, progress, {.simd = usable_simd_targets().back()}});
    EXPECT_TRUE(read_text(folder / "first.png") == read_text(folder / "second.png"));
}

// Whole, these values alone would take 256 MB.
TEST_F(NoiseExport, ALargePngIsWrittenInLittleMemory) {
    desc.fields[0].octaves = 1;
    ASSERT_EQ(run("noise", {"--size", "16384x4096", "--threads", "4", "-o", "large.png"}).status, 0);
#ifdef HIBANA_SANITIZED
    GTEST_SKIP() << "a sanitizer holds on to freed memory";
#endif
    rusage used{};
    getrusage(RUSAGE_CHILDREN, &used);
    rusage own{};
    getrusage(RUSAGE_SELF, &own);
    // A child starts out charged with its parent's memory.
    EXPECT_LT(used.ru_maxrss, std::max<long>(60 * 1024, own.ru_maxrss + 1024));
}

TEST_F(NoiseExport, CancellingHalfWayLeavesTheOldFile) {
    temp.write(folder / "out.png", "old");
    BackgroundExport<ExportReport> task;
    task.start(pool, {}, [&](const ExportJob& its) {
        return export_noise(desc, {.width = 32768, .height = 32768}, folder / "out.png", its);
    });
    while (task.fraction() == 0) std::this_thread::yield();
    task.cancel();
    std::optional<BackgroundExport<ExportReport>::Outcome> outcome;
    while (!(outcome = task.poll())) std::this_thread::yield();
    EXPECT_TRUE(outcome->cancelled);
    EXPECT_THAT(files(), ElementsAre("out.png"));
    EXPECT_EQ(read_text(folder / "out.png"), "old");
}

TEST_F(NoiseExport, TheCommandShowsProgressAndAnInterruptLeavesTheOldFile) {
    temp.write(folder / "out.png", "old");
    temp.write(folder / "preset.json", write_preset(desc));
    Process process({HIBANA_PROGRAM, "noise", "preset.json", "--size", "32768", "--progress", "-o", "out.png"},
                    {.folder = folder});
    while (process.err().empty()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    process.signal(SIGTERM);
    const RunResult result = process.wait();
    EXPECT_EQ(result.status, 128 + SIGTERM);
    EXPECT_THAT(result.err, ::testing::ContainsRegex("out.png: [0-9]+%"));
    EXPECT_THAT(files(), ElementsAre("out.png", "preset.json"));
    EXPECT_EQ(read_text(folder / "out.png"), "old");
}

TEST_F(NoiseExport, RefusalsNameTheCauseAndWriteNothing) {
    const struct {
        std::vector<std::string> arguments;
        int status;
        const char* message;
    } cases[] = {
        {{"--size", "100000x100000", "-o", "a.png"}, 2, "65536"},
        {{"--size", "65536", "-o", "a.png"}, 2, "32768x32768"},
        {{"--size", "20000", "-o", "a.exr"}, 2, "limit for EXR"},
        {{"--size", "4096", "--frames", "4096", "-o", "a.png"}, 2, "limit"},
        {{"--size", "8", "--crop", "4,4,5,1", "-o", "a.png"}, 2, "outside the 8x8"},
        {{"--crop", "0,0,0,1", "-o", "a.png"}, 2, "at least 1 pixel"},
        {{"-o", "a.jpg"}, 2, ".png, .exr"},
        {{"--depth", "8", "-o", "a.r16"}, 2, "16 bits"},
        {{"--color", "--normal", "opengl", "-o", "a.png"}, 2, "choose one"},
        {{"--loop", "-o", "a.png"}, 2, "need --frames"},
        {{"--field", "hils", "-o", "a.png"}, 1, "did you mean \"hills\""},
        {{"--slices", "4", "-o", "a.png"}, 1, "dimensions to 3"},
        {{"--set", "fields=[]", "-o", "a.png"}, 1, "no field"},
        {{"-o", "nowhere/a.png"}, 1, "no folder"},
    };
    for (const auto& bad : cases) {
        const RunResult result = run("noise", bad.arguments);
        EXPECT_EQ(result.status, bad.status) << result;
        EXPECT_THAT(result.err, HasSubstr(bad.message));
    }
    EXPECT_THAT(files(), ElementsAre("preset.json"));
}

TEST_F(NoiseExport, ThePreviewIsTheExportMadeSmaller) {
    const Png small = png(settings);
    const Image preview = preview_noise(desc, {.width = 4800, .height = 2000}, 48, job);
    ASSERT_EQ(std::pair(preview.width, preview.height), std::pair(48u, 20u));
    for (uint32_t x = 0; x < 48; ++x) EXPECT_EQ(preview.pixel(x, 9)[1], small.at(x, 9));
}

using WaveExport = ExportTest;

TEST_F(WaveExport, TheTableHasEverySampleOfEverySegment) {
    desc.waves = {{.name = "other"}, {.name = "wave", .samples = 10, .slopes = {0.5f, -0.8f, 0.3f, 0.9f}}};
    ASSERT_EQ(run("wave", {"--wave", "wave", "-o", "wave.csv"}).status, 0);
    const std::string text = read_text(folder / "wave.csv");
    ASSERT_THAT(text, ::testing::StartsWith("x,value\n0,0\n0.1,"));
    const auto rows = read_csv(text.substr(8));
    ASSERT_EQ(rows.size(), 30u);
    EXPECT_NEAR(rows[2][1], 0.103936, 1e-5);
    EXPECT_EQ(rows[29][0], 2.9f);
    EXPECT_NEAR(rows[29][1], -0.076518, 1e-5);

    EXPECT_EQ(run("wave", {"-o", "wave.png"}).status, 2);
    EXPECT_THAT(run("wave", {"--wave", "wav", "-o", "a.csv"}).err, HasSubstr("did you mean \"wave\""));
}

TEST_F(WaveExport, TheDrawingRisesWithTheValueAndKeepsTheNameAsText) {
    desc.waves = {{.name = "<b>&'日本", .segments = 1, .samples = 4, .slopes = {1, -1}}};
    ASSERT_EQ(run("wave", {"-o", "wave.svg"}).status, 0);
    pugi::xml_document document;
    ASSERT_TRUE(document.load_string(read_text(folder / "wave.svg").c_str()));
    const pugi::xml_node svg = document.child("svg");
    EXPECT_STREQ(svg.child_value("title"), "<b>&'日本");
    EXPECT_THAT(svg.child("polyline").attribute("points").value(),
                ::testing::MatchesRegex("16.000,150.000 208.000,[0-9.]+ 400.000,16.000 592.000,[0-9.]+"));
}

} // namespace
} // namespace hibana::testing
