#include "app/import/common/single_emitter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr double old_screen_size = 1280; // pixels

void replace_emission(EmitterDesc& emitter, const ImportOptions& options) {
    if (!options.rate && !options.burst) return;
    emitter.rate = options.rate.value_or(0);
    emitter.bursts.clear();
    if (options.burst) emitter.bursts.push_back({.count = *options.burst});
    // The file's pool was sized for another emission, and would drop what was asked for.
    constexpr double most_particles = 1e6;
    const double needed = double(emitter.rate) * emitter.lifetime.max + options.burst.value_or(0);
    emitter.capacity = std::max(emitter.capacity, int(std::min(std::ceil(needed), most_particles)));
}

} // namespace

int convert_capacity(SourceSettings& settings) {
    constexpr int usual = 100;
    constexpr int most = 1'000'000;
    if (!settings.has("maxParticles")) settings.warn(fmt::format("maxParticles is missing; {} is assumed", usual));
    const double count = std::trunc(settings.number("maxParticles", usual));
    const int capacity = int(std::clamp<double>(count, 1, most));
    if (capacity != count) settings.warn(fmt::format("maxParticles is {:g}; {} is used", count, capacity));
    return capacity;
}

Conversion single_emitter_effect(EmitterDesc emitter, EffectMode mode, SourceSettings& settings,
                                 const ImportOptions& options) {
    emitter.name = "particles";
    replace_emission(emitter, options);
    const bool endless = emitter.rate > 0 && emitter.duration == 0;
    const double life = std::max(emitter.lifetime.max, 0.05f);
    Conversion result{
        .framing = FramingHints{endless ? life : emitter.duration + life, endless, old_screen_size * options.scale}};
    result.desc.name = settings.text("configName");
    result.desc.mode = mode;
    result.desc.emitters.push_back(std::move(emitter));
    settings.warn_of_unread();
    return result;
}

} // namespace hibana
