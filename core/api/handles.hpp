// What the effect, instance and draw list handles hold.
#pragma once

#include "core/api/effect_builder.hpp"
#include "core/draw/draw_list.hpp"

namespace hibana {

// Shared by an effect's handle and its instances, so that they hear of a reload.
struct LatestAsset {
    std::shared_ptr<const Asset> asset;
};

// False when it is not initialised, or has only half an allocator.
bool read_host(const hibana_host* given, Host& host);

} // namespace hibana

struct hibana_effect {
    std::shared_ptr<hibana::LatestAsset> latest;

    const hibana::Asset& asset() const { return *latest->asset; }
};

struct hibana_instance {
    std::shared_ptr<const hibana::LatestAsset> latest;
    std::shared_ptr<const hibana::Asset> asset; // the one that the simulation plays
    hibana::Simulation simulation;
};

struct hibana_draw_list {
    hibana::BatchList list;
};
