#include "app/import/common/image_data.hpp"

#include "app/common/error.hpp"
#include "app/import/common/inflate.hpp"
#include "core/base/base64.hpp"

#include <fmt/core.h>
#include <tiffio.h>

#include <algorithm>
#include <memory>

namespace hibana {
namespace {

// What libtiff reads from, in place of a file.
struct TiffSource {
    std::string_view bytes;
    uint64_t position = 0;

    static tmsize_t read(thandle_t handle, void* into, tmsize_t size) {
        TiffSource& source = *static_cast<TiffSource*>(handle);
        if (source.position >= source.bytes.size()) return 0;
        const size_t count = source.bytes.copy(static_cast<char*>(into), static_cast<size_t>(size), source.position);
        source.position += count;
        return static_cast<tmsize_t>(count);
    }

    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        TiffSource& source = *static_cast<TiffSource*>(handle);
        return source.position = offset + (from == SEEK_SET ? 0 : from == SEEK_CUR ? source.position : size(handle));
    }

    static toff_t size(thandle_t handle) { return static_cast<TiffSource*>(handle)->bytes.size(); }
};

std::unique_ptr<TIFF, void (*)(TIFF*)> open_tiff(TiffSource& source) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    const TIFFErrorHandlerExtR keep_quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_quiet, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_quiet, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), 4 * max_imported_image_bytes);
    const TIFFReadWriteProc no_write = [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; };
    const TIFFCloseProc no_close = [](thandle_t) { return 0; };
    return {TIFFClientOpenExt("texture", "rm", &source, TiffSource::read, no_write, TiffSource::seek, no_close,
                              TiffSource::size, nullptr, nullptr, options.get()),
            TIFFClose};
}

// libtiff multiplies straight colours by alpha, which loses faint ones, unless it believes that was done
// already. Returns whether it really was.
bool claim_premultiplied(TIFF* tiff) {
    uint16_t count = 0;
    const uint16_t* kinds = nullptr;
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count == 0) return false;
    const bool premultiplied = kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    std::vector<uint16_t> claimed(kinds, kinds + count);
    claimed[0] = EXTRASAMPLE_ASSOCALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, claimed.data());
    return premultiplied;
}

} // namespace

std::string unpack_embedded_image(std::string_view base64) {
    std::optional<std::string> bytes = decode_base64(base64);
    if (!bytes) throw InputError("its base64 is damaged");
    if (bytes->starts_with("\x1f\x8b") || bytes->starts_with('\x78'))
        return inflate_within(*bytes, max_imported_image_bytes);
    return std::move(*bytes);
}

bool is_tiff(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("MM\0*"sv) || bytes.starts_with("II*\0"sv);
}

Image decode_tiff(std::string_view bytes) {
    const InputError damaged("the TIFF image is damaged, or of a kind that cannot be read");
    TiffSource source{bytes};
    const auto tiff = open_tiff(source);
    uint32_t width = 0, height = 0;
    if (!tiff || !TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width) ||
        !TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height) || width == 0 || height == 0)
        throw InputError(damaged);
    if (std::max(width, height) > max_imported_image_side)
        throw InputError(fmt::format("the image is {}x{} pixels, and the limit is {} a side", width, height,
                                     max_imported_image_side));

    const bool premultiplied = claim_premultiplied(tiff.get());
    std::vector<uint32_t> pixels(size_t{width} * height);
    if (!TIFFReadRGBAImageOriented(tiff.get(), width, height, pixels.data(), ORIENTATION_TOPLEFT, 1))
        throw InputError(damaged);

    Image image(width, height);
    uint8_t* out = image.rgba.data();
    for (const uint32_t pixel : pixels) {
        const uint32_t alpha = TIFFGetA(pixel);
        for (const uint32_t channel : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel)})
            *out++ = uint8_t(premultiplied && alpha ? std::min(255u, (channel * 255 + alpha / 2) / alpha) : channel);
        *out++ = uint8_t(alpha);
    }
    return image;
}

} // namespace hibana
