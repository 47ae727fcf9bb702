// What a hibana_instance handle holds, whether a game or a scene made it.
#pragma once

#include "core/assets/asset.hpp"
#include "core/sim/simulation.hpp"

namespace hibana {

// Shared by an effect's handle and its instances, so that they hear of a reload.
struct LatestAsset {
    std::shared_ptr<const Asset> asset;
};

} // namespace hibana

struct hibana_instance {
    std::shared_ptr<const hibana::LatestAsset> latest;
    std::shared_ptr<const hibana::Asset> asset; // the one that the simulation plays
    hibana::Simulation simulation;
    bool in_scene = false;

    void change_asset(const std::shared_ptr<const hibana::Asset>& to) {
        if (asset == to) return;
        simulation = hibana::Simulation(to->program, simulation);
        asset = to;
    }
};
