#include "app/import/common/settings.hpp"

#include "app/import/common/numbers.hpp"
#include "core/platform/files.hpp"
#include "core/preset/wording.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

namespace hibana {

void SourceSettings::add(std::string key, std::string_view text, const pugi::xml_node& place) {
    constexpr size_t max_settings = 2000;
    if (entries_.size() == max_settings)
        source_.refuse(fmt::format("this has more than {} settings, and so is no particle effect", max_settings));
    entries_.push_back({std::move(key), trimmed(text), source_.line_of(place)});
}

const SourceSettings::Entry* SourceSettings::find(std::string_view key) const {
    for (size_t i = entries_.size(); i-- > 0;)
        if (!entries_[i].text.empty() && equal_ignoring_case(entries_[i].key, key)) return &entries_[i];
    return nullptr;
}

bool SourceSettings::has(std::string_view key) const { return find(key) != nullptr; }

std::string SourceSettings::text(std::string_view key) {
    const Entry* last = find(key);
    bool contradicted = false;
    for (Entry& entry : entries_) {
        if (entry.read || !equal_ignoring_case(entry.key, key)) continue;
        entry.read = true;
        contradicted |= last && entry.text != last->text;
    }
    if (contradicted) warn(fmt::format("{} is given more than once; line {} is used", last->key, last->line));
    return last ? last->text : "";
}

double SourceSettings::number(std::string_view key, double missing) {
    const std::string value = text(key);
    if (value.empty()) return missing;
    if (equal_ignoring_case(value, "true")) return 1;
    if (equal_ignoring_case(value, "false")) return 0;
    if (const std::optional<double> parsed = to_number(value)) return *parsed;
    fail(key, value.find(',') == value.npos ? "a number" : "a number with a decimal point and no comma");
}

void SourceSettings::ignore(std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
        for (Entry& entry : entries_)
            if (equal_ignoring_case(entry.key, key)) entry.read = true;
}

void SourceSettings::fail(std::string_view key, std::string_view expected) const {
    const Entry& entry = *find(key);
    throw InputError(fmt::format("{}:{}: {}: expected {}, not {}", utf8_of(source_.path()), entry.line, entry.key,
                                 expected, in_quotes(entry.text)));
}

void SourceSettings::warn_of_unread() {
    std::vector<std::string> keys;
    for (Entry& entry : entries_)
        if (!entry.read) keys.push_back(in_quotes(entry.key));
    if (!keys.empty()) warn(fmt::format("these settings are not carried over: {}", fmt::join(keys, ", ")));
}

std::string trimmed(std::string_view text) {
    constexpr std::string_view white_space = " \t\r\n";
    const size_t first = text.find_first_not_of(white_space);
    return first == text.npos ? "" : std::string(text.substr(first, text.find_last_not_of(white_space) - first + 1));
}

bool is_named(const pugi::xml_node& node, std::string_view name) { return equal_ignoring_case(node.name(), name); }

pugi::xml_node child_named(const pugi::xml_node& parent, std::string_view name) {
    return parent.find_child([&](const pugi::xml_node& node) { return is_named(node, name); });
}

} // namespace hibana
