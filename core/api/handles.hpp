// What the effect and draw list handles hold.
#pragma once

#include "core/api/effect_builder.hpp"
#include "core/draw/draw_list.hpp"
#include "core/scene/instance.hpp"

namespace hibana {

// False when it is not initialised, or has only half an allocator.
bool read_host(const hibana_host* given, Host& host);

} // namespace hibana

struct hibana_effect {
    std::shared_ptr<hibana::LatestAsset> latest;

    const hibana::Asset& asset() const { return *latest->asset; }
};

struct hibana_draw_list {
    hibana::BatchList list;
};
