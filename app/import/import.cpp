#include "app/import/import.hpp"

#include "app/import/common/framing.hpp"
#include "app/import/common/numbers.hpp"
#include "app/import/common/settings.hpp"
#include "core/platform/files.hpp"
#include "core/preset/json_scan.hpp"
#include "core/preset/preset.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <fstream>

namespace hibana {
namespace {

constexpr uint64_t max_file_bytes = 64u << 20;

// File names and old XML need not be UTF-8, but a preset must be.
std::string as_title(std::string text) {
    if (!is_utf8(text))
        std::ranges::replace_if(
            text, [](char c) { return static_cast<uint8_t>(c) > 127; }, '?');
    std::ranges::replace_if(
        text, [](char c) { return static_cast<uint8_t>(c) < ' '; }, ' ');
    text.resize(std::min(text.size(), max_name_bytes));
    while (!is_utf8(text)) text.pop_back();
    return text;
}

const Importer* importer_by_signature(std::string_view bytes) {
    for (const Importer& importer : importers())
        for (const std::string_view signature : importer.signatures)
            if (bytes.starts_with(signature)) return &importer;
    return nullptr;
}

std::string kind_of_xml(const pugi::xml_node& root) {
    constexpr std::pair<std::string_view, std::string_view> known[] = {
        {"svg", "an SVG drawing"}, {"html", "a web page"}, {"TextureAtlas", "a texture atlas"},
        {"font", "a bitmap font"}, {"map", "a Tiled map"}, {"Project", "a project file"}};
    std::string_view kind = "another kind of XML";
    for (const auto& [name, meaning] : known)
        if (is_named(root, name)) kind = meaning;
    return fmt::format("{} (its root element is {})", kind, in_quotes(root.name()));
}

[[noreturn]] void say_what_it_is_instead(const SourceFile& source) {
    const std::string text = trimmed(to_utf8(source.bytes()).value_or(std::string(source.bytes())));
    if (text.empty()) source.fail("the file is empty");
    if (text.starts_with("\x1f\x8b")) source.fail("this is a gzip archive; unpack it first");
    if (text.starts_with('{') && text.find("\"hibana\"") < 4096)
        source.refuse("this is a Hibana preset already, and opens as it is");
    const std::string kind = source.is_xml()               ? kind_of_xml(source.xml_root())
                             : text.starts_with('{')       ? "JSON"
                             : text.starts_with("\x89PNG") ? "a PNG image"
                                                           : "not XML";
    source.refuse(fmt::format("this is {}; Hibana imports {} files", kind, importer_names()));
}

const Importer& importer_for(const SourceFile& source) {
    if (const Importer* importer = importer_by_signature(source.bytes())) return *importer;
    for (const Importer& importer : importers())
        if (source.is_xml() && is_named(source.xml_root(), importer.xml_root)) return importer;
    say_what_it_is_instead(source);
}

void refuse_unless_valid(const EffectDesc& desc, const std::filesystem::path& file) {
    if (const Problems problems = validate(desc); status_of(problems) != HIBANA_OK)
        throw InputError(describe(problems, utf8_of(file)));
}

} // namespace

void Imported::protect_sources(ProtectedInputs& inputs) const {
    inputs.add(file, "the file being imported");
    for (const std::filesystem::path& side_file : side_files)
        inputs.add(side_file, "a file that " + utf8_of(file.filename()) + " uses");
}

std::string importer_names() {
    std::string names;
    for (const Importer& importer : importers())
        names.append(names.empty() ? "" : &importer == &importers().back() ? " or " : ", ").append(importer.name);
    return names;
}

std::vector<std::string> importer_extensions() {
    std::vector<std::string> extensions;
    for (const Importer& importer : importers())
        extensions.insert(extensions.end(), importer.extensions.begin(), importer.extensions.end());
    return extensions;
}

bool is_foreign_effect(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return false;
    char start[1024];
    std::ifstream stream(file, std::ios::binary);
    stream.read(start, sizeof start);
    const std::string_view bytes(start, static_cast<size_t>(stream.gcount()));
    return starts_like_xml(bytes) || importer_by_signature(bytes);
}

Imported import_file(const std::filesystem::path& file, const ImportOptions& options) {
    const FileBytes read = read_file(file, max_file_bytes);
    if (!read.error.empty()) throw InputError(utf8_of(file) + ": cannot be read: " + read.error);
    return import_bytes(read.bytes, file, options);
}

Imported import_bytes(std::string_view bytes, const std::filesystem::path& file, const ImportOptions& options) {
    SourceFile source(bytes, file);
    const Importer& importer = importer_for(source);
    Conversion conversion = importer.convert(source, options);
    Imported result{std::move(conversion.desc), std::string(importer.name), source.warnings(), file,
                    source.side_files()};
    EffectDesc& desc = result.desc;
    desc.name = as_title(desc.name.empty() ? utf8_of(file.stem()) : desc.name);
    desc.description = "Imported from " + result.format + ".";

    clamp_to_limits(desc, result.warnings);
    refuse_unless_valid(desc, file);
    if (!options.frame || !conversion.framing) return result;
    if (!frame_preview(desc, *conversion.framing))
        result.warnings.emplace_back("nothing is seen when it plays: the lifespan, size or alpha is 0 or missing");
    clamp_to_limits(desc, result.warnings);
    refuse_unless_valid(desc, file);
    return result;
}

} // namespace hibana
