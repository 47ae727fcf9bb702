// How an emitter's particles are drawn. core/preset/geometry_tables.cpp, material_tables.cpp and drawing_tables.cpp
// explain each member.
#pragma once

#include "core/desc/geometry_desc.hpp"
#include "core/desc/material_desc.hpp"

namespace hibana {

struct TrailDesc : StripDesc {
    float duration = 0; // 0 for no trail
    int points = 8;
    float width = 1; // times the particle's size
    Curve width_along{{{0, 1}, {1, 0}}};
    bool linger = false;
    std::string texture = "builtin:beam";
    UvDesc uv;

    bool operator==(const TrailDesc&) const = default;
};

enum class DrawAs : uint8_t { sprite, stretched, ground, ribbon, ring, disc, cone, cylinder, dome, mesh, none };
enum class Facing : uint8_t { automatic, camera, camera_roll, axis, velocity, fixed };

struct DrawingDesc {
    DrawAs draw = DrawAs::sprite;
    float stretch = 0.05f; // seconds of travel
    Facing facing = Facing::automatic;
    float aspect = 1;
    glm::vec2 pivot{0, 0};
    glm::vec2 flip{0, 0};
    CornersDesc corners;
    FormDesc form;
    std::string mesh = "builtin:sphere";
    RibbonDesc ribbon;

    std::string texture = "builtin:glow";
    bool texture_premultiplied = false;
    float texture_fade = 0; // field textures: the share of the radius that fades out to a round edge
    Filter filter = Filter::linear;
    UvDesc uv;
    FlipbookDesc flipbook;
    SecondTextureDesc second_texture;
    Gradient texture_gradient;
    ErosionDesc erosion;
    float alpha_cutoff = 0;
    float edge_fade = 0;
    float face_fade = 0;
    float lighting = 0;

    TrailDesc trail;
    bool sort = false;
    float soft_distance = 0;
    bool depth_test = true;
    bool depth_write = false;
    Cull cull = Cull::none;
    Blend blend = Blend::alpha;
    HazeDesc haze;

    bool draws_quads() const { return draw <= DrawAs::ground; }
    bool draws_shapes() const { return draw >= DrawAs::ring && draw <= DrawAs::dome; }

    // Never automatic.
    Facing actual_facing() const {
        if (draw == DrawAs::stretched) return Facing::velocity;
        if (draw == DrawAs::ground) return Facing::fixed;
        if (facing != Facing::automatic) return facing;
        return draw == DrawAs::sprite ? Facing::camera : Facing::fixed;
    }

    // Whether a particle must keep the orientation that its emitter had at its birth.
    bool needs_axes() const {
        if (trail.duration > 0 && trail.lock != StripLock::camera) return true;
        if (draw == DrawAs::ribbon) return ribbon.lock != StripLock::camera;
        if (draw == DrawAs::none || draw == DrawAs::ground) return false;
        return actual_facing() != Facing::camera && actual_facing() != Facing::velocity;
    }

    bool operator==(const DrawingDesc&) const = default;
};

} // namespace hibana
