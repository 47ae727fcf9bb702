#include "app/common/error.hpp"
#include "app/import/image_conversion.hpp"
#include "tests/app/mesh/support.hpp"

namespace hibana::testing {
namespace {

using ImageConversion = MeshTest;

TEST_F(ImageConversion, EachFormatKeepsItsPixelsAndItsTop) {
    for (const char* name : {"dots.tga", "dots.bmp", "dots.webp"}) {
        const std::string bytes = read_text(seeds / "converted_image" / name);
        const Image image = read_image(convert_to_png(write(name, bytes)));
        const uint8_t alpha = name == std::string("dots.bmp") ? 255 : 128;
        EXPECT_THAT(std::vector(image.pixel(0, 0), image.pixel(1, 1)),
                    ::testing::ElementsAre(255, 0, 0, 255, 0, 255, 0, alpha, 0, 0, 255, 255))
            << name;
        for (size_t size = 0; size + 2 < bytes.size(); ++size)
            EXPECT_THROW(decode_convertible_image(bytes.substr(0, size)), InputError) << name << " cut to " << size;
    }
    EXPECT_GT(read_image(convert_to_png(write("a.TIF", read_text(seeds / "embedded_image/dot.tif")))).width, 0u);
}

TEST_F(ImageConversion, NothingIsReplacedAndAnEarlierConversionIsUsedAgain) {
    const std::filesystem::path tga = write("dots.tga", read_text(seeds / "converted_image/dots.tga"));
    write("dots.png", "someone's work");
    EXPECT_EQ(convert_to_png(tga), folder / "dots-2.png");
    EXPECT_EQ(convert_to_png(tga), folder / "dots-2.png");
    EXPECT_EQ(read_text(folder / "dots.png"), "someone's work");
}

TEST_F(ImageConversion, AnOversizedImageIsRefusedByItsHeader) {
    const std::string huge = read_text(seeds / "converted_image/dots.tga").replace(12, 4, "\xff\x7f\xff\x7f");
    EXPECT_THAT([&] { convert_to_png(write("huge.tga", huge)); },
                ::testing::ThrowsMessage<InputError>(AllOf(HasSubstr("huge.tga"), HasSubstr("limit is 8192"))));
}

} // namespace
} // namespace hibana::testing
