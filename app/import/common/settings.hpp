// For XML formats whose settings make one flat list of keys and values.
#pragma once

#include "app/import/common/source_file.hpp"

namespace hibana {

// Keys match in any case. Reading one marks it, so that those never read can be named in a warning.
class SourceSettings {
public:
    explicit SourceSettings(SourceFile& source) : source_(source) {}

    void add(std::string key, std::string_view text, const pugi::xml_node& place);
    bool empty() const { return entries_.empty(); }

    bool has(std::string_view key) const; // an empty value counts as missing
    std::string text(std::string_view key);
    double number(std::string_view key, double missing = 0); // throws InputError for anything but a number
    void ignore(std::initializer_list<std::string_view> keys);

    [[noreturn]] void fail(std::string_view key, std::string_view expected) const;
    void warn(std::string message) { source_.warn(std::move(message)); }
    void warn_of_unread();

private:
    struct Entry {
        std::string key;
        std::string text; // without white space at either end
        uint32_t line = 0;
        bool read = false;
    };

    const Entry* find(std::string_view key) const;

    SourceFile& source_;
    std::vector<Entry> entries_;
};

std::string trimmed(std::string_view text);

// In any case.
bool is_named(const pugi::xml_node& node, std::string_view name);
pugi::xml_node child_named(const pugi::xml_node& parent, std::string_view name);

} // namespace hibana
