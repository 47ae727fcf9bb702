#include "core/preset/problem.hpp"

#define HIBANA_PROBLEM_ROW(name, code, status) {code, status},

namespace hibana {
namespace {

constexpr struct {
    const char* name;
    hibana_status status;
} codes[] = {HIBANA_PROBLEM_CODES(HIBANA_PROBLEM_ROW)};

} // namespace

const char* Problem::code_name() const { return codes[static_cast<size_t>(code)].name; }
hibana_status Problem::status() const { return codes[static_cast<size_t>(code)].status; }

std::string Problem::describe(std::string_view file) const {
    std::string text(file);
    if (line > 0) text += (text.empty() ? "" : ":") + std::to_string(line) + ':' + std::to_string(column);
    if (!text.empty()) text += ": ";
    if (!path.empty()) text += path + ": ";
    if (is_warning()) text += "warning: ";
    text += message;
    // Keys and names come from the file, and must not start a line or command a terminal.
    for (char& character : text)
        if (static_cast<unsigned char>(character) < ' ') character = '?';
    return text;
}

hibana_status status_of(const Problems& problems) {
    for (const Problem& problem : problems)
        if (!problem.is_warning()) return problem.status();
    return HIBANA_OK;
}

std::string describe(const Problems& problems, std::string_view file) {
    std::string text;
    for (const Problem& problem : problems) text += problem.describe(file) + '\n';
    return text;
}

} // namespace hibana
