// The base of every geometry that has one entry for each particle: it turns them as `facing` says.
#pragma once

#include "core/draw/batcher.hpp"
#include "core/draw/kernels.hpp"

namespace hibana {

class ParticleBatcher : public Batcher {
public:
    // `flat` geometry lies in the particle's xy plane.
    ParticleBatcher(const BatchSource& source, bool flat);

    void lay_out(OpenBatch& open, ArrayArena& arena, const Needs& needs) const override;
    uint32_t append(const Looks& looks, Slice slots, const OpenBatch& open, uint32_t at) const override;
    void bound(const Looks& looks, BoundingBox& box) const override;

protected:
    // How far entry i reaches along each of its own axes, in sizes.
    virtual glm::vec3 reach_of(const hibana_batch& batch, uint32_t i) const = 0;

    // Has Looks::write fill `seed` and `age`, and `life_share` if asked.
    static void lay_out_identity(OpenBatch& open, ArrayArena& arena, bool life_share);

    // Whether it has arrays of axes, and is then drawn by them alone.
    bool has_axes(const Needs& needs) const { return always_axes || (needs.turned && follows_instance); }

    AxesRule rule;
    bool always_axes = false;
    bool scaled = false; // its axes can differ in length, or be flipped

private:
    uint32_t write(const Looks& looks, Slice slots, const LookOutput& output) const;

    Host host_;
    bool flat_;
};

} // namespace hibana
