#include "core/sim/spaces.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace hibana {
namespace {

Transform transform_of(const Mount& mount, bool flat) {
    Transform made{rotation_matrix(flat ? glm::vec3(0, 0, mount.rotation.z) : mount.rotation), mount.position};
    for (int axis = 0; axis < 3; ++axis) made.axes[axis] *= mount.scale[axis];
    return made;
}

// Takes the emitter's line from end to end of its beam. Across the line it keeps the emitter's own scale.
Transform stretch_between(const InstanceState& instance, const EmitterProgram& emitter, const Mounts& mounts) {
    const Transform from_world = (instance.shared.transform * mounts.outer).inverse().limited();
    const auto end = [&](int point) {
        return from_world.point(point_in_world(instance, static_cast<uint32_t>(point)));
    };
    const glm::vec3 from = emitter.beam_from >= 0 ? end(emitter.beam_from) : mounts.inner.point(emitter.mount.position);
    const glm::vec3 way = end(emitter.beam_to) - from;

    const glm::vec3 along = unit_vector(way, {1, 0, 0});
    const glm::vec3 z = emitter.flat ? glm::vec3(0, 0, 1) : unit_vector(glm::cross(along, {0, 1, 0}), {0, 0, 1});
    const float across = mounts.inner.scale(emitter.flat);
    const Shape& line = emitter.constants.birth.shape;
    const float length = std::max(line.length * glm::length(line.transform.axes[0]), 1e-6f);
    const glm::mat3 axes =
        glm::mat3(way / length, glm::cross(z, along) * across, z * across) * glm::transpose(line.rotation);
    return Transform{axes, from + way / 2.0f - axes * emitter.mount.position}.limited();
}

} // namespace

Transform instance_at(const InstanceState& instance, Flicks clock) {
    const SharedState& state = instance.shared;
    const InstanceState::Travel& travel = instance.travel;
    if (travel.duration == 0) return state.transform;
    const auto share = static_cast<float>(
        std::clamp(static_cast<double>(clock - travel.start) / static_cast<double>(travel.duration), 0.0, 2.0));
    const glm::vec3 way = state.transform.origin - state.previous_transform.origin;
    return {blend_axes(state.previous_transform.axes, state.transform.axes, std::min(share, 1.0f)),
            state.transform.origin + way * (share - 1)};
}

Mounts mounts_at(const InstanceState& instance, const EmitterProgram& emitter, const EmitterTime& time) {
    Mounts mounts{.hue_shift = emitter.hue_shift};
    const auto append = [&](Transform& to, const EmitterProgram& node, const EmitterTime& its_time) {
        const Mount mount = mount_at(instance, node, its_time);
        to = (to * transform_of(mount, emitter.flat)).limited();
        mounts.hue_shift += mount.hue_shift;
    };
    for (const uint32_t index : emitter.outer_groups) {
        const EmitterProgram& group = instance.program->emitters[index];
        append(mounts.outer, group, time_at(instance.shared, group, time.clock));
    }
    for (const uint32_t index : emitter.inner_groups) append(mounts.inner, instance.program->emitters[index], time);
    append(mounts.inner, emitter, time);
    // The shape stands at the position that the preset gives already.
    mounts.inner.origin = mounts.inner.point(-emitter.mount.position);
    if (emitter.beam_to >= 0 && !emitter.has_parent()) {
        mounts.unstretched = mounts.inner.axes;
        mounts.inner = stretch_between(instance, emitter, mounts);
    }
    return mounts;
}

void ParticleSpace::mount(const InstanceState& instance, const EmitterProgram& emitter, const EmitterTime& time,
                          const Transform& placed) {
    const Mounts mounts = emitter.mounted ? mounts_at(instance, emitter, time)
                                          : Mounts{.hue_shift = emitter.hue_shift + emitter.mount.hue_shift};
    auto& [base, other] = storage_.emplace();
    base = emitter.outer_groups.empty() ? placed : (placed * mounts.outer).limited();
    hue_shift = mounts.hue_shift;

    if (!emitter.has_parent()) {
        other = (base * mounts.inner).limited();
        size_scale =
            (mounts.unstretched ? (base * Transform{*mounts.unstretched}).limited() : other).scale(emitter.flat);
        if (emitter.local) {
            to_world = &other;
        } else {
            from_effect = &base;
            scale = size_scale;
        }
        return;
    }

    if (emitter.local) frame_to_world = &base;
    if (emitter.follow == Follow::frame) {
        other = mounts.inner;
        if (emitter.mounted) to_world = &other;
        return;
    }
    other = {base.axes, emitter.follow == Follow::position ? glm::vec3(0) : base.origin};
    (emitter.local ? to_world : from_effect) = &other;
    if (!emitter.local) scale = base.scale(emitter.flat);
}

} // namespace hibana
