// Samples a picture of a field from coarse to fine, a little each frame, so that no field stalls a drag.
#pragma once

#include "app/preview/player.hpp"
#include "core/noise/noise_field.hpp"

namespace hibana {

struct PlaneRequest {
    FieldDesc field;
    glm::dvec2 origin{0, 0}; // in cells from the field's offset
    glm::dvec2 extent{1, 1};
    glm::uvec2 size{1, 1};
    double time = 0;
    std::vector<FieldDesc> sources; // the fields that `field` uses

    bool operator==(const PlaneRequest&) const = default;
};

// The whole picture of `field`, with those of `fields` that it uses.
PlaneRequest plane_request(const FieldDesc& field, FieldList fields);

struct PlaneSamples {
    glm::uvec2 size{0, 0};
    std::vector<float> values; // top row first
};

class PlaneSampler {
public:
    explicit PlaneSampler(SimdTarget simd = best_simd_target(), const Host& host = {}) : simd_(simd), host_(host) {}

    // A new request always gets its coarsest picture at once. True when samples() has changed.
    bool refine(PlaneRequest request, Deadline deadline);

    const PlaneSamples& samples() const { return best_; }
    const NoiseField& field() const { return *field_; } // of the last request
    bool complete() const { return stride_ == 0; }

private:
    void start_pass(uint32_t stride);
    uint32_t next_stride(Deadline deadline) const;

    SimdTarget simd_;
    Host host_;
    std::optional<PlaneRequest> request_;
    std::optional<NoiseField> field_;
    double seconds_per_sample_ = 0; // in the last strip
    PlaneSamples best_;
    PlaneSamples pass_;
    uint32_t stride_ = 0; // of the pass under way, in pixels
    uint32_t next_row_ = 0;
};

} // namespace hibana
