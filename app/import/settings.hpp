// A file's settings as a flat list, whichever format they came from.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hibana {

enum class SourceFormat : uint8_t { pex, plist, xna };

// Keys match in any case. Reading one marks it, so that those never read can be named in a warning.
class SourceSettings {
public:
    struct Entry {
        std::string key;
        std::string text; // without white space at either end
        uint32_t line = 0;
    };

    SourceSettings(SourceFormat source_format, std::filesystem::path source_file, std::vector<Entry> entries);

    const SourceFormat format;
    const std::filesystem::path file;
    std::vector<std::string> warnings;

    bool has(std::string_view key) const; // an empty value counts as missing
    std::string text(std::string_view key);
    double number(std::string_view key, double missing = 0); // throws InputError for anything but a number
    void ignore(std::initializer_list<std::string_view> keys);

    [[noreturn]] void fail(std::string_view key, std::string_view expected) const;
    void warn(std::string message) { warnings.push_back(std::move(message)); }
    void warn_of_unread();

private:
    const Entry* find(std::string_view key) const;

    std::vector<Entry> entries_;
    std::vector<bool> read_;
};

// Finite, and all of the text. Takes ".25", "+1", "1e-3" and C's "1.5f".
std::optional<double> to_number(std::string_view text);

// Tells the format by content. Throws NotAnEffect or InputError, saying what the file is instead.
SourceSettings read_settings(std::string_view bytes, const std::filesystem::path& file);

// Whether the first bytes of a file are those of XML or a property list.
bool starts_like_settings(std::string_view start);

} // namespace hibana
