// An emitter's settings as plain numbers: all that kernels read besides the program's curves and flags.
// The program holds them as the preset gives them; animation.hpp makes a changed copy for one moment.
#pragma once

#include "core/desc/emitter_desc.hpp"
#include "core/sim/shape.hpp"

#include <array>

namespace hibana {

// Exact motion over one step under linear drag and a steady acceleration a:
//   velocity' = velocity * keep + a * travel;  position' = position + velocity * travel + a * push
template <class T>
struct DragStep {
    T keep, travel, push;
};

struct TweenValues {
    Range start, end, speed, acceleration;
};

// Vectors have no z in a 2D effect, and directions have length 1.
struct EmitterConstants {
    struct Birth {
        float rate, rate_per_distance;
        Range lifetime, speed;
        glm::vec3 direction, velocity, velocity_spread;
        float spread, spread_cosine;
        float inherit_velocity, parent_velocity;
        float mask_frequency, mask_threshold, mask_softness;
        ShapeDimensions dimensions;
        Shape shape;
    };

    struct Motion {
        glm::vec3 gravity, wind;
        Range drag;
        DragStep<float> tick_drag; // for the least drag
        float turbulence_strength, turbulence_frequency;
        Range radial_acceleration, tangential_acceleration;
        glm::vec3 axis, orbit_axes[2];
        Range orbit_radius, orbit_radius_end, orbit_angle, orbit_speed;
    };

    struct Look {
        Range size, size_end;
        ColorRange color, color_end;
        float brightness, opacity, fade_in, fade_out;
        Range rotation, rotation_end, spin;
        bool color_varies; // from particle to particle, or from start to end
    };

    struct Pose {
        std::array<TweenValues, 3> offset, angles, scale;
        TweenValues axis_angle, uniform_scale;
        glm::vec3 axis;
        float axis_spread, axis_spread_cosine;
    };

    // Of a ring, a cone and their kin; it belongs to the look part.
    struct Form {
        TweenValues radius, inner_radius, height, inner_height, outer_height, middle, arc, arc_start;
    };

    // Bits that say which parts something reads or changes.
    enum Part : uint32_t { birth_part = 1, motion_part = 2, look_part = 4, pose_part = 8, mount_part = 16 };

    Motion motion;
    Look look;
    Birth birth;
    Pose pose;
    Form form;
    std::array<ForceDesc, most_forces> forces; // these two belong to the motion part
    std::array<ColliderDesc, most_colliders> colliders;
};

// Where an emitter or a group sits in its parent, and what a group passes on besides.
struct Mount {
    glm::vec3 position, rotation, scale;
    float hue_shift;
};

EmitterConstants constants_of(const EmitterDesc& desc, bool flat);
Mount mount_of(const EmitterDesc& desc);

// Works out again what follows from the settings in these parts.
void derive_constants(EmitterConstants& constants, const EmitterDesc& desc, bool flat, uint32_t parts);

struct ConstantLocation {
    EmitterConstants::Part part;
    uint32_t offset; // in bytes, into the Mount for mount_part and otherwise into EmitterConstants
};

// Where the number at `address` inside `desc` is copied to. It must be one that the tables let keys reach.
ConstantLocation locate_constant(const EmitterDesc& desc, const float* address);

} // namespace hibana
