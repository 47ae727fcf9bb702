// How a batch is shaded, apart from its geometry.
#pragma once

#include "core/desc/drawing_desc.hpp"

#include <hibana/hibana.h>

namespace hibana {

// Null for what is not used.
struct MaterialTextures {
    const hibana_texture* color = nullptr;
    const hibana_texture* erosion = nullptr;
    const hibana_texture* second = nullptr;
    const hibana_texture* gradient = nullptr;
};

struct Material {
    enum class Use : uint8_t { particles, trails };

    Material(const DrawingDesc& drawing, Use use, const MaterialTextures& loaded);

    // The batch points into this material.
    void shade(hibana_batch& batch) const;

    const DrawingDesc& desc;
    const UvDesc& uv;
    MaterialTextures textures;
    FlipbookDesc flipbook; // of one cell where the geometry plays none; `frames` is never 0
    hibana_material extras;
    uint32_t features; // hibana_feature flags; 0 when `extras` changes nothing
    bool has_hue;      // false when a hue shift would leave it as it is
};

} // namespace hibana
