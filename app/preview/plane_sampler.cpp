#include "app/preview/plane_sampler.hpp"

#include "core/noise/noise_rules.hpp"

#include <algorithm>

namespace hibana {
namespace {

constexpr uint32_t coarsest_side = 48;
constexpr double least_strip_samples = 8192;

double seconds_until(Deadline deadline) {
    return std::chrono::duration<double>(deadline - std::chrono::steady_clock::now()).count();
}

} // namespace

PlaneRequest plane_request(const FieldDesc& field, FieldList fields) {
    PlaneRequest request{field, {0, 0}, field.cells};
    for (const FieldDesc* source : sources_of(field, fields)) request.sources.push_back(*source);
    return request;
}

void PlaneSampler::start_pass(uint32_t stride) {
    stride_ = stride;
    next_row_ = 0;
    if (stride == 0) return;
    pass_.size = (request_->size + (stride - 1)) / stride;
    pass_.values.resize(size_t{pass_.size.x} * pass_.size.y);
}

// Half the last one, or less where there is time to skip passes; 0 after the finest.
uint32_t PlaneSampler::next_stride(Deadline deadline) const {
    const double whole = seconds_per_sample_ * request_->size.x * request_->size.y;
    uint32_t stride = stride_ / 2;
    while (stride > 1 && whole * 2 / stride / stride < seconds_until(deadline)) stride /= 2;
    return stride;
}

bool PlaneSampler::refine(PlaneRequest request, Deadline deadline) {
    if (!request_ || request_->field != request.field || request_->sources != request.sources)
        field_.emplace(request.field, request.sources, simd_, FieldUse::values);
    if (!field_->moves()) request.time = 0;
    bool must_show = request_ != request;
    if (must_show) {
        request_ = request;
        uint32_t stride = 1;
        while (std::max(request.size.x, request.size.y) > coarsest_side * stride) stride *= 2;
        start_pass(stride);
    }
    if (complete()) return false;

    bool changed = false;
    do {
        // Large strips are quicker, but one must not run far past the deadline.
        const double time_left = seconds_until(deadline);
        const double affordable = must_show ? 0 : time_left / 2 / std::max(seconds_per_sample_, 1e-10);
        const auto rows = static_cast<uint32_t>(
            std::clamp<double>(std::max(affordable, least_strip_samples) / pass_.size.x, 1, pass_.size.y - next_row_));
        const Grid strip{.size = {pass_.size, 1},
                         .origin = {request.origin, 0},
                         .extent = {request.extent, 1},
                         .first = {0, next_row_, 0},
                         .count = {pass_.size.x, rows, 1}};
        const Deadline started = std::chrono::steady_clock::now();
        field_->sample(strip, request.time, pass_.values.data() + size_t{next_row_} * pass_.size.x, host_);
        seconds_per_sample_ = -seconds_until(started) / rows / pass_.size.x;
        next_row_ += rows;
        if (next_row_ < pass_.size.y) continue;
        std::swap(best_, pass_);
        start_pass(next_stride(deadline));
        changed = true;
        must_show = false;
    } while (!complete() && (must_show || std::chrono::steady_clock::now() < deadline));
    return changed;
}

} // namespace hibana
