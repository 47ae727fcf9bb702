#include "app/import/common/source_file.hpp"

#include "app/platform/text_encoding.hpp"
#include "core/platform/assert.hpp"
#include "core/platform/files.hpp"
#include "core/preset/json_scan.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>

namespace hibana {
namespace {

namespace fs = std::filesystem;

std::string declared_encoding(std::string_view bytes) {
    pugi::xml_document start; // it has no root element, so the parser complains, but keeps the declaration
    start.load_buffer(bytes.data(), std::min(bytes.find('>'), bytes.size() - 1) + 1, pugi::parse_declaration,
                      pugi::encoding_utf8);
    return start.first_child().attribute("encoding").value();
}

// An exact match wins, and then the first by name.
std::optional<fs::path> find_ignoring_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    std::optional<fs::path> found;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (equal_ignoring_case(utf8_of(entry->path().filename()), utf8_of(name)) && (!found || entry->path() < *found))
            found = entry->path();
    return found;
}

} // namespace

bool starts_like_xml(std::string_view start) {
    using namespace std::string_view_literals;
    const size_t first = start.find_first_not_of(" \t\r\n\0\xef\xbb\xbf\xfe\xff"sv);
    return first != start.npos && start[first] == '<' && !start.substr(first).starts_with("<<"); // a merge conflict
}

SourceFile::SourceFile(std::string_view bytes, fs::path path) : bytes_(bytes), path_(std::move(path)) {
    if (!starts_like_xml(bytes)) return;
    text_ = decoded_text();
    xml_ = std::make_unique<pugi::xml_document>();
    if (const auto parsed = xml_->load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        !parsed)
        throw InputError(fmt::format("{}:{}: the XML is damaged or cut short: {}", utf8_of(path_),
                                     line_at(parsed.offset), parsed.description()));
}

SourceFile::~SourceFile() = default;

std::string SourceFile::decoded_text() const {
    // A byte order mark, which .NET and Notepad write, overrules the declaration; and UTF-16 shows by itself.
    const std::string encoding = bytes_.starts_with("<?") ? declared_encoding(bytes_) : "";
    const bool unicode = encoding.empty() || equal_ignoring_case(encoding.substr(0, 3), "utf");
    std::optional<std::string> text = unicode ? to_utf8(bytes_) : decode_text(bytes_, encoding);
    if (text) return std::move(*text);
    if (unicode) fail("the file's UTF-16 is damaged or cut short");
    fail(fmt::format("the text cannot be read in the encoding that its first line declares, {}; save the file as "
                     "UTF-8, and declare that",
                     in_quotes(encoding)));
}

pugi::xml_node SourceFile::xml_root() const {
    HIBANA_ASSERT(is_xml());
    return xml_->document_element();
}

uint32_t SourceFile::line_of(const pugi::xml_node& node) { return line_at(node.offset_debug()); }

uint32_t SourceFile::line_at(ptrdiff_t offset) {
    offset = std::clamp<ptrdiff_t>(offset, 0, std::ssize(text_));
    if (offset < counted_) counted_ = 0, line_ = 1;
    line_ += static_cast<uint32_t>(std::count(text_.begin() + counted_, text_.begin() + offset, '\n'));
    counted_ = offset;
    return line_;
}

std::optional<fs::path> SourceFile::find_side_file(std::string relative) const {
    if (!is_utf8(relative)) return std::nullopt;
    std::ranges::replace(relative, '\\', '/');
    std::optional<fs::path> found = path_.has_parent_path() ? path_.parent_path() : ".";
    for (const fs::path& step : path_from_utf8(relative).relative_path())
        if (found) found = find_ignoring_case(*found, step);
    std::error_code ignored;
    return found && fs::is_regular_file(*found, ignored) ? found : std::nullopt;
}

std::string SourceFile::read_side_file(const fs::path& file, uint64_t max_bytes) {
    side_files_.push_back(file);
    FileBytes read = read_file(file, max_bytes);
    if (!read.error.empty()) throw InputError(read.error);
    return std::move(read.bytes);
}

void SourceFile::warn(std::string message) {
    if (std::ranges::find(warnings_, message) == warnings_.end()) warnings_.push_back(std::move(message));
}

void SourceFile::fail(std::string_view message) const {
    throw InputError(fmt::format("{}: {}", utf8_of(path_), message));
}

void SourceFile::refuse(std::string_view what_it_is) const {
    throw NotAnEffect(fmt::format("{}: {}", utf8_of(path_), what_it_is));
}

} // namespace hibana
