#include "core/preset/wording.hpp"

#include <utf8.h>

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

struct InvisibleRange {
    uint32_t first;
    uint32_t last;
    std::string_view name;
};

// Unicode's white space, controls and ignorable characters. The first match counts.
constexpr InvisibleRange invisible_ranges[] = {{0x0000, 0x001f, "a control character"},
                                               {0x007f, 0x009f, "a control character"},
                                               {0x00a0, 0x00a0, "a no-break space"},
                                               {0x00ad, 0x00ad, "a soft hyphen"},
                                               {0x034f, 0x034f, "a joiner"},
                                               {0x061c, 0x061c, "a text direction mark"},
                                               {0x115f, 0x1160, "a Hangul filler"},
                                               {0x1680, 0x1680, "a special space"},
                                               {0x180b, 0x180f, "a formatting mark"},
                                               {0x2000, 0x200a, "a special space"},
                                               {0x200b, 0x200b, "a zero-width space"},
                                               {0x200c, 0x200d, "a joiner"},
                                               {0x200e, 0x200f, "a text direction mark"},
                                               {0x2028, 0x2029, "a line separator"},
                                               {0x202a, 0x202e, "a text direction mark"},
                                               {0x202f, 0x202f, "a no-break space"},
                                               {0x205f, 0x205f, "a special space"},
                                               {0x2060, 0x206f, "a formatting mark"},
                                               {0x2800, 0x2800, "a braille blank"},
                                               {0x3000, 0x3000, "an ideographic space"},
                                               {0x3164, 0x3164, "a Hangul filler"},
                                               {0xfe00, 0xfe0f, "a variation selector"},
                                               {0xfeff, 0xfeff, "a byte order mark"},
                                               {0xffa0, 0xffa0, "a Hangul filler"},
                                               {0xfff9, 0xfffc, "a formatting mark"},
                                               {0xe0000, 0xe0fff, "a formatting mark"}};

// At least four.
std::string hex_digits(uint32_t number) {
    std::string digits;
    for (; number != 0 || digits.size() < 4; number >>= 4)
        digits.insert(digits.begin(), "0123456789ABCDEF"[number & 15]);
    return digits;
}

// Otherwise a message could say that "rate" is unknown, and suggest "rate". json_string spells out the ASCII ones.
std::string with_invisibles_shown(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const Character character = first_character(text);
        const size_t bytes = std::max<size_t>(character.bytes, 1);
        if (character.invisible_name().empty()) shown += text.substr(0, bytes);
        else shown += "<" + character.notation() + ">";
        text.remove_prefix(bytes);
    }
    return shown;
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
    if (text.size() <= length) return with_invisibles_shown(json_string(text));
    while (length > 0 && continues_character(text[length])) --length;
    return with_invisibles_shown(json_string(std::string(text.substr(0, length)) + "..."));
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
    // Embedded files are megabytes of ASCII.
    return utf8::is_valid(std::find_if(text.begin(), text.end(), [](char c) { return c & 0x80; }), text.end());
}

Character first_character(std::string_view text) {
    const std::string_view start = text.substr(0, 4);
    if (utf8::find_invalid(start.begin(), start.end()) == start.begin()) return {};
    auto end = start.begin();
    const uint32_t code = utf8::unchecked::next(end);
    return {code, static_cast<size_t>(end - start.begin())};
}

std::string Character::notation() const { return "U+" + hex_digits(code); }

std::string_view Character::invisible_name() const {
    if (code == ' ' || code == '\t' || code == '\n' || code == '\r' || bytes == 0) return {};
    for (const InvisibleRange& range : invisible_ranges)
        if (code >= range.first && code <= range.last) return range.name;
    return {};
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
