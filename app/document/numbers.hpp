// Numbers as an artist drags, reads and types them.
#pragma once

#include "core/base/values.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hibana {

double round_to_digits(double value, int digits);

// The nearest multiple of the largest power of ten that is at most `resolution`. Such numbers are
// short in a file.
double round_to_resolution(double value, double resolution);

// On steps of 1/255, so that a file holds it as hex.
Color round_to_bytes(const Color& color);

// From 0xRRGGBBAA.
Color color_from_bytes(uint32_t rgba);

// Without trailing zeros, in any locale.
std::string format_number(double value, int digits = 7);

// Takes a decimal comma as well as a point. Empty unless the whole text is one finite number.
std::optional<double> parse_number(std::string_view text);

// Also takes arithmetic: + - * / ^ and brackets. Empty unless the whole text gives one finite number.
std::optional<double> evaluate_number(std::string_view text);

} // namespace hibana
