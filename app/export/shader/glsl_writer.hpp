// Puts GLSL together from parts, filled in as shader_parts.hpp describes.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

namespace hibana {

class GlslWriter {
public:
    // The values of words are filled in too. "$" and "@" are words.
    std::map<std::string, std::string, std::less<>> words;
    std::set<std::string, std::less<>> flags;

    void set_flag(const std::string& flag, bool on);

    // Adds the helpers that the part mentions first, unless they are there already.
    void add(std::string_view part);

    const std::string& text() const { return text_; }

private:
    std::string filled(std::string_view text) const;

    std::set<std::string> helpers_;
    std::string text_;
};

namespace glsl {

std::string literal(float value);
std::string literal(int32_t value);
std::string literal(uint32_t value);

// Such as "uvec2(1u, 2u)", or "uvec2(1u)" when all are alike.
template <class T>
std::string vector_literal(const T* values, int count) {
    const bool alike = std::count(values, values + count, *values) == count;
    std::string list = literal(*values);
    for (int i = 1; i < count && !alike; ++i) list += ", " + literal(values[i]);
    return fmt::format("{}vec{}({})", std::is_floating_point_v<T> ? "" : std::is_signed_v<T> ? "i" : "u", count, list);
}

// Safe inside a comment, and as the value of a word.
std::string comment_text(std::string text);

} // namespace glsl
} // namespace hibana
