// Small pieces of text for files and messages. None depends on the locale.
#pragma once

#include "core/preset/table.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hibana {

// The shortest text that reads back as the same number.
std::string number_text(float value);
std::string number_text(double value);

std::string json_string(std::string_view text);

// In quotes, and cut short if it is long. An invisible character shows as <U+200B>.
std::string in_quotes(std::string_view text);

std::string out_of_range(const std::string& number, const Interval& limits);
std::string too_many(size_t count, size_t limit);

bool equal_ignoring_case(std::string_view a, std::string_view b);
bool is_utf8(std::string_view text);

struct Character {
    uint32_t code = 0;
    size_t bytes = 0; // 0 when the text is empty or not UTF-8

    std::string notation() const; // "U+3000"

    // Such as "a no-break space". Empty for what can be seen, and for JSON's own white space.
    std::string_view invisible_name() const;
};
Character first_character(std::string_view text);

// Insertions, deletions, changes and swaps of neighbours, ignoring case.
size_t edit_distance(std::string_view a, std::string_view b);

// `did you mean "x"?` when one of the names is close to the word; otherwise a list of them.
std::string suggest(std::string_view word, std::span<const std::string_view> names);

template <class Named>
std::string suggest_name(std::string_view word, const Named& parts) {
    std::vector<std::string_view> names;
    for (const auto& part : parts) names.emplace_back(part.name);
    return suggest(word, names);
}

} // namespace hibana
