// An effect on its preview's stage: camera, background, ground and bloom.
#pragma once

#include "app/common/image.hpp"
#include "core/desc/effect_desc.hpp"

#include <hibana/hibana_gl.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>

namespace hibana {

// One pixel wide, hidden by the ground but not by lying on it, and drawn beneath the particles.
struct SceneLine {
    glm::vec3 from;
    glm::vec3 to;
    Color color;
};

struct SceneOptions {
    int width = 512;
    int height = 512;
    bool transparent = false; // premultiplied, with no background; the ground hides things but is not seen
    bool overdraw = false;    // a heat map of how many sprites cover each pixel: see overdraw_color
    bool force_quads = false;
    float pixel_scale = 1; // multiplies sizes that are in pixels
    std::span<const SceneLine> lines;
    std::optional<glm::mat4> view; // in place of the camera's
    std::optional<glm::mat4> projection;
    int slot = 0; // each slot keeps a picture of its own
};

// The heat map's colour for this many layers, for a legend. It is white from overdraw_limit on.
inline constexpr int overdraw_limit = 64;
Color overdraw_color(int layers);

// Needs a current context, with load_gl() done, for all its life. One renderer can serve many scenes.
class SceneRenderer {
public:
    explicit SceneRenderer(hibana_gl_loader loader); // throws std::runtime_error
    ~SceneRenderer();

    // Draws into texture(), through preview.camera; an empty instance leaves the bare stage. Keeps the
    // framebuffer binding and the viewport. Returns what went wrong, or nothing: a size that the driver
    // refuses, or a damaged texture (the rest is then still drawn).
    [[nodiscard]] std::string draw(const Instance& instance, const PreviewDesc& preview, const SceneOptions& options);

    // A slot's last picture: an RGBA8 GL_TEXTURE_2D, bottom row first. 0 and empty before its first.
    uint32_t texture(int slot = 0) const;
    Image read(int slot = 0) const;

    hibana_gl_stats stats() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace hibana
