#include "app/import/designer/designer.hpp"
#include "app/import/designer/emitter.hpp"

#include <pugixml.hpp>

namespace hibana {
namespace {

SourceSettings plist_settings(SourceFile& source) {
    if (!source.is_xml())
        source.fail("this is a binary property list; convert it to XML first, with "
                    "\"plutil -convert xml1 FILE\" or \"plistutil -i FILE -o NEW.plist\"");
    SourceSettings settings(source);
    bool has_frames = false;
    for (const pugi::xml_node& key : child_named(source.xml_root(), "dict").children()) {
        if (!is_named(key, "key")) continue;
        const pugi::xml_node value = key.next_sibling();
        const bool is_flag = is_named(value, "true") || is_named(value, "false");
        const std::string name = trimmed(key.child_value());
        if (is_flag) settings.add(name, value.name(), key);
        else settings.add(name, is_named(value, "key") ? "" : value.child_value(), key);
        has_frames |= name == "frames";
    }
    for (const char* key : {"maxParticles", "particleLifespan", "emitterType", "startParticleSize"})
        if (settings.has(key)) return settings;
    source.refuse(has_frames
                      ? "this property list is a sprite sheet, not a particle effect"
                      : "this property list is not a particle effect: it has no maxParticles or particleLifespan");
}

} // namespace

Conversion convert_plist(SourceFile& source, const ImportOptions& options) {
    SourceSettings settings = plist_settings(source);
    const std::string name = settings.text("textureFileName");
    return convert_designer(settings, DesignerRuntime::cocos,
                            choose_texture(source, name, read_side_texture(source, name, {without_folders(name)}),
                                           read_embedded_texture(settings.text("textureImageData"))),
                            options);
}

} // namespace hibana
