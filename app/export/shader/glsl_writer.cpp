#include "app/export/shader/glsl_writer.hpp"

#include "app/export/shader/shader_parts.hpp"
#include "core/preset/wording.hpp"

namespace hibana {

void GlslWriter::set_flag(const std::string& flag, bool on) {
    if (on) flags.insert(flag);
    else flags.erase(flag);
}

void GlslWriter::add(std::string_view part) {
    if (text_.empty()) part.remove_prefix(1); // the blank line that sets parts apart
    std::string text;
    while (!part.empty()) {
        std::string_view line = part.substr(0, part.find('\n') + 1);
        part.remove_prefix(line.size());
        if (line.starts_with('[')) {
            const bool negated = line[1] == '!';
            const size_t end = line.find(']');
            if (flags.contains(line.substr(1 + negated, end - 1 - negated)) == negated) continue;
            line.remove_prefix(end + 1);
        }
        text += filled(line);
    }
    for (const glsl::Helper& helper : glsl::helpers) {
        const std::string mention = filled(helper.mention);
        // The introduction, which comes first and quotes the user's text, needs no helper.
        if (!text_.empty() && text.find(mention) != std::string::npos && helpers_.insert(mention).second)
            add(helper.part);
    }
    text_ += text;
}

std::string GlslWriter::filled(std::string_view text) const {
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '$' || text[i] == '@') {
            result += words.at(std::string(1, text[i]));
        } else if (text[i] == '<' && text[i + 1] >= 'a') { // operators are followed by a space, < or =
            const size_t end = text.find('>', i);
            result += filled(words.at(std::string(text.substr(i + 1, end - i - 1))));
            i = end;
        } else {
            result += text[i];
        }
    }
    return result;
}

namespace glsl {

std::string literal(float value) {
    const std::string text = number_text(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string literal(int32_t value) { return std::to_string(value); }

std::string literal(uint32_t value) {
    return value >> 24 ? fmt::format("{:#010x}u", value) : fmt::format("{}u", value);
}

// Some compilers refuse other characters even in a comment, and a backslash would continue it.
std::string comment_text(std::string text) {
    const auto is_risky = [](char c) {
        return c < ' ' || c > 'z' || std::string_view("\"$'*/(<@\\`").find(c) != std::string_view::npos;
    };
    std::replace_if(text.begin(), text.end(), is_risky, '?');
    return text;
}

} // namespace glsl
} // namespace hibana
