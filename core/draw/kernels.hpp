// The vector loops that finish a batch's arrays after Looks::write. They may write up to a vector past their entries.
#pragma once

#include "core/draw/batcher.hpp"

namespace hibana {

// The random channels that drawing takes.
namespace draw_channel {
inline constexpr Channel flip{200};          // x, then y
inline constexpr Channel scroll{204};        // u and v of the offset, then of the speed
inline constexpr Channel second_scroll{208}; // likewise
inline constexpr Channel form_colors{212};   // the start and the end of each of three
inline constexpr Channel form{220};          // channels_per_tween for each of seven
} // namespace draw_channel

// Some entries of a batch.
struct Entries {
    const ExtraLooks& looks;
    Slice range;
};

// How a particle's axes in the world become those of its batch.
struct AxesRule {
    enum class Frame : uint8_t {
        as_they_are,
        ground,        // x, -z and y become X, Y and Z
        upright,       // in view space, turned by `rotation` alone
        rolled,        // in view space, turned as far as the world's up leans in the particle's xy plane
        round_y,       // as HIBANA_FACING_AXIS
        round_velocity // the same, with Y along the velocity
    };

    Frame frame = Frame::as_they_are;
    glm::vec2 flip{0};
    bool unit_length = false;
    float stretch = 0; // lengthens Y by the velocity times this, over the size

    bool changes_axes() const { return frame != Frame::as_they_are || flip != glm::vec2(0) || unit_length; }
};

struct DrawKernels {
    void (*turn_axes)(const Entries& entries, const AxesRule& rule, const float* size);
    void (*scroll)(const Entries& entries, const ScrollDesc& desc, Channel channel, const float* const (&offsets)[2]);
};

HIBANA_DISPATCH_NARROW(DrawKernels, draw_kernels)

// Fills those of the offsets that are not null.
inline void scroll_textures(const Batcher& batcher, const Entries& entries, const float* const (&first)[2],
                            const float* const (&second)[2]) {
    const auto scroll = draw_kernels_for(batcher.target).scroll;
    if (first[0]) scroll(entries, batcher.material.uv, draw_channel::scroll, first);
    if (second[0]) scroll(entries, batcher.desc.second_texture, draw_channel::second_scroll, second);
}

} // namespace hibana
