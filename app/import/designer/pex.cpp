#include "app/import/designer/designer.hpp"
#include "app/import/designer/emitter.hpp"
#include "core/preset/wording.hpp"

#include <pugixml.hpp>

namespace hibana {
namespace {

// <gravity x="1" y="2"/> becomes gravityx and gravityy, which is how a .plist has it.
SourceSettings pex_settings(SourceFile& source) {
    SourceSettings settings(source);
    for (const pugi::xml_node& node : source.xml_root().children()) {
        if (node.type() != pugi::node_element) continue;
        if (!node.first_attribute()) settings.add(node.name(), node.child_value(), node);
        for (const pugi::xml_attribute& attribute : node.attributes()) {
            const bool plain = equal_ignoring_case(attribute.name(), "value");
            settings.add(std::string(node.name()) + (plain ? "" : attribute.name()), attribute.value(), node);
        }
    }
    if (settings.empty()) source.fail("this .pex file has no settings");
    return settings;
}

} // namespace

Conversion convert_pex(SourceFile& source, const ImportOptions& options) {
    SourceSettings settings = pex_settings(source);
    const std::string name = settings.text("textureName");
    TextureAttempt embedded = read_embedded_texture(settings.text("textureData"));
    if (embedded.texture)
        return convert_designer(settings, DesignerRuntime::designer, std::move(embedded.texture), options);

    TextureAttempt beside = read_side_texture(source, name, {with_subfolders(name), without_folders(name)});
    // Only Particle Designer embeds textures and writes this flag.
    const auto runtime = settings.has("yCoordFlipped") ? DesignerRuntime::designer : DesignerRuntime::starling;
    return convert_designer(settings, runtime, choose_texture(source, name, std::move(beside), std::move(embedded)),
                            options);
}

} // namespace hibana
