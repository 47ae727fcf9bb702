// All three formats are XML. This file tells them apart and flattens each into Settings.
#include "app/import/import.hpp"
#include "app/import/settings.hpp"
#include "core/platform/files.hpp"
#include "core/preset/json_scan.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>

namespace hibana {
namespace {

constexpr size_t max_settings = 2000;
constexpr std::string_view white_space = " \t\r\n";
constexpr std::string_view importable = "Hibana imports .pex, Cocos .plist and XNA ParticleSettings files";

std::string trimmed(std::string_view text) {
    const size_t first = text.find_first_not_of(white_space);
    return first == text.npos ? "" : std::string(text.substr(first, text.find_last_not_of(white_space) - first + 1));
}

bool is_named(const pugi::xml_node& node, std::string_view name) { return equal_ignoring_case(node.name(), name); }

pugi::xml_node child_named(const pugi::xml_node& parent, std::string_view name) {
    return parent.find_child([&](const pugi::xml_node& node) { return is_named(node, name); });
}

class XmlReader {
public:
    XmlReader(std::string_view bytes, const std::filesystem::path& file) : file_(file) {
        std::optional<std::string> text = to_utf8(bytes);
        if (!text) refuse<InputError>("the file's UTF-16 is damaged or cut short");
        text_ = std::move(*text);
    }

    SourceSettings read() {
        refuse_other_kinds();
        pugi::xml_document document;
        if (const pugi::xml_parse_result parsed = document.load_buffer(text_.data(), text_.size()); !parsed)
            throw InputError(fmt::format("{}:{}: the XML is damaged or cut short: {}", utf8_of(file_),
                                         line_at(parsed.offset), parsed.description()));
        const pugi::xml_node root = document.document_element();
        if (is_named(root, "particleEmitterConfig")) return read_pex(root);
        if (is_named(root, "plist")) return read_plist(root);
        if (is_named(root, "XnaContent")) return read_xna(root);
        refuse(fmt::format("this is {}; {}", kind_of_xml(root), importable));
    }

private:
    template <class Error = NotAnEffect>
    [[noreturn]] void refuse(std::string_view message) const {
        throw Error(fmt::format("{}: {}", utf8_of(file_), message));
    }

    void refuse_other_kinds() const {
        const std::string start = trimmed(std::string_view(text_).substr(0, 4096));
        if (start.starts_with("bplist"))
            refuse<InputError>("this is a binary property list; convert it to XML first, with "
                               "\"plutil -convert xml1 FILE\" or \"plistutil -i FILE -o NEW.plist\"");
        if (start.starts_with("XNB"))
            refuse("this is compiled XNA content (.xnb); import the XML file that it was built from");
        if (start.starts_with("\x1f\x8b")) refuse<InputError>("this is a gzip archive; unpack it first");
        if (text_.find_first_not_of(white_space) == text_.npos) refuse<InputError>("the file is empty");
        if (start.starts_with('{') && start.find("\"hibana\"") != start.npos)
            refuse("this is a Hibana preset already, and opens as it is");
        if (starts_like_settings(text_)) return;
        const char* kind = start.starts_with('{') ? "JSON" : start.starts_with("\x89PNG") ? "a PNG image" : "not XML";
        refuse(fmt::format("this is {}; {}", kind, importable));
    }

    static std::string kind_of_xml(const pugi::xml_node& root) {
        constexpr std::pair<std::string_view, std::string_view> known[] = {
            {"svg", "an SVG drawing"},
            {"html", "a web page"},
            {"TextureAtlas", "a texture atlas"},
            {"font", "a bitmap font"},
            {"map", "a Tiled map"},
            {"Project", "a project file"},
            {"EffekseerProject", "an Effekseer project"}};
        std::string_view kind = "another kind of XML";
        for (const auto& [name, meaning] : known)
            if (is_named(root, name)) kind = meaning;
        return fmt::format("{} (its root element is {})", kind, in_quotes(root.name()));
    }

    // Offsets only rise, so each byte is counted once.
    uint32_t line_at(ptrdiff_t offset) {
        offset = std::clamp<ptrdiff_t>(offset, counted_, std::ssize(text_));
        line_ += static_cast<uint32_t>(std::count(text_.begin() + counted_, text_.begin() + offset, '\n'));
        counted_ = offset;
        return line_;
    }

    void add(std::string key, std::string_view text, const pugi::xml_node& node) {
        if (entries_.size() == max_settings)
            refuse(fmt::format("this has more than {} settings, and so is no particle effect", max_settings));
        entries_.push_back({std::move(key), trimmed(text), line_at(node.offset_debug())});
    }

    // <gravity x="1" y="2"/> becomes gravityx and gravityy, which is how a .plist has it.
    SourceSettings read_pex(const pugi::xml_node& root) {
        for (const pugi::xml_node& node : root.children()) {
            if (node.type() != pugi::node_element) continue;
            if (!node.first_attribute()) add(node.name(), node.child_value(), node);
            for (const pugi::xml_attribute& attribute : node.attributes()) {
                const bool plain = equal_ignoring_case(attribute.name(), "value");
                add(std::string(node.name()) + (plain ? "" : attribute.name()), attribute.value(), node);
            }
        }
        if (entries_.empty()) refuse<InputError>("this .pex file has no settings");
        return {SourceFormat::pex, file_, std::move(entries_)};
    }

    SourceSettings read_plist(const pugi::xml_node& root) {
        const pugi::xml_node dictionary = child_named(root, "dict");
        bool has_frames = false;
        for (const pugi::xml_node& key : dictionary.children()) {
            if (!is_named(key, "key")) continue;
            const pugi::xml_node value = key.next_sibling();
            const bool is_flag = is_named(value, "true") || is_named(value, "false");
            add(trimmed(key.child_value()),
                is_flag                  ? value.name()
                : is_named(value, "key") ? ""
                                         : value.child_value(),
                key);
            has_frames |= entries_.back().key == "frames";
        }
        SourceSettings settings(SourceFormat::plist, file_, std::move(entries_));
        for (const char* key : {"maxParticles", "particleLifespan", "emitterType", "startParticleSize"})
            if (settings.has(key)) return settings;
        refuse(has_frames ? "this property list is a sprite sheet, not a particle effect"
                          : "this property list is not a particle effect: it has no maxParticles or particleLifespan");
    }

    SourceSettings read_xna(const pugi::xml_node& root) {
        constexpr std::string_view wanted = "ParticleSettings";
        const pugi::xml_node asset = child_named(root, "Asset");
        const std::string type =
            asset.find_attribute([](const pugi::xml_attribute& a) { return equal_ignoring_case(a.name(), "Type"); })
                .value();
        const std::string name = trimmed(std::string_view(type).substr(0, type.find(','))); // less any assembly
        if (name.size() < wanted.size() || !equal_ignoring_case(name.substr(name.size() - wanted.size()), wanted))
            refuse(fmt::format("this is XNA content of type {}, not ParticleSettings", in_quotes(type)));
        for (const pugi::xml_node& node : asset.children()) {
            if (node.type() != pugi::node_element) continue;
            // <Gravity><X>0</X>...</Gravity>, as XmlSerializer writes it, reads as "0 ...".
            std::string text;
            for (const pugi::xml_node& part : node.children())
                text.append(part.type() == pugi::node_element ? part.child_value() : part.value()).append(" ");
            add(node.name(), text, node);
        }
        return {SourceFormat::xna, file_, std::move(entries_)};
    }

    const std::filesystem::path& file_;
    std::string text_;
    std::vector<SourceSettings::Entry> entries_;
    ptrdiff_t counted_ = 0;
    uint32_t line_ = 1;
};

} // namespace

SourceSettings read_settings(std::string_view bytes, const std::filesystem::path& file) {
    return XmlReader(bytes, file).read();
}

bool starts_like_settings(std::string_view start) {
    using namespace std::string_view_literals;
    // Skipping these bytes sees past white space and byte order marks, in UTF-8 and UTF-16 alike.
    const size_t first = start.find_first_not_of(" \t\r\n\0\xef\xbb\xbf\xfe\xff"sv);
    if (first == start.npos) return false;
    const std::string_view rest = start.substr(first);
    return (rest.starts_with('<') && !rest.starts_with("<<")) || rest.starts_with("bplist"); // not a merge conflict
}

} // namespace hibana
