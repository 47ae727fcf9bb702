// A loaded effect: its program, and what its emitters are drawn with.
#pragma once

#include "core/assets/mesh.hpp"
#include "core/assets/texture.hpp"
#include "core/sim/program.hpp"

#include <deque>
#include <memory>

namespace hibana {

class Batcher;

struct Asset {
    Asset(EffectDesc desc, const TableFacts& facts, SimdTarget target, const Host& host)
        : program(std::move(desc), facts, target, host) {}

    Program program;
    std::deque<hibana_texture> textures;
    std::deque<hibana_mesh> meshes;                       // those that are drawn
    std::vector<std::shared_ptr<const Batcher>> batchers; // in drawing order: each emitter's trails, then its particles
    bool turns_with_instance = false;                     // some batcher needs to know whether an instance is turned
};

} // namespace hibana
