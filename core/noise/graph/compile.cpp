#include "core/noise/graph/compile.hpp"

#include "core/base/math.hpp"
#include "core/noise/noise_rules.hpp"
#include "core/platform/assert.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <deque>

namespace hibana {
namespace {

// How a field is being sampled. Its picture runs from 0 to 1 in (position + displacement) / span + shift. All the
// fields of a stack share one picture, which is why each looks as it does alone.
struct SampleFrame {
    int position = no_step;
    std::array<int, 3> displacement{no_step, no_step, no_step};
    glm::dvec3 span{1, 1, 1};
    glm::dvec3 shift{0, 0, 0};
    bool has_depth = false;
    double wrap_x = 0;       // in pictures: the period that closes the seam of a polar map
    double loop_seconds = 0; // what moves must repeat after this long
    int channel = 0;

    bool operator==(const SampleFrame&) const = default;
};

// In cells. A plane has no depth of its own, and takes its width so that turbulence is alike along every axis.
glm::dvec3 picture_size(const FieldDesc& field) {
    return {field.cells.x, field.cells.y, field.dimensions == 3 ? field.depth : field.cells.x};
}

// The noise that warps a field which names no other, where a NoisePlan's own warp cannot serve.
FieldDesc implied_warp_source(const FieldDesc& field) {
    FieldDesc source{.seed = ~field.seed, .dimensions = field.dimensions, .cells = field.cells * field.warp.frequency};
    source.depth = field.depth * field.warp.frequency;
    source.offset = {0.37, 0.71}; // keeps its zeros off the lattice of the field
    source.octaves = field.warp.octaves;
    source.speed = basis_of(field.type).uses("speed") ? field.speed * field.warp.frequency : 0;
    source.tile = field.tile;
    return source;
}

class GraphBuilder {
public:
    GraphBuilder(const FieldDesc& root, FieldList fields, const CompileOptions& options)
        : root_(root), fields_(fields), options_(options) {}

    CompiledField build() {
        const int result =
            add_field(root_, {.span = picture_size(root_), .has_depth = root_.dimensions == 3 || options_.in_space});
        drop_unused_steps(result);
        assign_registers();
        if (graph_.registers + 4 * graph_.position_registers > max_graph_registers) too_large_ = true;
        if (too_large_) return {{.steps = {GraphStep{}}, .registers = 1}, cost_, true};

        const NoiseBasis& basis = basis_of(root_.type);
        const bool lone = graph_.steps.size() == 1 && root_.stretch == glm::vec2(1);
        if (!options_.counts_only) assign_caches();
        return {std::move(graph_), cost_, false, lone && (basis.in_2d.add_gradients || basis.in_3d.add_gradients)};
    }

private:
    struct Known {
        const FieldDesc* field;
        SampleFrame frame;
        int step;
    };

    int add(const GraphStep& step) {
        if (graph_.steps.size() == max_graph_steps) too_large_ = true;
        else graph_.steps.push_back(step);
        return static_cast<int>(graph_.steps.size()) - 1;
    }

    int add_named(const std::string& name, const SampleFrame& frame) {
        const FieldDesc* field = find_field(fields_, name);
        const bool usable = field && std::find(open_.begin(), open_.end(), name) == open_.end();
        return usable ? add_field(*field, frame) : add({});
    }

    int add_field(const FieldDesc& field, const SampleFrame& outer) {
        if (too_large_) return 0;
        for (const Known& known : known_)
            if (known.field == &field && known.frame == outer) return known.step;
        // A chain of stacks with one layer each adds no step, so the visits have a limit of their own.
        if (known_.size() > 4 * max_graph_steps) too_large_ = true;

        open_.push_back(field.name);
        SampleFrame frame = transformed(field, outer);
        if (field.loop && is_composite(field) && !options_.at_home)
            frame.loop_seconds = outer.loop_seconds > 0 ? period_within(field, outer.loop_seconds) : field.period;
        frame.displacement = warped(field, frame);
        int step = field.type == NoiseType::layers ? add_layers(field, panned(field, frame)) : add_noise(field, frame);
        if (&field != &root_ || options_.shapes_root) step = add_shaping(field, step);
        open_.pop_back();
        known_.push_back({&field, outer, step});
        return step;
    }

    // The field as it moves inside a stack that loops.
    FieldDesc timed_as(const FieldDesc& field, const SampleFrame& frame) const {
        FieldDesc timed = frame.loop_seconds > 0 ? repeating(field, frame.loop_seconds) : field;
        if (options_.at_home) timed.loop = false;
        return timed;
    }

    SampleFrame transformed(const FieldDesc& field, SampleFrame frame) {
        if (field.rotation != 0 || field.mirror != FieldMirror::none || field.polar) add_transform(field, frame);
        for (int axis = 0; axis < 2; ++axis) {
            if (field.stretch[axis] == 1) continue;
            double repeats =
                1 / std::copysign(std::max<double>(std::abs(field.stretch[axis]), min_stretch), field.stretch[axis]);
            if (field.tile) repeats = std::copysign(nearest_count(std::abs(repeats)), repeats);
            frame.span[axis] /= repeats;
            frame.shift[axis] = (frame.shift[axis] - 0.5) * repeats + 0.5;
            if (axis == 0) frame.wrap_x *= std::abs(repeats);
        }
        return frame;
    }

    void add_transform(const FieldDesc& field, SampleFrame& frame) {
        PlaneTransform transform{.shift = glm::dvec2(frame.shift) - 0.5, .polar = field.polar};
        transform.mirrors[0] = field.mirror == FieldMirror::x || field.mirror == FieldMirror::both;
        transform.mirrors[1] = field.mirror == FieldMirror::y || field.mirror == FieldMirror::both;
        transform.wraps = field.tile && field.mirror != FieldMirror::none;
        rotation_rows(field, transform.rows);
        glm::dvec2 shift(field.polar ? 0 : 0.5);
        if (!field.polar && field.mirror == FieldMirror::none) {
            // Turned here in doubles, a far offset costs a shader no precision.
            shift +=
                glm::dvec2(glm::dot(transform.rows[0], transform.shift), glm::dot(transform.rows[1], transform.shift));
            transform.shift = {0, 0};
        }
        frame.position = add({.kind = StepKind::transform,
                              .inputs = {frame.displacement[0], frame.displacement[1], no_step},
                              .position = frame.position,
                              .scale = 1.0 / frame.span,
                              .index = static_cast<uint32_t>(graph_.transforms.size())});
        graph_.transforms.push_back(transform);
        cost_ += 4;
        frame.displacement[0] = frame.displacement[1] = no_step;
        frame.span = {1, 1, frame.span.z};
        frame.shift = {shift, frame.shift.z};
        frame.wrap_x = field.polar ? 1 : 0;
    }

    // The frame of the fields that this one uses.
    SampleFrame panned(const FieldDesc& field, SampleFrame frame) const {
        if (options_.at_home && &field == &root_) return frame;
        frame.shift += glm::dvec3(field.offset, field.dimensions == 3 ? field.slice : 0) / picture_size(field);
        frame.has_depth = frame.has_depth && (field.dimensions == 3 || options_.in_space);
        return frame;
    }

    std::array<int, 3> warped(const FieldDesc& field, const SampleFrame& frame) {
        const WarpDesc& warp = field.warp;
        std::array<int, 3> displacement = frame.displacement;
        if (warp.strength == 0 || (is_builtin_warp(warp) && field.type != NoiseType::layers)) return displacement;

        const FieldDesc* implied = warp.field.empty() ? &implied_.emplace_back(implied_warp_source(field)) : nullptr;
        const bool directed = warp.direction != glm::vec2(0);
        const glm::dvec3 direction = directed ? glm::dvec3(warp.direction, 0) : glm::dvec3(1);
        SampleFrame inner = panned(field, frame);
        for (int axis = 0; axis < (inner.has_depth ? 3 : 2); ++axis) {
            if (direction[axis] == 0) continue;
            // Without a direction, each axis has a copy of the source with other seeds.
            inner.channel = directed || axis == 0 ? frame.channel : (frame.channel * 4 + axis + 3) % 65521;
            const int source = implied ? add_field(*implied, inner) : add_named(warp.field, inner);
            const double amount = warp.strength * direction[axis] * (frame.span[axis] / picture_size(field)[axis]);
            displacement[axis] = add({.kind = StepKind::displace,
                                      .inputs = {source, frame.displacement[axis], no_step},
                                      .position = frame.position,
                                      .index = static_cast<uint32_t>(axis),
                                      .amount = static_cast<float>(std::clamp(amount, -1e20, 1e20))});
        }
        return displacement;
    }

    int add_noise(const FieldDesc& field, const SampleFrame& frame) {
        const glm::dvec3 size = picture_size(field);
        const NoiseBasis& basis = basis_of(field.type);
        cost_ += (octave_count(field) + (is_builtin_warp(field.warp) ? 3.0 * field.warp.octaves : 0)) * basis.cost;
        GraphStep step{.kind = StepKind::noise, .position = frame.position, .scale = size / frame.span};
        std::copy(frame.displacement.begin(), frame.displacement.end(), step.inputs);
        if (!frame.has_depth) step.scale.z = 0;
        step.index = static_cast<uint32_t>(graph_.noises.size());
        if (options_.counts_only) return add(step);

        NoisePlan plan = make_plan(timed_as(field, frame), {options_.in_space, frame.wrap_x * size.x, frame.channel});
        if (options_.at_home && (!basis.spans_picture || &field == &root_)) plan.origin = {0, 0, 0};
        plan.origin += frame.shift * glm::dvec3(size.x, size.y, plan.has_depth ? size.z : 0);
        if (!plan.has_depth || !frame.has_depth) step.inputs[2] = no_step;
        graph_.noises.push_back(std::move(plan));
        return add(step);
    }

    int add_layers(const FieldDesc& field, const SampleFrame& frame) {
        int value = no_step;
        for (const LayerDesc& layer : field.layers) {
            if (!layer.enabled || layer.amount == 0 || too_large_) continue;
            const int source = add_named(layer.field, frame);
            const int mask = layer.mask.empty() ? no_step : add_named(layer.mask, frame);
            const bool copies =
                layer.blend == LayerBlend::replace || (layer.blend == LayerBlend::add && value == no_step);
            if (copies && layer.amount == 1 && mask == no_step) {
                value = source;
                continue;
            }
            cost_ += 0.25;
            value = add({.kind = StepKind::blend,
                         .inputs = {value, source, mask},
                         .blend = layer.blend,
                         .amount = layer.amount,
                         .softness = std::max(layer.smoothness, 1e-6f)});
        }
        return value == no_step ? add({}) : value;
    }

    int add_shaping(const FieldDesc& field, int step) {
        if (field.full_range) {
            const RangeStretch range = options_.range_of ? options_.range_of(field) : RangeStretch{};
            step = add({.kind = StepKind::full_range,
                        .inputs = {step, no_step, no_step},
                        .amount = range.factor,
                        .middle = range.middle});
        }
        if (!field.remap.keys.empty()) {
            step = add({.kind = StepKind::remap,
                        .inputs = {step, no_step, no_step},
                        .index = static_cast<uint32_t>(graph_.curves.size())});
            if (!options_.counts_only) graph_.curves.emplace_back(field.remap);
        }
        if (field.terraces >= 2)
            step = add({.kind = StepKind::terrace,
                        .inputs = {step, no_step, no_step},
                        .amount = static_cast<float>(field.terraces),
                        .softness = std::max(field.terrace_softness, 1e-6f)});
        return step;
    }

    static std::array<int*, 4> references_of(GraphStep& step) {
        return {&step.inputs[0], &step.inputs[1], &step.inputs[2], &step.position};
    }

    // Such as the layers under one that replaces them. The result becomes the last step.
    void drop_unused_steps(int result) {
        std::vector<GraphStep> all = std::move(graph_.steps);
        std::vector<NoisePlan> plans = std::move(graph_.noises);
        graph_.steps.clear();
        graph_.noises.clear();
        if (too_large_) return;
        std::vector<int> renumbered(all.size(), no_step);
        renumbered[result] = 0;
        for (int i = result; i >= 0; --i)
            for (const int* input : references_of(all[i]))
                if (renumbered[i] != no_step && *input != no_step) renumbered[*input] = 0;
        for (int i = 0; i <= result; ++i) {
            if (renumbered[i] == no_step) continue;
            for (int* input : references_of(all[i]))
                if (*input != no_step) *input = renumbered[*input];
            if (all[i].kind == StepKind::noise && !options_.counts_only) {
                graph_.noises.push_back(std::move(plans[all[i].index]));
                all[i].index = static_cast<uint32_t>(graph_.noises.size() - 1);
            }
            renumbered[i] = add(all[i]);
        }
    }

    // A register is used again as soon as the last step that reads it has run.
    void assign_registers() {
        std::vector<GraphStep>& steps = graph_.steps;
        std::vector<size_t> last_use(steps.size(), steps.size());
        for (size_t i = 0; i < steps.size(); ++i)
            for (const int* input : references_of(steps[i]))
                if (*input != no_step) last_use[*input] = i;
        std::vector<size_t> busy_until[2]; // for values, and for positions
        for (size_t i = 0; i < steps.size(); ++i) {
            std::vector<size_t>& slots = busy_until[steps[i].kind == StepKind::transform];
            // Noise clears its result before it reads its inputs; the other steps may work in place.
            const size_t free_before = steps[i].kind == StepKind::noise ? i : i + 1;
            auto slot = std::find_if(slots.begin(), slots.end(), [&](size_t until) { return until < free_before; });
            if (slot == slots.end()) slot = slots.insert(slot, 0);
            *slot = last_use[i];
            steps[i].slot = static_cast<uint32_t>(slot - slots.begin());
        }
        graph_.registers = static_cast<uint32_t>(busy_until[0].size());
        graph_.position_registers = static_cast<uint32_t>(busy_until[1].size());
    }

    void assign_caches() {
        for (GraphStep& step : graph_.steps) {
            if (step.kind != StepKind::noise) continue;
            step.first_cache = graph_.cached_octaves;
            for_each_cached_sum(graph_, step, [&](const OctaveSum& sum, GridMethod) {
                graph_.cached_octaves += static_cast<uint32_t>(sum.octaves.size());
            });
            HIBANA_ASSERT(graph_.cached_octaves - step.first_cache <= max_cached_octaves);
            if (follows_grid(step))
                graph_.warp_registers =
                    std::max<uint32_t>(graph_.warp_registers, graph_.noises[step.index].warp_axes());
        }
    }

    const FieldDesc& root_;
    FieldList fields_;
    const CompileOptions& options_;
    FieldGraph graph_;
    std::vector<Known> known_;           // so that a shared source is computed once
    std::vector<std::string_view> open_; // the fields being added, outermost first
    std::deque<FieldDesc> implied_;
    double cost_ = 0;
    bool too_large_ = false;
};

} // namespace

const FieldDesc* find_field(FieldList fields, std::string_view name) {
    const auto found = std::find_if(fields.begin(), fields.end(), [&](const FieldDesc& f) { return f.name == name; });
    return found == fields.end() ? nullptr : &*found;
}

void rotation_rows(const FieldDesc& field, glm::dvec2 rows[2]) {
    const SinCos turn = sin_cos_turns(field.rotation / 360.0);
    // It turns rigidly in cells. A polar picture is round whatever its cells, and turns rigidly as it is.
    const double aspect = field.polar ? 1 : static_cast<double>(field.cells.y) / field.cells.x;
    rows[0] = {turn.cos, -turn.sin * aspect};
    rows[1] = {turn.sin / aspect, turn.cos};
}

CompiledField compile_field(const FieldDesc& field, FieldList fields, const CompileOptions& options) {
    return GraphBuilder(field, fields, options).build();
}

} // namespace hibana
