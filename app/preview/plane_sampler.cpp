#include "app/preview/plane_sampler.hpp"

#include <algorithm>

namespace hibana {
namespace {

constexpr uint32_t coarsest_side = 48;
constexpr uint32_t samples_per_strip = 8192;

} // namespace

void PlaneSampler::start_pass(uint32_t stride) {
    stride_ = stride;
    next_row_ = 0;
    if (stride == 0) return;
    pass_.size = (request_->size + (stride - 1)) / stride;
    pass_.values.resize(size_t{pass_.size.x} * pass_.size.y);
}

bool PlaneSampler::refine(const PlaneRequest& request, Deadline deadline) {
    bool must_show = request_ != request;
    if (must_show) {
        request_ = request;
        uint32_t stride = 1;
        while (std::max(request.size.x, request.size.y) > coarsest_side * stride) stride *= 2;
        start_pass(stride);
    }
    if (complete()) return false;

    const NoiseField field(request.field, simd_);
    bool changed = false;
    do {
        const uint32_t rows = std::clamp(samples_per_strip / pass_.size.x, 1u, pass_.size.y - next_row_);
        const Grid strip{.size = {pass_.size, 1},
                         .origin = {request.origin, 0},
                         .extent = {request.extent, 1},
                         .first = {0, next_row_, 0},
                         .count = {pass_.size.x, rows, 1}};
        field.sample(strip, request.time, pass_.values.data() + size_t{next_row_} * pass_.size.x, host_);
        next_row_ += rows;
        if (next_row_ < pass_.size.y) continue;
        std::swap(best_, pass_);
        start_pass(stride_ / 2);
        changed = true;
        must_show = false;
    } while (!complete() && (must_show || std::chrono::steady_clock::now() < deadline));
    return changed;
}

} // namespace hibana
