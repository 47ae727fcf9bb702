// An emitter as the artist edits it. core/preset/emitter_table.cpp explains each member.
#pragma once

#include "core/desc/animation_desc.hpp"
#include "core/desc/drawing_desc.hpp"
#include "core/desc/motion_desc.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hibana {

struct BurstDesc {
    float time = 0;
    int count = 10;
    int cycles = 1; // 0 repeats for ever
    float interval = 1;
    float time_spread = 0;     // the whole series comes up to this much later
    float interval_spread = 0; // each time but the first strays within a window this wide, and at most the interval

    bool operator==(const BurstDesc&) const = default;
};

enum class ShapeType : uint8_t { point, sphere, hemisphere, box, ring, disc, cone, line, mesh, image, polar };
enum class ShapeFill : uint8_t { volume, surface };
enum class Spacing : uint8_t { random, even };

// A point at `distance` along `direction`, tilted about x and then turned about `axis`. Each is uniform in its range.
struct PolarDesc {
    Range distance = 1;
    glm::vec3 direction{0, 1, 0};
    Range tilt = 0;
    Range turn = 0;
    glm::vec3 axis{0, 1, 0};
    float jitter = 0; // added to the turn, either way

    bool operator==(const PolarDesc&) const = default;
};

// Before `rotation` (about x, then y, then z): rings and discs lie in the xz plane, a hemisphere bulges
// towards +y, a cone has its tip at the origin and its base at y = length, and a line runs along x,
// centred. In a 2D effect each is its flat counterpart in the xy plane.
struct ShapeDesc {
    ShapeType type = ShapeType::point;
    float radius = 1;
    float thickness = 0; // ring: the band reaches half of this either side of the radius
    float length = 1;
    glm::vec3 size{1, 1, 1}; // box: full extents
    float arc = 360;
    ShapeFill fill = ShapeFill::volume;
    Spacing spacing = Spacing::random;
    int steps = 0; // places along a ring, a line or a polar turn; 0 for anywhere
    glm::vec3 rotation{0, 0, 0};
    glm::vec3 scale{1, 1, 1};
    std::string mesh = "builtin:sphere";
    std::string image = "builtin:star"; // in the xy plane, centred, and `length` wide
    float threshold = 0.5f;             // of the image's alpha
    bool tint = false;                  // by the colour of the mesh or image at the place of birth
    PolarDesc polar;

    bool has_source() const { return type == ShapeType::mesh || type == ShapeType::image; }

    bool operator==(const ShapeDesc&) const = default;
};

// Point parameters that the ends of a line shape are stretched to.
struct BeamDesc {
    std::string from; // empty for the emitter's position
    std::string to;   // empty for no beam

    bool operator==(const BeamDesc&) const = default;
};

struct MaskDesc {
    std::string field; // empty for no mask
    float frequency = 1;
    float threshold = 0;
    float softness = 0;

    bool operator==(const MaskDesc&) const = default;
};

struct TurbulenceDesc {
    std::string field; // empty for no turbulence
    float strength = 1;
    float frequency = 1;
    glm::vec3 scroll{0, 0, 0};
    Curve over_life;

    bool operator==(const TurbulenceDesc&) const = default;
};

// Adds radius * (cos a, sin a) to the position, in the plane across the emitter's axis, with
// a = angle + speed * age. In a 2D effect that is (x, y), anticlockwise.
struct OrbitDesc {
    Range radius = 0;
    std::optional<Range> radius_end;
    Range angle{0, 360};
    Range speed = 0;

    bool operator==(const OrbitDesc&) const = default;
};

enum class Anchor : uint8_t { effect, world };
enum class ForceType : uint8_t { attractor, vortex };

// Positions of forces and colliders are in the effect's space, not relative to the emitter.
struct ForceDesc {
    ForceType type = ForceType::attractor;
    glm::vec3 position{0, 0, 0};
    glm::vec3 axis{0, 1, 0};
    float strength = 1;
    float pull = 0;   // vortex: towards its axis
    float radius = 0; // the force fades to nothing here; 0 reaches everywhere
    float kill_radius = 0;
    Anchor anchor = Anchor::effect;

    bool operator==(const ForceDesc&) const = default;
};

enum class ColliderType : uint8_t { plane, sphere, world };

struct ColliderDesc {
    ColliderType type = ColliderType::plane;
    glm::vec3 position{0, 0, 0};
    glm::vec3 normal{0, 1, 0};
    float radius = 1;
    float bounce = 0.5f;
    float friction = 0;
    bool die = false;
    Anchor anchor = Anchor::effect;

    bool operator==(const ColliderDesc&) const = default;
};

enum class Trigger : uint8_t { birth, death, collision, flight };

struct SubEmitterDesc {
    std::string emitter;
    Trigger on = Trigger::death;
    int count = 1; // each time; each second for `flight`
    float chance = 1;
    float inherit_velocity = 0;
    bool inherit_color = false;

    bool operator==(const SubEmitterDesc&) const = default;
};

inline constexpr size_t most_forces = 16;
inline constexpr size_t most_colliders = 16;

enum class StartOn : uint8_t { play, stop };
enum class Space : uint8_t { world, local };
enum class Aim : uint8_t { direction, outward };
enum class SizeUnit : uint8_t { world, pixels };

struct EmitterDesc : DrawingDesc {
    std::string name;
    bool enabled = true;
    bool scenery = false; // only previews show it
    uint32_t seed = 0;

    bool group = false; // has no particles: only a transform and a start time for its children
    std::string preset; // a file whose emitters become its children on loading; makes it a group
    std::string parent;
    InheritDesc inherit;

    int capacity = 1000;
    float lod_distance = 0;
    float rate = 0;
    float rate_per_distance = 0;
    std::vector<BurstDesc> bursts; // times count from the end of the delay
    float delay = 0;
    float duration = 0; // 0 emits for ever
    bool loop = false;  // after duration + pause, starts again without the delay
    float pause = 0;
    float prewarm = 0;
    StartOn start_on = StartOn::play;
    float stop_fade = 0;

    glm::vec3 position{0, 0, 0};
    TransformDesc transform;
    Space space = Space::world;
    ShapeDesc shape;
    BeamDesc beam;
    MaskDesc mask;

    Range lifetime = 1;
    float hold = 0; // lived after the lifetime, with all that goes by the share of life at its end
    Range speed = 0;
    Aim aim = Aim::direction; // outward: away from the shape's centre, even at radius 0
    glm::vec3 direction{0, 1, 0};
    float spread = 0;                   // the cone's half angle; uniform in angle in a 2D effect
    glm::vec3 velocity{0, 0, 0};        // added to the launch
    glm::vec3 velocity_spread{0, 0, 0}; // plus or minus, on each axis separately
    float inherit_velocity = 0;
    bool keep_reach = false; // with k = lifetime.max / its lifetime: launch and spin times k, gravity times k^2
    Curve speed_over_life;   // scales the launch velocity, and not what forces have added

    glm::vec3 gravity{0, 0, 0};
    Range drag = 0;
    glm::vec3 wind{0, 0, 0};
    float world_forces = 1;
    Range radial_acceleration = 0;     // away from where the emitter was at the particle's birth
    Range tangential_acceleration = 0; // anticlockwise about `axis` through the same point
    glm::vec3 axis{0, 1, 0};           // always +z in a 2D effect
    OrbitDesc orbit;
    TurbulenceDesc turbulence;
    std::vector<ForceDesc> forces;
    std::vector<ColliderDesc> colliders;
    std::vector<SubEmitterDesc> sub_emitters;

    OffsetDesc offset;
    PathDesc path;
    TargetDesc target;
    OrientationDesc orientation;
    ScaleDesc scale;

    Range size = 0.25f;
    std::optional<Range> size_end; // reached linearly
    bool size_end_linked = false;  // one random number picks both ends
    Curve size_over_life;
    SizeUnit size_unit = SizeUnit::world;

    ColorRange color;
    std::optional<ColorRange> color_end; // clamped to 0..1 only when drawn
    Ease color_ease;
    bool color_per_channel = false;
    bool color_clamped = false; // clamps the drawn start and end colours before blending between them
    Gradient color_over_life;
    float brightness = 1;
    Curve brightness_over_life;
    float opacity = 1;
    float fade_in = 0;
    Ease fade_in_ease;
    float fade_out = 0;
    Ease fade_out_ease;
    float hue_shift = 0;

    Range rotation = 0; // anticlockwise
    std::optional<Range> rotation_end;
    Range spin = 0;
    bool rotate_to_launch = false; // adds the launch direction's angle from +x in the xy plane

    std::vector<AnimationDesc> animation;
    std::vector<ModulationDesc> modulation;
    std::vector<BindingDesc> bindings;

    bool is_group() const { return group || !preset.empty(); }

    bool operator==(const EmitterDesc&) const = default;
};

// Designated initialisers cannot name the members of a base.
inline EmitterDesc with_drawing(EmitterDesc emitter, DrawingDesc drawing) {
    static_cast<DrawingDesc&>(emitter) = std::move(drawing);
    return emitter;
}

} // namespace hibana
