// A validated description, worked into the immutable form that instances play.
#pragma once

#include "core/base/host.hpp"
#include "core/base/ramp.hpp"
#include "core/desc/effect_desc.hpp"
#include "core/desc/setting.hpp"
#include "core/noise/noise_field.hpp"
#include "core/noise/noise_wave.hpp"
#include "core/sim/constants.hpp"
#include "core/sim/path.hpp"
#include "core/sim/pool.hpp"
#include "core/sim/random.hpp"
#include "core/sim/schedule.hpp"
#include "core/sim/shape_source.hpp"
#include "core/sim/tween.hpp"

#include <atomic>

namespace hibana {

// Keyframes, a wave or a parameter that changes a setting. Without any of the three, `parameter` is the source.
struct Driver {
    const AnimationDesc* keys = nullptr;
    const NoiseWave* wave = nullptr;
    float amount = 0;
    uint32_t parameter = 0;

    std::optional<Control> control; // set in place of `setting` and `location`
    Setting setting{};
    ConstantLocation location{};
};

// What a particle's stored position is measured from.
enum class Follow : uint8_t {
    nothing,  // the world, or the emitter if that is local
    position, // its parent's position
    frame     // its parent's position and axes
};

struct EmitterProgram {
    struct SubEmitter {
        const SubEmitterDesc* desc;
        uint32_t emitter;
        Channel chance;
    };

    struct Options {
        bool aims_outward, keep_reach, has_orbit_end;
        bool has_size_end, size_end_linked, size_in_pixels;
        bool has_color_end, color_per_channel, color_clamped, premultiplied;
        bool has_rotation_end, lies_flat;
        Align align;
        RotationOrder rotation_order;
        InheritDesc inherit;
        FlipbookDesc flipbook;
    };

    const EmitterDesc* desc = nullptr;
    bool flat = false;
    bool local = false;
    bool plain_motion = false; // gravity, one drag and wind are all that act
    bool at_rest = false;      // it is posed, and only the pose moves its particles
    bool posed = false;        // its particles have authored motion, a parent or children
    bool mounted = false;      // it or a group above it is turned, scaled or animated, or a group is moved
    bool emits_by_distance = false;
    bool thins = false;      // a budget or LOD may leave out some of its births
    int world_collider = -1; // the first of that type, if its particles are in the world
    float world_forces = 0;
    bool uses_brightness = false;
    bool uses_rotation = false;
    bool passes_on_looks = false; // a child inherits its particles' size or colour
    bool looks_can_match = false; // in different instances; see look_alike()
    uint32_t driven = 0; // EmitterConstants::Part bits: those that any driver changes, its groups' mounts included
    uint32_t keyed = 0;  // the same for keyframes alone
    uint32_t capacity = 0;
    uint32_t key = 0;
    Layout layout;
    Options options{};

    bool orbits = false;
    const NoiseField* turbulence = nullptr;
    const NoiseField* mask = nullptr;
    std::shared_ptr<const ShapeSource> shape_source; // of a mesh or image shape; loading fills it in
    std::vector<SubEmitter> sub_emitters;
    uint32_t triggers = 0;          // a bit for each Trigger that a sub-emitter waits for
    std::vector<Driver> controls;   // in the order in which they apply
    std::vector<Driver> drivers;    // likewise
    std::vector<uint32_t> tints;    // colour parameters
    std::vector<uint32_t> children; // the emitters that each of its particles runs

    CurveRamp size_over_life, brightness_over_life, speed_over_life, turbulence_over_life, erosion_over_life;
    GradientRamp color_over_life;
    CurveRamp color_ease, fade_in_ease, fade_out_ease; // without steps when linear
    Schedule schedule;
    float longest_life = 0; // seconds, before any animation
    float hold = 0;         // ticks
    float stop_fade = 0;    // ticks
    float hue_shift = 0;    // degrees, from the groups that `outer_groups` and `inner_groups` leave out
    float rest_speed = 0;   // below this a particle has stopped, and keeps the heading that it had

    uint32_t frames = 1;
    uint32_t trail_interval = 1; // ticks between remembered positions

    EmitterConstants constants{};
    Mount mount{};

    int above = -1;  // its parent in the tree, which may be a group
    int parent = -1; // the emitter whose particles run this one
    Follow follow = Follow::nothing;
    bool ends_early = false;            // its particles can die before the time that was set at their birth
    uint32_t schedule_columns = 0;      // in the parent's pool: births owed, and births so far
    std::vector<uint32_t> outer_groups; // above the topmost ancestor that has particles, outermost first
    std::vector<uint32_t> inner_groups; // between the parent and this emitter, outermost first
    std::vector<uint32_t> causes;       // the emitters whose particles can directly cause births here

    std::array<Tween, 3> offset, angles, scale;
    Tween axis_angle, uniform_scale;
    Path path;
    int target = -1; // a point parameter
    CurveRamp target_ease;
    int beam_from = -1, beam_to = -1; // point parameters too

    bool has_parent() const { return parent >= 0; }
    bool has_offset() const { return path.used || offset[0].used || offset[1].used || offset[2].used; }
    bool controlled() const { return !controls.empty() || !tints.empty(); }

    uint32_t most_lingering() const { return layout.linger ? capacity : 0; }
    uint32_t slots() const { return slots_for(capacity) + most_lingering(); }
    uint32_t stride() const { return capacity == 0 ? 0 : stride_for(slots()); }
    uint64_t pool_bytes() const { return uint64_t{stride()} * layout.columns * sizeof(float); }
};

// What compiling needs from the parameter tables, which lie in a later layer.
struct TableFacts {
    std::optional<Setting> (*find_setting)(const EmitterDesc& emitter, std::string_view target);
    uint64_t (*fingerprint)(const EffectDesc& effect); // of all that decides how the effect plays
};

// Holds pointers into itself, so it stays where it was made.
struct Program {
    // `description` must be valid, with any presets inside it expanded.
    Program(EffectDesc description, const TableFacts& facts, SimdTarget simd, const Host& services);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    EffectDesc desc;
    SimdTarget target;
    Host host;
    Flicks lead = 0;        // the longest prewarm, played before time 0
    Flicks repeat = 0;      // whole ticks, or 0
    float longest_life = 0; // seconds
    bool endless = false;   // it gives births until it is stopped
    bool has_pixel_sizes = false;
    bool has_controls = false;
    std::vector<NoiseField> fields;
    std::vector<NoiseWave> waves;
    std::vector<EmitterProgram> emitters;
    std::vector<uint32_t> step_order; // each after those whose particles cause its births
    std::vector<uint32_t> parents;    // those that have children, in that order

    uint64_t pool_bytes() const;

    // Tells one effect's saved states from another's. Few games ask, so it is worked out at the first call.
    uint64_t fingerprint() const;

    // Whether `named` is that emitter, or a group that holds it at any depth.
    bool stands_for(uint32_t named, uint32_t emitter) const;

    // What fields and waves are sampled at.
    double noise_time(Flicks clock) const { return in_seconds(repeat > 0 ? clock % repeat : clock); }

private:
    TableFacts facts_;
    mutable std::atomic<uint64_t> fingerprint_ = 0;
};

} // namespace hibana
