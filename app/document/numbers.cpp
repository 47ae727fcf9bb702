#include "app/document/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace hibana {

double round_to_digits(double value, int digits) { return parse_number(format_number(value, digits)).value_or(value); }

double round_to_resolution(double value, double resolution) {
    if (!(resolution > 0)) return value;
    const double step = std::pow(10.0, std::floor(std::log10(resolution) + 1e-9));
    return round_to_digits(std::round(value / step) * step, 14);
}

Color round_to_bytes(const Color& color) {
    const auto round = [](float channel) { return std::round(channel * 255) / 255.0f; };
    return {round(color.r), round(color.g), round(color.b), round(color.a)};
}

Color color_from_bytes(uint32_t rgba) {
    const auto byte = [&](int shift) { return static_cast<float>(rgba >> shift & 255) / 255.0f; };
    return {byte(24), byte(16), byte(8), byte(0)};
}

std::string format_number(double value, int digits) {
    if (value == 0) return "0";
    char text[40];
    return {text, std::to_chars(text, text + sizeof text, value, std::chars_format::general, digits).ptr};
}

std::optional<double> parse_number(std::string_view text) {
    const size_t first = text.find_first_not_of(" \t+");
    if (first == std::string_view::npos) return {};
    std::string plain(text.substr(first, text.find_last_not_of(" \t") + 1 - first));
    std::replace(plain.begin(), plain.end(), ',', '.');
    double value = 0;
    const char* const end = plain.data() + plain.size();
    const auto result = std::from_chars(plain.data(), end, value);
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return {};
    return value;
}

} // namespace hibana
