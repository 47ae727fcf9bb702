// Which moments of an effect are baked, and what makes them a loop.
#pragma once

#include "app/export/bake/bake_settings.hpp"
#include "app/export/common/export.hpp"

namespace hibana {

struct BakePlan {
    EffectDesc desc; // as it is played: repeating, for a loop
    Effect effect;
    double start = 0; // after any warming up
    double duration = 0;
    uint32_t frames = 0;
    std::vector<std::string> warnings;

    double fps() const { return frames / duration; }
    double time_of(uint32_t frame) const { return start + duration * frame / frames; }
};

// Plays the effect only if its length has to be found. Throws BadSettings or InputError.
BakePlan plan_bake(const EffectDesc& desc, const BakeSettings& settings, const ExportJob& job);

// Plays a plan's effect along the preview's motion path.
class BakePlayer {
public:
    BakePlayer(const BakePlan& plan, const ExportJob& job);

    // Takes short steps, so that a long warm-up can be cancelled.
    void show(double time);

    const Instance& instance() const { return instance_; }

private:
    const BakePlan& plan_;
    Progress& progress_;
    Instance instance_;
    double time_ = 0;
};

} // namespace hibana
