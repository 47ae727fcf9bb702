// Small effects in the other tools' formats, built from lists of settings.
#pragma once

#include "app/import/import.hpp"
#include "core/api/effect_builder.hpp"

#include <gmock/gmock.h>

#include <map>

namespace hibana::testing {

using Values = std::map<std::string, std::string>;

inline Values changed(const Values& base, Values changes) {
    changes.insert(base.begin(), base.end());
    return changes;
}

inline Values present(Values values) {
    std::erase_if(values, [](const auto& entry) { return entry.second == "absent"; });
    return values;
}

inline const Values designer_values = {{"maxParticles", "100"},
                                       {"particleLifespan", "2"},
                                       {"duration", "-1"},
                                       {"yCoordFlipped", "1"},
                                       {"angle", "60"},
                                       {"speed", "120"},
                                       {"startParticleSize", "40"},
                                       {"finishParticleSize", "10"},
                                       {"blendFuncSource", "770"},
                                       {"blendFuncDestination", "1"},
                                       {"startColorRed", "1"},
                                       {"startColorGreen", "0.5"},
                                       {"startColorBlue", "0.2"},
                                       {"startColorAlpha", "0.9"},
                                       {"finishColorRed", "0.3"},
                                       {"finishColorGreen", "0.6"},
                                       {"finishColorBlue", "1"},
                                       {"finishColorAlpha", "0.4"}};

inline std::string plist(const Values& changes = {}) {
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n";
    for (const auto& [key, value] : present(changed(designer_values, changes)))
        text += "<key>" + key + "</key><real>" + value + "</real>\n";
    return text + "</dict>\n</plist>\n";
}

// Takes the .plist's flat keys: gravityx is written as <gravity x="...">.
inline std::string pex(const Values& changes = {}) {
    Values elements;
    for (const auto& [key, value] : present(changed(designer_values, changes))) {
        std::string element = key, attribute = "value";
        for (const std::string ending : {"Red", "Green", "Blue", "Alpha", "Name", "Data", "x", "y"})
            if (key.ends_with(ending)) {
                element = key.substr(0, key.size() - ending.size());
                attribute = char(std::tolower(ending[0])) + ending.substr(1);
            }
        elements[element] += " " + attribute + "=\"" + value + "\"";
    }
    std::string text = "<particleEmitterConfig>\n";
    for (const auto& [element, attributes] : elements) text += "<" + element + attributes + "/>\n";
    return text + "</particleEmitterConfig>\n";
}

inline std::string xna(const Values& changes = {}) {
    const Values base = {{"MaxParticles", "300"},  {"Duration", "PT3S"},     {"BlendState", "Additive"},
                         {"MinColor", "CC4080FF"}, {"MaxColor", "CC4080FF"}, {"MinStartSize", "5"},
                         {"MaxStartSize", "5"},    {"MinEndSize", "35"},     {"MaxEndSize", "35"}};
    std::string text = "<XnaContent>\n<Asset Type=\"Game.ParticleSettings\">\n";
    for (const auto& [key, value] : present(changed(base, changes)))
        text += "<" + key + ">" + value + "</" + key + ">\n";
    return text + "</Asset>\n</XnaContent>\n";
}

inline Imported imported(std::string_view text, const ImportOptions& options = {}) {
    return import_bytes(text, "nowhere/old.xml", options);
}

inline EmitterDesc emitter_of(std::string_view text, const ImportOptions& options = {}) {
    return imported(text, options).desc.emitters.at(0);
}

// Through the saved text, as a game would load it.
inline Instance played(const EffectDesc& desc, double time) {
    Effect effect;
    EXPECT_EQ(effect.load_memory(write_preset(desc)), HIBANA_OK) << effect.error();
    Instance instance(effect);
    instance.update(time);
    return instance;
}

inline auto warns_of(const std::string& text) {
    return ::testing::Field(&Imported::warnings, ::testing::Contains(::testing::HasSubstr(text)));
}

} // namespace hibana::testing
