// Spreads the light of an effect's brightest parts.
#pragma once

#include "app/preview/gl_objects.hpp"
#include "core/desc/effect_desc.hpp"

#include <deque>

namespace hibana {

class Bloom {
public:
    Bloom();

    // `light` is the effect alone, unclamped. The glow is added to `picture`'s colour and not to its alpha.
    void add(const RenderTarget& light, const BloomDesc& settings, RenderTarget& picture);

private:
    GlProgram shrink_;
    GlProgram spread_;
    std::deque<RenderTarget> levels_; // each half the size of the last
};

} // namespace hibana
