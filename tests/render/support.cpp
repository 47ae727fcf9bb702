#include "tests/render/support.hpp"

#include "tests/support/temp_folder.hpp"

namespace hibana::testing {
namespace {

Loaded build(const Preset& preset, const std::filesystem::path& folder) {
    if (!preset.ok()) throw std::runtime_error(describe(preset.problems, "preset"));
    BuiltEffect built = build_effect(preset.desc, {.folder = folder});
    if (!built.effect) throw std::runtime_error(describe(built.problems, "preset"));
    return {preset.desc, std::move(built.effect)};
}

int pixel_difference(const uint8_t* a, const uint8_t* b) {
    int largest = 0;
    for (int channel = 0; channel < 4; ++channel) largest = std::max(largest, std::abs(a[channel] - b[channel]));
    return largest;
}

void require_same_size(const Image& a, const Image& b) {
    if (a.width != b.width || a.height != b.height || a.rgba.empty()) throw std::runtime_error("the sizes differ");
}

} // namespace

Rgba pixel_at(const Image& image, int x, int y) {
    const uint8_t* pixel = image.pixel(uint32_t(x), uint32_t(y));
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

int largest_difference(const Image& a, const Image& b) {
    require_same_size(a, b);
    int largest = 0;
    for (size_t i = 0; i < a.rgba.size(); i += 4) largest = std::max(largest, pixel_difference(&a.rgba[i], &b.rgba[i]));
    return largest;
}

int differing_pixels(const Image& a, const Image& b, int tolerance) {
    require_same_size(a, b);
    int count = 0;
    for (size_t i = 0; i < a.rgba.size(); i += 4) count += pixel_difference(&a.rgba[i], &b.rgba[i]) > tolerance;
    return count;
}

Lit lit_part(const Image& image) {
    Lit lit;
    const uint8_t* pixel = image.rgba.data();
    for (int y = 0; y < int(image.height); ++y)
        for (int x = 0; x < int(image.width); ++x, pixel += 4)
            if (pixel[0] || pixel[1] || pixel[2])
                lit = {lit.count + 1, std::min(lit.left, x), std::min(lit.top, y), std::max(lit.right, x), y};
    return lit;
}

Loaded load_members(const std::string& members, const std::filesystem::path& folder) {
    return build(read_preset(R"({"format": "hibana", "version": 1, )" + members + "}"), folder);
}

std::filesystem::path shipped(const std::string& name) {
    return std::filesystem::path(HIBANA_SOURCE_DIR) / "presets" / (name + ".json");
}

Loaded load_shipped(const std::string& name, const std::vector<std::string>& overrides) {
    return build(read_preset_file(shipped(name), {.overrides = overrides}), {});
}

Sprites& Sprites::add(const glm::vec3& at, float width, const Rgba& rgba) {
    x.push_back(at.x);
    y.push_back(at.y);
    z.push_back(at.z);
    size.push_back(width);
    for (const int channel : rgba) color.push_back(uint8_t(channel));
    return *this;
}

hibana_batch Sprites::batch() const {
    const auto array = [](const std::vector<float>& values) { return values.empty() ? nullptr : values.data(); };
    hibana_batch made = settings;
    made.count = uint32_t(x.size());
    made.x = array(x);
    made.y = array(y);
    made.z = array(z);
    made.size = array(size);
    made.color = color.data();
    made.rotation = array(rotation);
    made.brightness = array(brightness);
    made.frame = array(frame);
    made.erosion = array(erosion);
    made.stretch_x = array(stretch_x);
    made.stretch_y = array(stretch_y);
    made.stretch_z = array(stretch_z);
    made.along = array(along);
    return made;
}

void GlTest::clear(const Rgba& rgba, int width, int height) {
    target.bind(width, height);
    glClearColor(float(rgba[0]) / 255, float(rgba[1]) / 255, float(rgba[2]) / 255, float(rgba[3]) / 255);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void GlTest::look_in_perspective(const glm::vec3& from) {
    const CameraDesc camera{.position = from, .target = {0, 0, 0}};
    view = view_matrix(camera);
    projection = projection_matrix(camera, float(target.width()) / float(target.height()));
}

Image GlTest::draw(const Sprites& sprites) {
    EXPECT_EQ(renderer.draw(sprites.batch(), view, projection, &options), HIBANA_OK) << renderer.error();
    return target.read();
}

const hibana_texture* GlTest::texture(const std::string& source) {
    texture_owners_.push_back(load_members(R"("emitters": [{"name": "a", "texture": ")" + source + "\"}]").effect);
    return hibana_effect_texture(texture_owners_.back().get(), 0);
}

const hibana_texture* GlTest::texture(const Image& image) {
    const TempFolder folder;
    return texture(folder.write("image.png", encode_png(image)).string());
}

} // namespace hibana::testing
