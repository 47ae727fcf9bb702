// The stage on which the editor and the commands show a preset. core/preset/effect_table.cpp explains each member.
#pragma once

#include "core/base/values.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace hibana {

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
    bool scenery = true;
    BloomDesc bloom;
    bool linear = false; // blends as a game with an sRGB or HDR target does
    MotionDesc motion;
    float duration = 5;            // the timeline's length
    float stop_time = 0;           // when the effect is told to stop; 0 for never
    float poster_time = 1;         // the moment shown in thumbnails
    Levels levels = Levels::fixed; // the editor's noise plane
    int plane_size = 0;            // the editor's noise plane, in samples across; 0 fits the pane
    float pixels_per_unit = 0;     // of pixel art; 0 for none

    bool operator==(const PreviewDesc&) const = default;
};

} // namespace hibana
