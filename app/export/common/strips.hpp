// Works through a picture a few rows at a time, so that memory does not grow with its height.
#pragma once

#include "app/export/common/export.hpp"

#include <algorithm>

namespace hibana {

struct Strip {
    uint32_t first; // row
    uint32_t rows;
};

// Calls make(strip) on all threads, and use(what it made) on the caller's, from the top down. Where the
// strips begin depends on the picture alone, so the output does not depend on the thread count.
template <class Make, class Use>
void for_each_strip(uint32_t height, size_t samples_per_row, const ExportJob& job, const Make& make, const Use& use) {
    constexpr size_t samples_per_strip = 1 << 18;
    constexpr uint32_t most_at_once = 48;
    const auto rows = static_cast<uint32_t>(std::max<size_t>(samples_per_strip / samples_per_row, 1));
    const uint32_t strips = (height + rows - 1) / rows;
    const uint32_t at_once = std::min(4 * job.pool.size(), most_at_once);

    std::vector<decltype(make(Strip{}))> made;
    for (uint32_t done = 0; done < strips; done += at_once) {
        made.resize(std::min(at_once, strips - done));
        job.pool.for_each(static_cast<uint32_t>(made.size()), [&](uint32_t i) {
            job.report(static_cast<double>(done) / strips);
            const uint32_t first = (done + i) * rows;
            made[i] = make(Strip{first, std::min(rows, height - first)});
        });
        for (const auto& result : made) use(result);
    }
    job.report(1);
}

} // namespace hibana
