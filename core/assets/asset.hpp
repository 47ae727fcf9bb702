// A loaded effect: its program, and what its emitters are drawn with.
#pragma once

#include "core/assets/mesh.hpp"
#include "core/assets/texture.hpp"
#include "core/sim/program.hpp"

#include <deque>

namespace hibana {

struct Asset {
    // Null for what the emitter does not use.
    struct Material {
        const hibana_texture* sprite = nullptr;
        const hibana_texture* erosion = nullptr;
        const hibana_texture* trail = nullptr;
    };

    Asset(EffectDesc desc, const TableFacts& facts, SimdTarget target, const Host& host)
        : program(std::move(desc), facts, target, host) {}

    Program program;
    std::deque<hibana_texture> textures;
    std::deque<hibana_mesh> meshes;  // those that are drawn
    std::vector<Material> materials; // one for each emitter
};

} // namespace hibana
