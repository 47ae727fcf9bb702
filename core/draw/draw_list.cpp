#include "core/draw/draw_list.hpp"

#include "core/draw/batch.hpp"
#include "core/draw/depth_sort.hpp"

#include <algorithm>
#include <utility>

namespace hibana {
namespace {

constexpr uint64_t most_in_a_batch = 1u << 30;

// A quarter more, so that a growing effect allocates rarely.
void reserve(Block& block, const Host& host, size_t words) {
    if (words * sizeof(float) <= block.size()) return;
    block = {};
    block = Block(host, (words + words / 4) * sizeof(float));
}

} // namespace

void BatchList::clear() {
    for (EffectInstances& effect : std::span(effects_).first(effect_count_)) {
        effect.asset.reset();
        effect.instances.clear();
        effect.brightened = effect.turned = false;
    }
    effect_count_ = last_effect_ = 0;
    batches_.clear();
}

void BatchList::add(const std::shared_ptr<const Asset>& asset, const Simulation& simulation) {
    if (effect_count_ == 0 || effects_[last_effect_].asset != asset) {
        for (last_effect_ = 0; last_effect_ < effect_count_ && effects_[last_effect_].asset != asset;) ++last_effect_;
        if (last_effect_ == effects_.size()) effects_.emplace_back();
        if (last_effect_ == effect_count_) effects_[effect_count_++].asset = asset;
    }
    EffectInstances& effect = effects_[last_effect_];
    const InstanceSettings& settings = simulation.state().settings;
    effect.instances.push_back({&simulation, settings.hue_shift, static_cast<uint32_t>(effect.instances.size())});
    effect.brightened |= settings.tint.r > 1 || settings.tint.g > 1 || settings.tint.b > 1;
    effect.turned = effect.turned || (asset->turns_with_instance && !is_unturned(simulation.state().transform.axes));
}

bool BatchList::plan() {
    plans_.clear();
    for (EffectInstances& effect : std::span(effects_).first(effect_count_)) {
        // Instances of one hue then share their batches.
        const auto by_hue = [](const Playing& a, const Playing& b) {
            return a.hue_shift != b.hue_shift ? a.hue_shift < b.hue_shift : a.position < b.position;
        };
        if (!std::is_sorted(effect.instances.begin(), effect.instances.end(), by_hue))
            std::sort(effect.instances.begin(), effect.instances.end(), by_hue);

        for (const std::shared_ptr<const Batcher>& batcher : effect.asset->batchers) {
            uint64_t particles = 0;
            for (const Playing& playing : effect.instances)
                particles += batcher->particles_in(playing.simulation->emitters()[batcher->emitter]);
            const uint64_t entries = particles * batcher->entries_per_particle;
            if (entries > most_in_a_batch) return false;
            if (entries > 0) plans_.push_back({&effect, batcher.get(), static_cast<uint32_t>(entries)});
        }
    }
    return true;
}

ArrayArena BatchList::lay_out(bool may_sort) {
    ArrayArena arena(arrays_.as<float>(), arrays_.size() / sizeof(float));
    for (Plan& plan : plans_) {
        arena.set_entries(plan.entries);
        plan.batcher->lay_out(plan.open, arena,
                              {plan.batcher->program.uses_brightness || plan.effect->brightened, plan.effect->turned});
        if (!may_sort || !plan.batcher->sorts) continue;
        plan.spare = arena.take();
        reserve(sort_scratch_, host_, sort_scratch_words(arena.length()));
    }
    return arena;
}

bool BatchList::build(const std::optional<glm::vec3>& towards_camera) {
    if (!plan()) return false;
    if (const ArrayArena arena = lay_out(towards_camera.has_value()); !arena.fits()) {
        reserve(arrays_, host_, arena.used());
        for (Plan& plan : plans_) plan.open = {};
        lay_out(towards_camera.has_value());
    }
    for (Plan& plan : plans_) fill(plan, towards_camera);
    return true;
}

void BatchList::fill(Plan& plan, const std::optional<glm::vec3>& towards_camera) {
    const Batcher& batcher = *plan.batcher;
    uint32_t& count = plan.open.batch.count;
    uint32_t first = 0;
    float hue_shift = 0;
    const auto close_batch = [&] {
        if (count == first) return;
        hibana_batch& batch = batches_.emplace_back(part_of(plan.open.batch, first, count - first));
        batch.hue_shift = hue_shift;
        if (hue_shift != 0) batch.features |= HIBANA_FEATURE_HUE_SHIFT;
        if (plan.spare)
            sort_by_depth(batch, *towards_camera, plan.spare + first, sort_scratch_.as<uint32_t>(), batcher.target);
        first = count;
    };
    for (const Playing& playing : plan.effect->instances) {
        const Emitter& emitter = playing.simulation->emitters()[batcher.emitter];
        if (batcher.particles_in(emitter) == 0) continue;
        const Looks looks(*playing.simulation, emitter);
        if (batcher.has_hue && looks.hue_shift() != hue_shift) {
            close_batch();
            hue_shift = looks.hue_shift();
        }
        count += batcher.append(looks, {0, looks.slots()}, plan.open, count);
    }
    HIBANA_ASSERT(count <= plan.entries);
    close_batch();
}

} // namespace hibana
