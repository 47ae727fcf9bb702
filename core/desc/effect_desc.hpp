// A whole preset as the artist edits it. core/preset/effect_table.cpp explains each member.
#pragma once

#include "core/desc/emitter_desc.hpp"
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

enum class Projection : uint8_t { perspective, orthographic };

struct CameraDesc {
    glm::vec3 position{0, 1, 5};
    glm::vec3 target{0, 1, 0};
    Projection projection = Projection::perspective;
    float fov = 45;
    float height = 4; // orthographic: world units from the bottom of the view to its top

    bool operator==(const CameraDesc&) const = default;
};

struct GroundDesc {
    bool show = false;
    float height = 0;
    Color color{36 / 255.0f, 38 / 255.0f, 44 / 255.0f, 1};

    bool operator==(const GroundDesc&) const = default;
};

struct BloomDesc {
    float strength = 0;
    float threshold = 1;

    bool operator==(const BloomDesc&) const = default;
};

// A path for the instance to travel in previews, so that trails have something to follow.
enum class MotionPath : uint8_t { still, circle, line, figure_eight };

struct MotionDesc {
    MotionPath path = MotionPath::still;
    float radius = 1.5f;
    float period = 3;

    bool operator==(const MotionDesc&) const = default;
};

enum class Levels : uint8_t { fixed, peak };

// How the editor and the commands show the preset. Nothing here changes what a game simulates.
struct PreviewDesc {
    CameraDesc camera;
    Color background{0, 0, 0, 1};
    GroundDesc ground;
    BloomDesc bloom;
    MotionDesc motion;
    float duration = 5;            // the timeline's length
    float stop_time = 0;           // when the effect is told to stop; 0 for never
    float poster_time = 1;         // the moment shown in thumbnails
    Levels levels = Levels::fixed; // the editor's noise plane
    int plane_size = 0;            // the editor's noise plane, in samples across; 0 fits the pane
    float pixels_per_unit = 0;     // of pixel art; 0 for none

    bool operator==(const PreviewDesc&) const = default;
};

inline constexpr size_t most_emitters = 1024;

enum class EffectMode : uint8_t { spatial, flat }; // "3d" and "2d"

struct EffectDesc {
    std::string schema; // "$schema", kept for text editors
    std::string name;
    std::string description;
    uint32_t seed = 1;
    EffectMode mode = EffectMode::spatial;
    float repeat = 0; // births, noise and waves recur with this period, rounded to 1/60 s; 0 for never
    float scale = 1;
    float time_scale = 1;
    float hue_shift = 0;
    std::vector<ParameterDesc> parameters;
    std::vector<FieldDesc> fields;
    std::vector<WaveDesc> waves;
    std::vector<EmitterDesc> emitters;
    PreviewDesc preview;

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
