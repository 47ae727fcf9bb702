#include "core/draw/draw_list.hpp"

#include "core/draw/batch.hpp"
#include "core/draw/depth_sort.hpp"

#include <algorithm>
#include <utility>

namespace hibana {
namespace {

constexpr uint64_t most_in_a_batch = 1u << 30;
constexpr uint64_t least_entries_for_threads = 8192;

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
    }
    effect_count_ = last_effect_ = 0;
    emitters_.clear();
    pieces_.clear();
    plans_.clear();
    batches_.clear();
}

BatchList::EffectInstances& BatchList::group_of(const std::shared_ptr<const Asset>& asset) {
    if (effect_count_ == 0 || effects_[last_effect_].asset != asset) {
        for (last_effect_ = 0; last_effect_ < effect_count_ && effects_[last_effect_].asset != asset;) ++last_effect_;
        if (last_effect_ == effects_.size()) effects_.emplace_back();
        if (last_effect_ == effect_count_) effects_[effect_count_++].asset = asset;
    }
    return effects_[last_effect_];
}

void BatchList::add(const std::shared_ptr<const Asset>& asset, const Simulation& simulation) {
    std::vector<Playing>& instances = group_of(asset).instances;
    prefetch(simulation.emitters().data());
    instances.push_back({&simulation, simulation.state().settings.hue_shift, static_cast<uint32_t>(instances.size())});
}

// Emitters that are large enough for threads are left alone.
HIBANA_INLINE bool BatchList::joins_last_piece(const Batcher& batcher, const PlayingEmitter& added) const {
    const PlayingEmitter& last = emitters_.back();
    return batcher.takes_several && pieces_.back().batcher == &batcher &&
           std::max(last.emitter->state.size, added.emitter->state.size) <= slots_per_task &&
           look_alike(batcher.program, last.simulation->state(), added.simulation->state());
}

void BatchList::add_piece(const Batcher& batcher, const Simulation& simulation, bool starts_batch) {
    const SharedState& state = simulation.state();
    const PlayingEmitter added{&simulation, &simulation.emitters()[batcher.emitter]};
    const bool joins = !starts_batch && joins_last_piece(batcher, added);
    if (starts_batch) plans_.emplace_back().first_piece = pieces_.size();
    if (!joins) pieces_.push_back({&batcher, emitters_.size()});
    emitters_.push_back(added);
    pieces_.back().end_emitter = emitters_.size();

    Plan& plan = plans_.back();
    plan.entries += uint64_t{batcher.particles_in(*added.emitter)} * batcher.entries_per_particle;
    plan.needs.turned |= batcher.follows_instance && !is_unturned(state.transform.axes);
    if (joins) return;
    const Piece& first = pieces_[plan.first_piece];
    HIBANA_ASSERT(batcher.kind == first.batcher->kind);
    plan.end_piece = pieces_.size();
    const Color& tint = state.settings.tint;
    plan.needs.brightness |= batcher.program.uses_brightness || tint.r > 1 || tint.g > 1 || tint.b > 1;
    plan.hues_can_differ |=
        batcher.has_hue &&
        (first.batcher != &batcher || (batcher.program.driven & EmitterConstants::mount_part) ||
         emitters_[first.first_emitter].simulation->state().settings.hue_shift != state.settings.hue_shift);
    plan.splits_itself |= added.emitter->state.size > slots_per_task;
}

void BatchList::add_effects() {
    for (EffectInstances& effect : std::span(effects_).first(effect_count_)) {
        // Instances of one hue then share their batches.
        const auto by_hue = [](const Playing& a, const Playing& b) {
            return a.hue_shift != b.hue_shift ? a.hue_shift < b.hue_shift : a.position < b.position;
        };
        if (!std::is_sorted(effect.instances.begin(), effect.instances.end(), by_hue))
            std::sort(effect.instances.begin(), effect.instances.end(), by_hue);

        for (const std::shared_ptr<const Batcher>& batcher : effect.asset->batchers) {
            bool first = true;
            for (const Playing& playing : effect.instances)
                if (batcher->particles_in(playing.simulation->emitters()[batcher->emitter]) > 0)
                    add_piece(*batcher, *playing.simulation, std::exchange(first, false));
        }
    }
}

ArrayArena BatchList::lay_out(bool may_sort) {
    ArrayArena arena(arrays_.as<float>(), arrays_.size() / sizeof(float));
    size_t scratch = 0;
    for (Plan& plan : plans_) {
        const Batcher& batcher = *pieces_[plan.first_piece].batcher;
        arena.set_entries(static_cast<uint32_t>(plan.entries));
        batcher.lay_out(plan.open, arena, plan.needs);
        if (!may_sort || !batcher.sorts) continue;
        plan.spare = arena.take();
        plan.scratch_at = std::exchange(scratch, scratch + sort_scratch_words(arena.length()));
    }
    reserve(sort_scratch_, host_, scratch);
    return arena;
}

// Calls visit(batch, first entry) for each run of filled pieces with one hue.
template <class Visit>
void BatchList::for_each_batch(const Plan& plan, const Visit& visit) const {
    uint32_t first = 0;
    for (size_t i = plan.first_piece; i < plan.end_piece; ++i) {
        const Piece& piece = pieces_[i];
        if (piece.end == first || (i + 1 < plan.end_piece && pieces_[i + 1].hue_shift == piece.hue_shift)) continue;
        hibana_batch batch = part_of(plan.open.batch, first, piece.end - first);
        batch.hue_shift = piece.hue_shift;
        if (piece.hue_shift != 0) batch.features |= HIBANA_FEATURE_HUE_SHIFT;
        visit(batch, std::exchange(first, piece.end));
    }
}

void BatchList::fill(Plan& plan, const std::optional<glm::vec3>& towards_camera) {
    uint32_t& count = plan.open.batch.count;
    for (size_t i = plan.first_piece; i < plan.end_piece; ++i) {
        Piece& piece = pieces_[i];
        const size_t next = piece.first_emitter + 1;
        if (next + 1 < emitters_.size()) emitters_[next + 1].prefetch_state();
        if (next < emitters_.size()) emitters_[next].prefetch_particles();
        const PlayingEmitter& first = emitters_[piece.first_emitter];
        const Looks looks(*first.simulation, *first.emitter,
                          std::span(emitters_).subspan(next, piece.end_emitter - next));
        piece.end = count += piece.batcher->append(looks, {0, looks.slots()}, plan.open, count);
        if (piece.batcher->has_hue) piece.hue_shift = looks.hue_shift();
    }
    HIBANA_ASSERT(count <= plan.entries);

    hibana_batch* next = &batches_[plan.first_batch];
    for_each_batch(plan, [&](hibana_batch& batch, uint32_t first) {
        if (plan.spare)
            sort_by_depth(batch, *towards_camera, plan.spare + first, sort_scratch_.as<uint32_t>() + plan.scratch_at,
                          pieces_[plan.first_piece].batcher->target);
        *next++ = batch;
    });
}

bool BatchList::build(const std::optional<glm::vec3>& towards_camera, const Host* threads) {
    add_effects();
    uint64_t entries = 0;
    size_t most_batches = 0;
    for (Plan& plan : plans_) {
        if (plan.entries > most_in_a_batch) return false;
        entries += plan.entries;
        plan.first_batch =
            std::exchange(most_batches, most_batches + (plan.hues_can_differ ? plan.end_piece - plan.first_piece : 1));
    }
    if (const ArrayArena arena = lay_out(towards_camera.has_value()); !arena.fits()) {
        reserve(arrays_, host_, arena.used());
        for (Plan& plan : plans_) plan.open = {};
        lay_out(towards_camera.has_value());
    }

    batches_.resize(most_batches);
    const Host alone;
    const Host& host = entries < least_entries_for_threads ? alone
                       : threads && threads->has_threads() ? *threads
                                                           : host_;
    host.for_each(static_cast<uint32_t>(plans_.size()), [&](uint32_t index) {
        if (!plans_[index].splits_itself) fill(plans_[index], towards_camera);
    });
    for (Plan& plan : plans_)
        if (plan.splits_itself) fill(plan, towards_camera);
    std::erase_if(batches_, [](const hibana_batch& batch) { return batch.count == 0; });
    return true;
}

} // namespace hibana
