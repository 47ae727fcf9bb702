#include "core/draw/draw_list.hpp"

#include "core/draw/depth_sort.hpp"
#include "core/draw/ribbons.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hibana {
namespace {

constexpr uint64_t most_in_a_batch = 1u << 30;

hibana_geometry geometry_of(const EmitterDesc& desc, bool trail) {
    if (trail || desc.draw == DrawAs::ribbon) return HIBANA_GEOMETRY_RIBBONS;
    if (desc.draw == DrawAs::stretched) return HIBANA_GEOMETRY_STRETCHED;
    return desc.draw == DrawAs::ground ? HIBANA_GEOMETRY_GROUND : HIBANA_GEOMETRY_SPRITES;
}

// Calls take() for each array that the batch needs.
template <class Take>
SpriteArrays arrays_for(const EmitterProgram& emitter, bool trail, bool bright, const Take& take) {
    const EmitterDesc& desc = *emitter.desc;
    const hibana_geometry geometry = geometry_of(desc, trail);
    SpriteArrays arrays{{take(), take(), take(), take(), reinterpret_cast<uint32_t*>(take())}};
    if (bright) arrays.extra.brightness = take();
    if (geometry == HIBANA_GEOMETRY_RIBBONS) {
        arrays.along = take();
        return arrays;
    }
    if (geometry == HIBANA_GEOMETRY_STRETCHED) {
        for (float*& axis : arrays.extra.velocity) axis = take();
        arrays.extra.velocity_factor = desc.stretch;
    } else if (emitter.uses_rotation || (emitter.has_parent() && emitter.flat)) {
        arrays.extra.rotation = take();
    }
    if (desc.flipbook.columns * desc.flipbook.rows > 1) arrays.extra.frame = take();
    if (!desc.erosion.field.empty()) arrays.extra.erosion = take();
    return arrays;
}

hibana_batch describe_batch(const Asset& asset, uint32_t index, bool trail, const SpriteArrays& arrays,
                            uint32_t count) {
    const EmitterProgram& emitter = asset.program.emitters[index];
    const EmitterDesc& desc = *emitter.desc;
    const Asset::Material& material = asset.materials[index];
    const ExtraLooks& extra = arrays.extra;
    return {.count = count,
            .geometry = geometry_of(desc, trail),
            .x = arrays.basic.x,
            .y = arrays.basic.y,
            .z = arrays.basic.z,
            .size = arrays.basic.size,
            .color = reinterpret_cast<const uint8_t*>(arrays.basic.color),
            .rotation = extra.rotation,
            .brightness = extra.brightness,
            .frame = extra.frame,
            .erosion = extra.erosion,
            .stretch_x = extra.velocity[0],
            .stretch_y = extra.velocity[1],
            .stretch_z = extra.velocity[2],
            .along = arrays.along,
            .texture = trail ? material.trail : material.sprite,
            .erosion_texture = extra.erosion ? material.erosion : nullptr,
            .erosion_softness = desc.erosion.softness,
            .soft_distance = desc.soft_distance,
            .blend = static_cast<uint32_t>(desc.blend),
            .size_in_pixels = desc.size_unit == SizeUnit::pixels,
            .depth_test = desc.depth_test,
            .depth_write = desc.depth_write,
            .columns = extra.frame ? static_cast<uint32_t>(desc.flipbook.columns) : 1,
            .rows = extra.frame ? static_cast<uint32_t>(desc.flipbook.rows) : 1,
            .frames = extra.frame ? emitter.frames : 1,
            .emitter = index};
}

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
        effect.simulations.clear();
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
    effects_[last_effect_].simulations.push_back(&simulation);
}

bool BatchList::plan(bool may_sort) {
    plans_.clear();
    for (const EffectInstances& effect : std::span(effects_).first(effect_count_)) {
        const std::vector<EmitterProgram>& emitters = effect.asset->program.emitters;
        for (uint32_t index = 0; index < emitters.size(); ++index) {
            uint64_t particles = 0;
            bool bright = false;
            for (const Simulation* simulation : effect.simulations)
                if (const Simulation::Emitter& emitter = simulation->emitters()[index]; emitter.visible) {
                    particles += emitter.state.alive;
                    bright |= has_brightness(*simulation, emitters[index]);
                }
            if (particles == 0) continue;

            const EmitterDesc& desc = *emitters[index].desc;
            const uint32_t trail_slots = emitters[index].layout.trail_slots;
            const uint64_t points = particles * (trail_slots + 1);
            if (points > most_in_a_batch) return false;
            if (trail_slots > 0)
                plans_.push_back({&effect, index, true, bright, false, stride_for(static_cast<uint32_t>(points))});
            if (desc.draw != DrawAs::none)
                plans_.push_back({&effect, index, false, bright, may_sort && desc.sort && desc.draw != DrawAs::ribbon,
                                  stride_for(static_cast<uint32_t>(particles))});
        }
    }
    return true;
}

bool BatchList::build(const std::optional<glm::vec3>& towards_camera) {
    if (!plan(towards_camera.has_value())) return false;
    size_t words = 0;
    for (const Plan& plan : plans_) {
        arrays_for(plan.effect->asset->program.emitters[plan.emitter], plan.trail, plan.bright, [&]() -> float* {
            words += plan.room;
            return nullptr;
        });
        if (!plan.sorted) continue;
        words += plan.room;
        reserve(sort_scratch_, host_, sort_scratch_words(plan.room));
    }
    reserve(arrays_, host_, words);
    auto* memory = arrays_.as<float>();
    for (const Plan& plan : plans_) fill(plan, memory, towards_camera);
    return true;
}

void BatchList::fill(const Plan& plan, float*& memory, const std::optional<glm::vec3>& towards_camera) {
    const Asset& asset = *plan.effect->asset;
    const auto take = [&] { return std::exchange(memory, memory + plan.room); };
    SpriteArrays arrays = arrays_for(asset.program.emitters[plan.emitter], plan.trail, plan.bright, take);
    const ExtraLooks& extra = arrays.extra;
    const bool has_extras = extra.rotation || extra.brightness || extra.frame || extra.erosion || extra.velocity[0];

    uint32_t count = 0;
    for (const Simulation* simulation : plan.effect->simulations) {
        const Simulation::Emitter& emitter = simulation->emitters()[plan.emitter];
        if (!emitter.visible || emitter.state.alive == 0) continue;
        const Looks looks(*simulation, emitter);
        if (plan.trail) count += append_trails(looks, arrays, count);
        else if (arrays.along) count += append_ribbons(looks, arrays, count);
        else count += append_sprites(looks, {arrays.basic, has_extras ? &extra : nullptr, count, no_end});
    }
    if (count == 0) return;
    if (plan.sorted)
        sort_by_depth(arrays, count, *towards_camera, take(), sort_scratch_.as<uint32_t>(), asset.program.target);
    batches_.push_back(describe_batch(asset, plan.emitter, plan.trail, arrays, count));
}

uint32_t BatchList::append_sprites(const Looks& looks, const LookOutput& output) {
    const uint32_t tasks = task_count(looks.slots());
    if (tasks < 4 || !host_.has_threads()) return looks.write({0, looks.slots()}, output);

    // Counting first tells each task where its sprites go.
    task_starts_.assign(tasks + 1, output.at);
    host_.for_each(tasks,
                   [&](uint32_t task) { task_starts_[task + 1] = looks.count(task_slice(task, looks.slots())); });
    std::partial_sum(task_starts_.begin(), task_starts_.end(), task_starts_.begin());
    host_.for_each(tasks, [&](uint32_t task) {
        looks.write(task_slice(task, looks.slots()),
                    {output.basic, output.extra, task_starts_[task], task_starts_[task + 1]});
    });
    return task_starts_.back() - output.at;
}

} // namespace hibana
