#include "core/preset/wording.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace hibana {
namespace {

template <class T>
std::string shortest(T value) {
    if (value == 0) return "0";
    char text[48];
    const bool ordinary = std::abs(value) >= T(1e-5) && std::abs(value) < T(1e15);
    const auto format = ordinary ? std::chars_format::fixed : std::chars_format::scientific;
    return {text, std::to_chars(text, text + sizeof text, value, format).ptr};
}

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool continues_character(char byte) { return (static_cast<uint8_t>(byte) & 0xc0) == 0x80; }

} // namespace

std::string number_text(float value) { return shortest(value); }
std::string number_text(double value) { return shortest(value); }

std::string json_string(std::string_view text) {
    std::string json = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') json += {'\\', c};
        else if (c == '\n') json += "\\n";
        else if (static_cast<uint8_t>(c) < ' ') json += {'\\', 'u', '0', '0', "01"[c >> 4], "0123456789abcdef"[c & 15]};
        else json += c;
    }
    return json += '"';
}

std::string in_quotes(std::string_view text) {
    size_t length = 80;
    if (text.size() <= length) return json_string(text);
    while (length > 0 && continues_character(text[length])) --length;
    return json_string(std::string(text.substr(0, length)) + "...");
}

std::string out_of_range(const std::string& number, const Interval& limits) {
    return number + " is out of range; use a value from " + number_text(limits.min) + " to " + number_text(limits.max);
}

std::string too_many(size_t count, size_t limit) {
    return "there are " + std::to_string(count) + ", and the limit is " + std::to_string(limit) + "; remove some";
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return lower(x) == lower(y); });
}

bool is_utf8(std::string_view text) {
    for (size_t i = 0; i < text.size();) {
        const auto lead = static_cast<uint8_t>(text[i++]);
        if (lead < 0x80) continue;
        const size_t extra = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
        if (lead < 0xc2 || lead > 0xf4 || text.size() - i < extra) return false;
        uint32_t point = lead & (0x3fu >> extra);
        for (const char byte : text.substr(i, extra)) {
            if (!continues_character(byte)) return false;
            point = point << 6 | (static_cast<uint8_t>(byte) & 0x3f);
        }
        constexpr uint32_t least[] = {0, 0x80, 0x800, 0x10000};
        if (point < least[extra] || point > 0x10ffff || (point >= 0xd800 && point < 0xe000)) return false;
        i += extra;
    }
    return true;
}

size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> older(b.size() + 1), previous(b.size() + 1), current(b.size() + 1);
    for (size_t j = 0; j <= b.size(); ++j) previous[j] = j;
    for (size_t i = 1; i <= a.size(); ++i) {
        current[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t change = lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1;
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                current[j] = std::min(current[j], older[j - 2] + 1);
        }
        older.swap(previous);
        previous.swap(current);
    }
    return previous.back();
}

std::string suggest(std::string_view word, std::span<const std::string_view> names) {
    if (names.empty()) return "the preset has none, so add one or remove this";
    word = word.substr(0, 64);
    std::string_view nearest;
    size_t nearest_distance = word.size() / 3 + 2;
    for (const std::string_view name : names) {
        const bool begins_it = word.size() >= 4 && (name.starts_with(word) || word.starts_with(name));
        const size_t distance = std::min(edit_distance(word, name.substr(0, 64)), begins_it ? 2 : SIZE_MAX);
        if (distance < nearest_distance && distance < word.size()) {
            nearest = name;
            nearest_distance = distance;
        }
    }
    if (!nearest.empty()) return "did you mean " + in_quotes(nearest) + "?";

    constexpr size_t most_listed = 20;
    std::string list = "use one of ";
    for (size_t i = 0; i < std::min(names.size(), most_listed); ++i) list += (i ? ", " : "") + in_quotes(names[i]);
    return names.size() > most_listed ? list + ", and so on" : list;
}

} // namespace hibana
