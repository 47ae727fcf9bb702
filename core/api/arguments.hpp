// Checks and conversions that several parts of the C API share.
#pragma once

#include "core/base/abi.hpp"
#include "core/base/transform.hpp"

#include <glm/mat4x4.hpp>

#include <cmath>
#include <optional>

namespace hibana {

inline constexpr double longest_update = 3600;
inline constexpr float position_limit = 1e9f;
inline constexpr float scale_limit = 1e4f;
inline constexpr uint32_t most_events = 1u << 24;
inline constexpr uint32_t known_event_kinds = HIBANA_EVENT_BIRTH | HIBANA_EVENT_DEATH | HIBANA_EVENT_COLLISION;

// False for a NaN too.
inline bool all_between(std::initializer_list<float> numbers, float least, float most) {
    return std::all_of(numbers.begin(), numbers.end(), [&](float number) { return number >= least && number <= most; });
}

inline bool is_position(float x, float y, float z) { return all_between({x, y, z}, -position_limit, position_limit); }

inline std::optional<Transform> read_transform(const float* matrix) {
    if (!matrix) return std::nullopt;
    for (int i = 0; i < 16; ++i)
        if (!(std::abs(matrix[i]) <= (i < 12 ? scale_limit : position_limit))) return std::nullopt;
    const auto column = [&](size_t at) { return glm::vec3(matrix[at], matrix[at + 1], matrix[at + 2]); };
    return Transform{{column(0), column(4), column(8)}, column(12)};
}

inline std::optional<glm::mat4> read_matrix(const float* entries) {
    if (!entries || !std::all_of(entries, entries + 16, [](float entry) { return std::abs(entry) <= 1e12f; }))
        return std::nullopt;
    glm::mat4 matrix;
    std::memcpy(&matrix[0].x, entries, sizeof matrix);
    return matrix;
}

inline hibana_status check_seconds(double seconds, double time_scale = 1) {
    if (!(seconds >= 0) || std::isinf(seconds)) return HIBANA_ERROR_ARGUMENT;
    return seconds * std::max(time_scale, 1.0) > longest_update ? HIBANA_ERROR_LIMIT : HIBANA_OK;
}

// Fills the caller's array as far as it goes, and counts everything offered.
struct ArrayOut {
    void* items;
    size_t stride;
    uint32_t capacity;
    uint32_t count = 0;

    template <class T>
    void offer(const T& item) {
        if (items && count < capacity) copy_out(static_cast<char*>(items) + count * stride, stride, item);
        ++count;
    }
};

} // namespace hibana
