#include "app/document/numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace hibana {
namespace {

// Recursive descent. A mistake gives NaN, which every later step passes on.
class Arithmetic {
public:
    explicit Arithmetic(std::string_view text) : rest_(text) {}

    double whole() {
        const double value = sum();
        return skip_spaces().empty() ? value : NAN;
    }

private:
    std::string_view skip_spaces() {
        return rest_ = rest_.substr(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    }

    bool take(char symbol) {
        if (!skip_spaces().starts_with(symbol)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    double sum() {
        for (double value = product();;) {
            if (take('+')) value += product();
            else if (take('-')) value -= product();
            else return value;
        }
    }

    double product() {
        for (double value = power();;) {
            if (take('*')) value *= power();
            else if (take('/')) value /= power();
            else return value;
        }
    }

    double power() {
        if (take('-')) return -power();
        if (take('+')) return power();
        const double base = operand();
        if (!take('^')) return base;
        const double exponent = power();
        return std::isnan(base + exponent) ? NAN : std::pow(base, exponent);
    }

    double operand() {
        if (take('(')) {
            const double value = sum();
            return take(')') ? value : NAN;
        }
        size_t end = rest_.find_first_not_of("0123456789.,");
        if (end < rest_.size() && (rest_[end] == 'e' || rest_[end] == 'E'))
            end = rest_.find_first_not_of("0123456789", end + 2);
        const std::string_view number = rest_.substr(0, end);
        rest_.remove_prefix(number.size());
        return parse_number(number).value_or(NAN);
    }

    std::string_view rest_;
};

} // namespace

std::optional<double> evaluate_number(std::string_view text) {
    constexpr size_t longest = 200; // bounds the recursion
    const double value = text.size() > longest ? NAN : Arithmetic(text).whole();
    return std::isfinite(value) ? std::optional(round_to_digits(value, 15)) : std::nullopt;
}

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
    const auto result = fast_float::from_chars(plain.data(), end, value);
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return {};
    return value;
}

} // namespace hibana
