// A context with an 8-bit framebuffer, as a game would have, and ways to compare pictures.
#pragma once

#include "app/preview/gl_objects.hpp"
#include "app/preview/headless_context.hpp"
#include "app/preview/scene_renderer.hpp"
#include "core/api/effect_builder.hpp"
#include "core/draw/camera.hpp"

#include <gmock/gmock.h>

#include <array>

namespace hibana::testing {

using Rgba = std::array<int, 4>;
inline constexpr Rgba black{0, 0, 0, 255};

Rgba pixel_at(const Image& image, int x, int y);

// In any channel of any pixel.
int largest_difference(const Image& a, const Image& b);

// How many pixels have a channel that differs by more than `tolerance`.
int differing_pixels(const Image& a, const Image& b, int tolerance);

// The pixels that are not black: how many, and the box round them.
struct Lit {
    int count = 0;
    int left = 1 << 30, top = 1 << 30, right = -1, bottom = -1;

    int width() const { return right - left + 1; }
    int height() const { return bottom - top + 1; }
};
Lit lit_part(const Image& image);

MATCHER_P2(is_near, expected, tolerance, "") {
    for (size_t i = 0; i < 4; ++i)
        if (std::abs(arg[i] - expected[i]) > tolerance) return false;
    return true;
}

struct Loaded {
    EffectDesc desc;
    Effect effect;
};

// These throw with the preset's problems. `members` are a preset's, without its format and version.
Loaded load_members(const std::string& members, const std::filesystem::path& folder = {});
Loaded load_shipped(const std::string& name, const std::vector<std::string>& overrides = {});
std::filesystem::path shipped(const std::string& name);

// Arrays for a batch made by hand.
struct Sprites {
    std::vector<float> x, y, z, size, rotation, brightness, frame, erosion, stretch_x, stretch_y, stretch_z, along;
    std::vector<uint8_t> color;
    hibana_batch settings{.blend = HIBANA_BLEND_ALPHA, .depth_test = 1};

    Sprites& add(const glm::vec3& at, float width, const Rgba& rgba = {255, 255, 255, 255});
    hibana_batch batch() const;
};

class GlTest : public ::testing::Test {
protected:
    static constexpr int side = 64;

    GlTest() { clear(); }
    ~GlTest() override { EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}); }

    void clear(const Rgba& rgba = {0, 0, 0, 255}, int width = side, int height = side);
    void look_in_perspective(const glm::vec3& from = {0, 0, 3});
    Image draw(const Sprites& sprites);
    const hibana_texture* texture(const std::string& source);
    const hibana_texture* texture(const Image& image);

    HeadlessContext context;
    GlRenderer renderer{HeadlessContext::loader()};
    RenderTarget target{GL_RGBA8, GL_DEPTH_COMPONENT24};
    hibana_gl_options options = default_gl_options();

    // At first one unit is one pixel, and the origin is in the middle.
    glm::mat4 view{1};
    glm::mat4 projection = projection_matrix({.projection = Projection::orthographic, .height = side}, 1);

private:
    std::vector<Effect> texture_owners_;
};

} // namespace hibana::testing
