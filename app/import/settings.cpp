#include "app/import/settings.hpp"

#include "app/common/error.hpp"
#include "core/platform/files.hpp"
#include "core/preset/wording.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace hibana {

SourceSettings::SourceSettings(SourceFormat source_format, std::filesystem::path source_file,
                               std::vector<Entry> entries)
    : format(source_format), file(std::move(source_file)), entries_(std::move(entries)), read_(entries_.size()) {}

const SourceSettings::Entry* SourceSettings::find(std::string_view key) const {
    for (size_t i = entries_.size(); i-- > 0;)
        if (!entries_[i].text.empty() && equal_ignoring_case(entries_[i].key, key)) return &entries_[i];
    return nullptr;
}

bool SourceSettings::has(std::string_view key) const { return find(key) != nullptr; }

std::string SourceSettings::text(std::string_view key) {
    const Entry* last = find(key);
    bool contradicted = false;
    for (size_t i = 0; i < entries_.size(); ++i) {
        if (read_[i] || !equal_ignoring_case(entries_[i].key, key)) continue;
        read_[i] = true;
        contradicted |= last && entries_[i].text != last->text;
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
        for (size_t i = 0; i < entries_.size(); ++i)
            if (equal_ignoring_case(entries_[i].key, key)) read_[i] = true;
}

void SourceSettings::fail(std::string_view key, std::string_view expected) const {
    const Entry& entry = *find(key);
    throw InputError(fmt::format("{}:{}: {}: expected {}, not {}", utf8_of(file), entry.line, entry.key, expected,
                                 in_quotes(entry.text)));
}

void SourceSettings::warn_of_unread() {
    std::vector<std::string> keys;
    for (size_t i = 0; i < entries_.size(); ++i)
        if (!read_[i]) keys.push_back(in_quotes(entries_[i].key));
    if (!keys.empty()) warn(fmt::format("these settings are not carried over: {}", fmt::join(keys, ", ")));
}

std::optional<double> to_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    if (text.ends_with('f')) text.remove_suffix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    // Within a float's range, no sum or product of a few settings overflows a double.
    if (error != std::errc() || end != text.data() + text.size() || !(std::abs(value) < 1e39)) return std::nullopt;
    return value;
}

} // namespace hibana
