// A whole preset as the artist edits it. core/preset/effect_table.cpp explains each member.
#pragma once

#include "core/desc/emitter_desc.hpp"
#include "core/desc/export_desc.hpp"
#include "core/desc/field_desc.hpp"

namespace hibana {

enum class ParameterType : uint8_t { number, color, point };

// A value that a game sets for each instance, and that emitters bind to.
struct ParameterDesc {
    std::string name;
    ParameterType type = ParameterType::number;
    float value = 1;
    Color color;
    glm::vec3 position{0, 0, 0}; // in the effect's space

    bool operator==(const ParameterDesc&) const = default;
};

// How a game's scene treats the effect. Distances grow with the instance's scale, here and in the next.
struct SceneDesc {
    int priority = 0;
    int sort_layer = 0;
    float sort_bias = 0;
    float max_distance = 0;

    bool operator==(const SceneDesc&) const = default;
};

// The share of births falls steadily from 1 at `start` to `share` at `end`.
struct LodDesc {
    float start = 20;
    float end = 100;
    float share = 1;

    bool operator==(const LodDesc&) const = default;
};

inline constexpr size_t most_emitters = 1024;

enum class EffectMode : uint8_t { spatial, flat }; // "3d" and "2d"

struct EffectDesc {
    std::string schema; // "$schema", kept for text editors
    std::string name;
    std::string description;
    std::string category;
    uint32_t seed = 1;
    EffectMode mode = EffectMode::spatial;
    float repeat = 0; // births, noise and waves recur with this period, rounded to 1/60 s; 0 for never
    float scale = 1;
    float time_scale = 1;
    float hue_shift = 0;
    SceneDesc scene;
    LodDesc lod;
    std::vector<ParameterDesc> parameters;
    std::vector<FieldDesc> fields;
    std::vector<WaveDesc> waves;
    std::vector<EmitterDesc> emitters;
    PreviewDesc preview;
    ExportDesc exports;

    bool operator==(const EffectDesc&) const = default;
};

// The index of the field, wave, emitter or parameter with this name, or -1.
template <class Desc>
int index_of(const std::vector<Desc>& parts, std::string_view name) {
    for (size_t i = 0; i < parts.size(); ++i)
        if (parts[i].name == name) return static_cast<int>(i);
    return -1;
}

} // namespace hibana
