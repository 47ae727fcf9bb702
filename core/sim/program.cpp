#include "core/sim/program.hpp"

#include "core/noise/noise_rules.hpp"
#include "core/sim/compile.hpp"

#include <algorithm>

namespace hibana {
namespace {

void order_after_causes(Program& program, uint32_t index, std::vector<bool>& ordered) {
    if (ordered[index]) return;
    ordered[index] = true;
    const EmitterProgram& emitter = program.emitters[index];
    for (const EmitterProgram::SubEmitter& sub : emitter.sub_emitters)
        order_after_causes(program, sub.emitter, ordered);
    for (const uint32_t child : emitter.children) order_after_causes(program, child, ordered);
    program.step_order.push_back(index);
}

} // namespace

Program::Program(EffectDesc description, const TableFacts& facts, SimdTarget simd, const Host& services)
    : desc(std::move(description)), target(simd), host(services), facts_(facts) {
    if (desc.repeat > 0)
        repeat =
            std::max<Flicks>((preset_time(desc.repeat) + flicks_per_tick / 2) / flicks_per_tick, 1) * flicks_per_tick;

    fields.reserve(desc.fields.size());
    for (const FieldDesc& field : desc.fields)
        fields.emplace_back(repeat > 0 ? repeating(field, in_seconds(repeat)) : field, desc.fields, target);
    for (const WaveDesc& wave : desc.waves) waves.emplace_back(repeat > 0 ? repeating(wave, in_seconds(repeat)) : wave);

    compile_emitters(*this, facts);
    for (const EmitterProgram& emitter : emitters) {
        has_controls |= !emitter.controls.empty();
        if (emitter.capacity == 0) continue;
        lead = std::max(lead, emitter.schedule.prewarm());
        longest_life = std::max(longest_life, emitter.longest_life);
        endless |= !emitter.has_parent() && emitter.schedule.has_future(preset_time(1e7f), 0);
        has_pixel_sizes |= emitter.options.size_in_pixels;
    }

    std::vector<bool> ordered(emitters.size());
    for (auto index = static_cast<uint32_t>(emitters.size()); index-- > 0;) order_after_causes(*this, index, ordered);
    std::reverse(step_order.begin(), step_order.end());
    std::copy_if(step_order.begin(), step_order.end(), std::back_inserter(parents),
                 [&](uint32_t index) { return !emitters[index].children.empty(); });
}

uint64_t Program::pool_bytes() const {
    uint64_t bytes = 0;
    for (const EmitterProgram& emitter : emitters) bytes += emitter.pool_bytes();
    return bytes;
}

uint64_t Program::fingerprint() const {
    if (const uint64_t known = fingerprint_) return known;
    Hasher hasher;
    hasher.number(facts_.fingerprint(desc));
    for (const EmitterProgram& emitter : emitters)
        if (emitter.shape_source) hasher.number(emitter.shape_source->key);
    return fingerprint_ = hasher.value();
}

bool Program::stands_for(uint32_t named, uint32_t emitter) const {
    while (emitter != named && emitters[named].desc->is_group() && emitters[emitter].above >= 0)
        emitter = static_cast<uint32_t>(emitters[emitter].above);
    return emitter == named;
}

} // namespace hibana
