// Files as they are really saved, their textures, and the command.
#include "app/import/common/image_data.hpp"
#include "core/base/base64.hpp"
#include "tests/app/import/sources.hpp"
#include "tests/support/program.hpp"

#include <tiffio.h>
#include <zlib.h>

#include <algorithm>

namespace hibana::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::ThrowsMessage;

std::string utf16(std::string_view text, bool big_endian) {
    std::string wide = big_endian ? "\xfe\xff" : "\xff\xfe";
    for (const char letter : text) wide += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return wide;
}

TEST(Reading, EncodingsLineEndsAndKeyCaseChangeNothing) {
    for (const std::string& text : {pex(), plist(), xna()}) {
        std::string crlf, upper = text;
        for (const char letter : text) crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
        const auto body = upper.begin() + static_cast<ptrdiff_t>(text.starts_with("<?") ? text.find('\n') : 0);
        std::transform(body, upper.end(), body, [](char letter) { return char(std::toupper(letter)); });
        for (const std::string& variant : {crlf, upper, "\xef\xbb\xbf" + text, utf16(text, false), utf16(crlf, true)})
            EXPECT_EQ(imported(variant).desc, imported(text).desc) << variant;
    }
}

TEST(Reading, TakesNumbersAsToolsWriteThem) {
    const EmitterDesc emitter = emitter_of(plist(
        {{"maxParticles", "693.84"}, {"particleLifespan", ".25"}, {"speed", " +1e2\n"}, {"blendFuncSource", "770.0"}}));
    EXPECT_EQ(emitter.capacity, 693);
    EXPECT_EQ(emitter.rate, 2772);
    EXPECT_EQ(emitter.speed, Range(100));
    EXPECT_EQ(emitter.blend, Blend::additive);
}

TEST(Reading, JunkMattersOnlyInTheModeInUse) {
    EXPECT_EQ(imported(plist({{"maxRadius", "__maxRadius__"}})).warnings, imported(plist()).warnings);
    EXPECT_NO_THROW(imported(pex({{"emitterType", "1"}, {"speed", "__speed__"}})));
    EXPECT_THAT(
        [] {
            imported(plist({{"angle", "__angle__"}}));
        },
        ThrowsMessage<InputError>(HasSubstr("old.xml:4: angle: expected a number, not \"__angle__\"")));
}

TEST(Reading, SaysWhatAFileIsInstead) {
    const std::pair<std::string, std::string> cases[] = {
        {"", "empty"},
        {"bplist00\xd1\x01", "binary property list"},
        {"XNBw\x05", "compiled XNA"},
        {R"({"format": "hibana"})", "Hibana preset already"},
        {"maxParticles=5", "not XML"},
        {"<svg/>", "SVG drawing"},
        {"<recipe/>", "\"recipe\""},
        {"<plist><dict><key>frames</key><dict/></dict></plist>", "sprite sheet"},
        {"<XnaContent><Asset Type=\"Game.Level\"/></XnaContent>", "\"Game.Level\""},
        {pex({{"speed", "1,5"}}), "decimal point"},
        {pex({{"speed", "nan"}}), "expected a number"},
        {pex({{"emitterType", "2"}}), "0 (gravity) or 1 (radius)"},
        {xna({{"Duration", "P2M"}}), "PT2S"},
        {xna({{"Gravity", "0 1"}}), "three numbers"},
        {xna({{"MinColor", "red"}}), "AARRGGBB"},
    };
    for (const auto& entry : cases)
        EXPECT_THAT([&] { imported(entry.first); }, ThrowsMessage<InputError>(HasSubstr(entry.second)));
}

TEST(Reading, EveryTruncationIsRefused) {
    for (const std::string& text : {pex(), plist(), xna()})
        for (size_t size = 0; size + 1 < text.size(); ++size)
            EXPECT_THROW(imported(text.substr(0, size)), InputError) << size;
}

TEST(Warnings, NameWhatIsLeftOutOrChanged) {
    EXPECT_THAT(imported(pex({{"fadeInTime", "0.1"}, {"spawnTime", "1"}})), warns_of("\"fadeInTime\", \"spawnTime\""));
    EXPECT_THAT(imported(xna({{"Wobble", "1"}})), warns_of("\"Wobble\""));
    EXPECT_THAT(imported(plist({{"startParticleSize", "absent"}, {"finishParticleSize", "absent"}})),
                warns_of("nothing is seen"));
    EXPECT_THAT(imported(pex({{"Speed", "7"}})), warns_of("more than once"));
    EXPECT_THAT(imported(pex({{"maxParticles", "absent"}})), warns_of("maxParticles is missing"));
    EXPECT_THAT(imported(pex({{"speed", "1e30"}, {"maxParticles", "1e12"}})),
                AllOf(warns_of("emitters.particles.speed"), warns_of("maxParticles")));
}

TEST(Blending, FactorsAsNumbersOrNames) {
    const std::tuple<const char*, const char*, Blend, bool> cases[] = {
        {"770", "1", Blend::additive, true},
        {"770", "772", Blend::additive, true},
        {"ONE", "GL_ONE", Blend::additive, true},
        {"SOURCE_ALPHA", "ONE_MINUS_SOURCE_ALPHA", Blend::alpha, true},
        {"1", "771", Blend::alpha, true},
        {"772", "771", Blend::premultiplied, true},
        {"1", "0", Blend::opaque, true},
        {"destinationColor", "771", Blend::multiply, false},
        {"775", "771", Blend::premultiplied, false},
        {"772", "774", Blend::additive, false},
    };
    for (const auto& [source, destination, blend, exact] : cases) {
        const Imported result = imported(pex({{"blendFuncSource", source}, {"blendFuncDestination", destination}}));
        EXPECT_EQ(result.desc.emitters.at(0).blend, blend) << source << " " << destination;
        EXPECT_NE(::testing::Value(result, warns_of("no exact equivalent")), exact) << source << " " << destination;
    }
    EXPECT_EQ(emitter_of(pex({{"blendFuncSource", "1"}})).color.from.a, 1);
    EXPECT_THAT(imported(pex({{"blendFuncSource", "9"}})), warns_of("no blend factor"));
}

class Files : public ::testing::Test {
protected:
    static Image picture(uint32_t width, uint32_t height) {
        Image image(width, height);
        for (size_t i = 0; i < image.rgba.size(); ++i) image.rgba[i] = uint8_t(200 + i * 37);
        return image;
    }

    static Image texture_of(const Imported& result) {
        const std::string& uri = result.desc.emitters.at(0).texture;
        return decode_image(decode_base64(uri.substr(uri.find(',') + 1)).value());
    }

    // Big-endian and uncompressed, as Particle Designer writes them.
    std::string tiff(Image source, uint16_t alpha_kind = EXTRASAMPLE_UNASSALPHA) const {
        TIFF* file = TIFFOpen((folder / "scratch").c_str(), "wb");
        const std::pair<uint32_t, uint32_t> tags[] = {
            {TIFFTAG_IMAGEWIDTH, source.width}, {TIFFTAG_IMAGELENGTH, source.height},
            {TIFFTAG_BITSPERSAMPLE, 8},         {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
            {TIFFTAG_SAMPLESPERPIXEL, 4},       {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG}};
        for (const auto& [tag, value] : tags) TIFFSetField(file, tag, value);
        TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &alpha_kind);
        for (uint32_t y = 0; y < source.height; ++y) TIFFWriteScanline(file, source.pixel(0, y), y, 0);
        TIFFClose(file);
        return read_text(folder / "scratch");
    }

    std::string embedded(const std::string& bytes) const {
        gzFile file = gzopen((folder / "scratch").c_str(), "wb1");
        gzwrite(file, bytes.data(), unsigned(bytes.size()));
        gzclose(file);
        return encode_base64(read_text(folder / "scratch"));
    }

    Imported from_disk(const std::string& text) const { return import_file(folder.write("in/effect.xml", text)); }

    // With these blend factors a texture is imported as it is.
    static std::string plain_plist(Values values) {
        return plist(changed({{"blendFuncSource", "1"}, {"blendFuncDestination", "771"}}, std::move(values)));
    }

    RunResult hibana(std::vector<std::string> arguments) const {
        return run_hibana(std::move(arguments), {.folder = folder.path()});
    }

    TempFolder folder;
    const Image image = picture(4, 4);
};

TEST_F(Files, EmbeddedTexturesAreReadByContent) {
    for (const std::string& data :
         {embedded(tiff(image)), embedded(encode_png(image)), encode_base64(encode_png(image))}) {
        const Imported result = from_disk(plain_plist({{"textureFileName", "says.png"}, {"textureImageData", data}}));
        EXPECT_EQ(texture_of(result), image);
        EXPECT_THAT(result.warnings, IsEmpty());
    }
    Image half(1, 1);
    half.rgba = {128, 64, 0, 128};
    EXPECT_THAT(decode_tiff(tiff(half, EXTRASAMPLE_ASSOCALPHA)).rgba, ::testing::ElementsAre(255, 128, 0, 128));
}

TEST_F(Files, TexturesAreFoundBesideTheFileInAnyCase) {
    folder.write("in/Spark.PNG", encode_png(image));
    EXPECT_EQ(texture_of(from_disk(plain_plist({{"textureFileName", "C:\\art\\spark.png"}}))), image);
    EXPECT_EQ(texture_of(from_disk(xna({{"TextureName", "spark"}}))), image);
    folder.write("Textures/smoke.tif", tiff(image));
    EXPECT_EQ(texture_of(from_disk(xna({{"TextureName", "Textures\\smoke"}}))), image);
}

TEST_F(Files, EachFormatPrefersTheTextureThatItsRuntimeDid) {
    folder.write("in/a.png", encode_png(image));
    const std::string other = embedded(encode_png(picture(2, 2)));
    const Imported cocos = from_disk(plain_plist({{"textureFileName", "a.png"}, {"textureImageData", other}}));
    EXPECT_EQ(texture_of(cocos), image);
    EXPECT_THAT(cocos, warns_of("differs"));
    EXPECT_EQ(texture_of(from_disk(pex({{"textureName", "a.png"}, {"textureData", other}}))).width, 2);
}

TEST_F(Files, TexturesLookAsTheyDid) {
    Image tall(2, 4);
    std::ranges::fill(tall.rgba, 128);
    folder.write("in/a.png", encode_png(tall));
    EXPECT_THAT(std::span(texture_of(from_disk(pex({{"textureName", "a.png"}}))).pixel(0, 0), 4),
                ::testing::ElementsAre(64, 64, 64, 128));

    const Imported starling = from_disk(pex({{"textureName", "a.png"}, {"yCoordFlipped", "absent"}}));
    const Image padded = texture_of(starling);
    ASSERT_EQ(padded.width, 4);
    EXPECT_EQ(padded.pixel(0, 0)[3], 0);
    EXPECT_EQ(padded.pixel(1, 0)[3], 128);
    EXPECT_EQ(starling.desc.emitters.at(0).size, Range(80));
}

// The light that one sprite adds, by the old runtimes' formulas and by docs/rendering.md's.
TEST_F(Files, SpritesGiveTheLightThatTheyDid) {
    Image half(1, 1);
    half.rgba = {200, 200, 200, 102};
    folder.write("in/a.png", encode_png(half));
    const double texel = 200 / 255.0, texel_alpha = 0.4;
    for (const std::string runtime : {"designer", "starling", "cocos"})
        for (const std::string factors : {"770 1", "1 1", "770 771", "1 771", "772 771"}) {
            SCOPED_TRACE(runtime + " " + factors);
            Values values = {{"blendFuncSource", factors.substr(0, factors.find(' '))},
                             {"blendFuncDestination", factors.substr(factors.find(' ') + 1)},
                             {runtime == "cocos" ? "textureFileName" : "textureName", "a.png"}};
            if (runtime == "starling") values["yCoordFlipped"] = "absent";
            const Imported result = from_disk(runtime == "cocos" ? plist(values) : pex(values));
            const hibana_particle p = played(result.desc, 1).particles().at(0);

            const double red = std::lerp(1, 0.3, p.age / 2), alpha = std::lerp(0.9, 0.4, p.age / 2);
            double expected = texel * texel_alpha * red;
            if (runtime == "starling" || factors == "1 771") expected *= alpha;
            if (factors.starts_with("770")) expected *= texel_alpha * alpha;

            const Image texture = texture_of(result);
            double light = texture.rgba[0] / 255.0 * texture.rgba[3] / 255.0 * p.color[0];
            if (result.desc.emitters[0].blend != Blend::premultiplied) light *= p.color[3];
            EXPECT_NEAR(light, expected, 0.02 * expected);
        }
}

TEST_F(Files, TheDeclaredEncodingIsHonouredOrNamed) {
    folder.write("in/art/炎.png", encode_png(image));
    folder.write("in/é.png", encode_png(image));
    const auto declared = [](const std::string& encoding, const std::string& name) {
        return "<?xml version=\"1.0\" encoding=\"" + encoding + "\"?>\n" + pex({{"textureName", name}});
    };
    EXPECT_THAT(from_disk(declared("Shift_JIS", "art\\\x89\x8a.png")).warnings, IsEmpty());
    EXPECT_THAT(from_disk(declared("EUC-JP", "art/\xb1\xea.png")).warnings, IsEmpty());
    EXPECT_THAT(from_disk(declared("windows-1252", "\xe9.png")).warnings, IsEmpty());
    EXPECT_THAT(from_disk(declared("utf-16", "é.png")).warnings, IsEmpty()) << "as .NET declares for any string";
    EXPECT_THAT(from_disk(pex({{"textureName", "\x89\x8a.png"}})), warns_of("not UTF-8"));
    EXPECT_THAT([&] { from_disk(declared("Klingon", "\xe9.png")); },
                ThrowsMessage<InputError>(HasSubstr("\"Klingon\"")));
}

TEST_F(Files, ABadTextureGivesAWarningAndABuiltInOne) {
    const std::string good = embedded(tiff(image));
    folder.write("in/cut.png", encode_png(image).substr(0, 50));
    const std::pair<Values, std::string> cases[] = {
        {{}, "names no texture"},
        {{{"textureFileName", "gone.png"}}, "\"gone.png\" is not beside the file"},
        {{{"textureFileName", "cut.png"}}, "damaged"},
        {{{"textureImageData", "not base64!"}}, "base64"},
        {{{"textureImageData", good.substr(0, 40)}}, "gzip data is damaged"},
        {{{"textureImageData", embedded(tiff(image).substr(0, 70))}}, "TIFF"},
        {{{"textureImageData", embedded(tiff(Image(5000, 1)))}}, "5000x1"},
        {{{"textureImageData", embedded(std::string(max_imported_image_bytes + 1, '\0'))}}, "limit of 32 MB"},
    };
    for (const auto& [values, warning] : cases) {
        const Imported result = from_disk(plist(values));
        EXPECT_THAT(result, warns_of(warning));
        EXPECT_EQ(result.desc.emitters.at(0).texture, "builtin:glow");
    }
}

TEST_F(Files, ForeignEffectsAreToldByContent) {
    EXPECT_TRUE(is_foreign_effect(folder.write("a.json", utf16(pex(), true))));
    EXPECT_TRUE(is_foreign_effect(folder.write("b", "bplist00")));
    EXPECT_FALSE(is_foreign_effect(folder.write("c.pex", write_preset({}))));
    EXPECT_FALSE(is_foreign_effect(folder.write("d.json", "<<<<<<< HEAD\n{")));
    EXPECT_FALSE(is_foreign_effect(folder.path()));
}

TEST_F(Files, TheCommandWritesAPresetThatLoadsAnywhere) {
    folder.write("тест 日本 %25/a.png", encode_png(image));
    folder.write("тест 日本 %25/火.plist", plist({{"textureFileName", "a.png"}}));
    const RunResult result = hibana({"import", "тест 日本 %25/火.plist", "-o", "a.json", "--scale", "0.5"});
    ASSERT_EQ(result.status, 0) << result;
    fs::remove_all(folder / "тест 日本 %25");
    EXPECT_EQ(hibana({"validate", "a.json"}).status, 0);
    const EffectDesc desc = read_preset_file(folder / "a.json").desc;
    EXPECT_EQ(desc.name, "火");
    EXPECT_EQ(desc.emitters.at(0).speed, Range(60));
}

TEST_F(Files, TheCommandLosesNothingWhenItFails) {
    folder.write("a.pex", pex());
    folder.write("bad.pex", "<particleEmitterConfig>");
    folder.write("out.json", "old");
    EXPECT_EQ(hibana({"import", "bad.pex", "-o", "out.json"}).status, 1);
    EXPECT_EQ(hibana({"import", "a.pex", "-o", "./a.pex"}).status, 1);
    EXPECT_EQ(read_text(folder / "out.json"), "old");
    EXPECT_EQ(read_text(folder / "a.pex"), pex());
}

TEST_F(Files, TheCommandNeverReplacesATextureThatItRead) {
    const std::string png = encode_png(image);
    folder.write("in/z.png", png);
    folder.write("in/a.pex", pex());
    folder.write("in/z.pex", pex({{"textureName", "z.png"}}));
    EXPECT_THAT(hibana({"import", "in/z.pex", "-o", "in/z.png"}).err, HasSubstr("is a file that z.pex uses"));
    fs::create_directory(folder / "out");
    fs::create_symlink("../in/z.png", folder / "out/a.json"); // written before z.pex is read
    EXPECT_EQ(hibana({"import", "in", "-o", "out"}).status, 1);
    EXPECT_EQ(read_text(folder / "in/z.png"), png);
}

TEST_F(Files, TheCommandSaysWhatItReplaced) {
    folder.write("in/a.pex", pex());
    folder.write("in/b.pex", pex());
    EXPECT_THAT(hibana({"import", "in", "-o", "out"}).err, Not(HasSubstr("replaced")));
    folder.write("out/b.json", "edited");
    EXPECT_THAT(hibana({"import", "in", "-o", "out"}).err,
                AllOf(HasSubstr("out/b.json: replaced"), HasSubstr("1 replaced"), Not(HasSubstr("a.json: replaced"))));
    folder.write("out/b.json", "edited");
    EXPECT_THAT(hibana({"import", "in/b.pex", "-o", "out"}).err, HasSubstr("out/b.json: replaced"));
}

TEST_F(Files, AFolderConvertsWithASummary) {
    folder.write("in/fire.pex", pex());
    folder.write("in/fire.plist", plist());
    folder.write("in/deep/smoke.xml", xna());
    folder.write("in/broken.pex", pex().substr(0, 50));
    folder.write("in/logo.svg", "<svg/>");
    folder.write("in/notes.txt", "notes");
    const RunResult result = hibana({"import", "in", "-o", "out"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, AllOf(HasSubstr("3 imported (3 with warnings), 1 failed, 1 skipped"),
                                  HasSubstr("in/broken.pex:"), Not(HasSubstr("notes.txt"))));
    EXPECT_EQ(hibana({"validate", "out/fire.json", "out/fire-2.json", "out/deep/smoke.json"}).status, 0);
    EXPECT_THAT(hibana({"import", "out", "-o", "again"}).err, HasSubstr("holds no"));
}

// Real files by other people, which cannot be shipped with the project.
TEST_F(Files, EverySampleImportsValidatesAndDraws) {
    const char* samples = std::getenv("HIBANA_IMPORT_SAMPLES");
    if (!samples) GTEST_SKIP() << "set HIBANA_IMPORT_SAMPLES to a folder of .pex, .plist and XNA files";
    const RunResult result = hibana({"import", fs::absolute(samples), "-o", "out"});
    ASSERT_EQ(result.status, 0) << result;
    EXPECT_THAT(result.err, HasSubstr("0 failed, 0 skipped"));
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "out")) {
        if (entry.is_directory()) continue;
        SCOPED_TRACE(entry.path());
        EXPECT_EQ(hibana({"validate", entry.path()}).status, 0);
        const std::string time = std::to_string(read_preset_file(entry.path()).desc.preview.poster_time);
        ASSERT_EQ(
            hibana({"render", entry.path(), "--time", time, "--size", "64x64", "--transparent", "-o", "a.png"}).status,
            0);
        EXPECT_GT(std::ranges::count_if(read_image(folder / "a.png").rgba, [](uint8_t v) { return v > 16; }), 40);
    }
}

} // namespace
} // namespace hibana::testing
