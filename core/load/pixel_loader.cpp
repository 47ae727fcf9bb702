#include "core/load/pixel_loader.hpp"

#include "core/assets/texture.hpp"
#include "core/base/hash.hpp"
#include "core/platform/stb_image.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>

namespace hibana {

std::shared_ptr<const Pixels> PixelLoader::load(const std::string& reference, std::string path) {
    std::shared_ptr<const Pixels>& known = loaded_[reference];
    if (known) return known;
    Pixels pixels;
    if (std::optional<Refusal> refusal = read(reference, pixels)) {
        problems_.push_back({options_.replace_bad_textures ? ProblemCode::texture_replaced : refusal->code,
                             std::move(path), std::move(refusal->message)});
        return nullptr;
    }
    pixels.key = Hasher().number(pixels.width).bytes(pixels.rgba.data(), pixels.rgba.size()).value();
    return known = std::make_shared<const Pixels>(std::move(pixels));
}

std::optional<Refusal> PixelLoader::read(std::string_view reference, Pixels& pixels) {
    const auto allocate = [&](uint32_t width, uint32_t height) {
        pixels = {width, height, std::vector<uint8_t>(size_t{4} * width * height)};
    };
    if (reference.starts_with(field_prefix))
        return Refusal{ProblemCode::conflict, "this takes an image, not a field; name a PNG or JPEG file"};
    if (reference.starts_with(builtin_prefix)) {
        const BuiltinTexture& builtin = *find_builtin_texture(reference.substr(builtin_prefix.size()));
        allocate(builtin.width, builtin.height);
        builtin.paint(pixels.rgba.data(), best_simd_target());
        return std::nullopt;
    }

    const AssetFile file = files_.read(reference, options_);
    if (file.refusal) return file.refusal;
    const std::string name = json_string(file.name);
    if (file.external)
        return Refusal{ProblemCode::texture_missing,
                       "read_texture kept " + name + " to itself, but its pixels are needed; return its bytes"};
    if (!has_stb_image())
        return Refusal{ProblemCode::texture_damaged, "the pixels of " + name +
                                                         " are needed, but this runtime was built without stb_image.h; "
                                                         "install that header and build it again"};
    const ImageSize size = image_size(file.bytes);
    if (size.width == 0)
        return Refusal{ProblemCode::texture_damaged, name + " is not a PNG or JPEG image; save it as one"};
    if (std::max(size.width, size.height) > options_.limits.texture_side)
        return Refusal{ProblemCode::limit, "the image is " + std::to_string(size.width) + "x" +
                                               std::to_string(size.height) + ", and the limit is " +
                                               std::to_string(options_.limits.texture_side) +
                                               " pixels a side; scale it down"};
    if (uint64_t{size.width} * size.height > max_decoded_pixels - pixel_count_)
        return Refusal{ProblemCode::limit, "with this one the images of shapes and fields pass the limit of " +
                                               std::to_string(max_decoded_pixels) + " pixels; scale some down"};
    pixel_count_ += uint64_t{size.width} * size.height;
    allocate(size.width, size.height);
    const std::string fault = stb_decode(file.bytes, size.width, size.height, pixels.rgba);
    if (fault.empty()) return std::nullopt;
    return Refusal{ProblemCode::texture_damaged,
                   "the image " + name + " is damaged (" + fault + "); save it again as PNG or JPEG"};
}

} // namespace hibana
