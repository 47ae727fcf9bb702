#include "app/document/starters.hpp"

#include "app/document/field_edits.hpp"
#include "app/document/keyframes.hpp"
#include "app/document/numbers.hpp"
#include "app/document/variations.hpp"
#include "core/noise/noise_rules.hpp"
#include "core/noise/noise_wave.hpp"
#include "core/platform/files.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

Gradient fade_in_and_out() { return {{{0, {1, 1, 1, 0}}, {0.15f, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}}; }

ColorRange one_color(uint32_t rgba) { return {color_from_bytes(rgba), color_from_bytes(rgba)}; }

EmitterDesc plain() {
    return with_drawing({.capacity = 2000,
                         .rate = 60,
                         .lifetime = {1, 1.6f},
                         .speed = {0.8f, 1.3f},
                         .spread = 20,
                         .size = {0.25f, 0.4f},
                         .color_over_life = {{{0, color_from_bytes(0x8fe0ff00)},
                                              {0.15f, color_from_bytes(0x5cb8ff99)},
                                              {1, color_from_bytes(0x7a4dff00)}}}},
                        {.blend = Blend::additive});
}

EmitterDesc sparks() {
    return with_drawing({.rate = 25,
                         .shape = {.type = ShapeType::sphere, .radius = 0.2f},
                         .lifetime = {0.8f, 1.8f},
                         .speed = {1, 2.5f},
                         .spread = 25,
                         .drag = 0.6f,
                         .size = {0.04f, 0.08f},
                         .color = one_color(0xffb347ff),
                         .color_over_life = {{{0.5f, {1, 1, 1, 1}}, {1, color_from_bytes(0xff502000)}}},
                         .brightness = 2},
                        {.draw = DrawAs::stretched, .texture = "builtin:spark", .blend = Blend::additive});
}

EmitterDesc smoke() {
    return with_drawing({.rate = 10,
                         .position = {0, 0.6f, 0},
                         .lifetime = {2.5f, 3.5f},
                         .speed = {0.5f, 0.8f},
                         .spread = 12,
                         .size = {1.2f, 1.7f},
                         .size_over_life = {{{0, 0.35f}, {1, 1}}},
                         .color = one_color(0x70707459),
                         .color_over_life = fade_in_and_out(),
                         .rotation = {0, 360},
                         .spin = {-25, 25}},
                        {.texture = "builtin:smoke"});
}

EmitterDesc burst() {
    return with_drawing({.bursts = {{.count = 150}},
                         .position = {0, 1, 0},
                         .lifetime = {0.7f, 1.4f},
                         .speed = {1.5f, 4},
                         .spread = 180,
                         .gravity = {0, -1.5f, 0},
                         .drag = 2.5f,
                         .size = {0.12f, 0.25f},
                         .size_over_life = {{{0, 1}, {1, 0}}},
                         .color = {color_from_bytes(0x5ee0ffff), color_from_bytes(0xe05cffff)},
                         .brightness = 2},
                        {.texture = "builtin:star", .blend = Blend::additive});
}

constexpr EmitterStarter starters[] = {{"glow", "A plain stream of soft lights, to make anything from.", plain},
                                       {"sparks", "Small hot streaks.", sparks},
                                       {"smoke", "Slow puffs that grow and fade.", smoke},
                                       {"burst", "Many particles at once, in all directions.", burst}};

template <class Desc>
Part append(EffectDesc& effect, std::vector<Desc>& parts, PartKind kind, Desc part) {
    part.name = unique_name(effect, kind, part.name);
    parts.push_back(std::move(part));
    return {kind, parts.size() - 1};
}

// Null when the list holds something else.
template <class Desc>
std::vector<Desc>* items_as(const List& list) {
    return list.table == &table_of<Desc>() ? static_cast<std::vector<Desc>*>(list.vector) : nullptr;
}

// One point is no path yet, so the first brings a second.
void extend_path(std::vector<PathPointDesc>& points, float scale) {
    if (points.empty()) points.emplace_back();
    points.push_back({points.back().position + glm::vec3(1, points.size() % 2 ? 0.5f : -0.5f, 0) * scale});
}

const std::string& first_or_new(EffectDesc& effect, PartKind kind) {
    if (parts_of(effect, kind).size() == 0) add_part(effect, kind);
    return part_name(effect, {kind, 0});
}

} // namespace

std::span<const EmitterStarter> emitter_starters() { return starters; }

EffectDesc new_effect() {
    EffectDesc effect;
    effect.preview.camera.position = {0, 1.8f, 4.5f};
    effect.preview.background = color_from_bytes(0x0b0c10ff);
    effect.preview.poster_time = 2;
    return effect;
}

float world_scale(const EffectDesc& effect) {
    const CameraDesc& camera = effect.preview.camera;
    const bool flat = camera.projection == Projection::orthographic;
    const float span = flat ? camera.height : glm::distance(camera.position, camera.target);
    return std::pow(10.0f, std::clamp(std::round(std::log10(std::max(span, 1.0f) / 6)), 0.0f, 4.0f));
}

Part add_emitter(EffectDesc& effect, const EmitterStarter& starter) {
    EmitterDesc emitter = starter.make();
    emitter.name = starter.name;
    const float scale = world_scale(effect);
    for (float* length : {&emitter.speed.min, &emitter.speed.max, &emitter.size.min, &emitter.size.max,
                          &emitter.position.y, &emitter.gravity.y})
        *length = static_cast<float>(round_to_digits(*length * scale, 4));
    if (emitter.shape.type != ShapeType::point) emitter.shape.radius *= scale;
    return append(effect, effect.emitters, PartKind::emitter, std::move(emitter));
}

Part add_group(EffectDesc& effect) {
    return append(effect, effect.emitters, PartKind::emitter, {.name = "group", .group = true});
}

Part add_placed_preset(EffectDesc& effect, const std::string& path) {
    return append(effect, effect.emitters, PartKind::emitter,
                  {.name = utf8_of(path_from_utf8(path).stem()), .preset = path});
}

Part add_part(EffectDesc& effect, PartKind kind) {
    const uint32_t seed = next_seed(static_cast<uint32_t>(effect.fields.size() + effect.waves.size()));
    switch (kind) {
    case PartKind::emitter: return add_emitter(effect, starters[0]);
    case PartKind::field:
        return append(effect, effect.fields, kind,
                      {.name = "noise", .type = NoiseType::even_simplex, .seed = seed, .octaves = 3});
    case PartKind::wave:
        return append(effect, effect.waves, kind,
                      {.name = "wave", .seed = seed, .segments = 8, .degree = 4, .speed = 3});
    case PartKind::parameter: return append(effect, effect.parameters, kind, {.name = "intensity"});
    default: return {};
    }
}

void add_item(EffectDesc& effect, const List& list) {
    const float scale = world_scale(effect);
    if (auto* bursts = items_as<BurstDesc>(list))
        bursts->push_back({.time = bursts->empty() ? 0 : bursts->back().time + 0.5f, .count = 50});
    else if (auto* forces = items_as<ForceDesc>(list))
        forces->push_back({.position = {scale, 1.5f * scale, 0}, .strength = 3 * scale});
    else if (auto* waves = items_as<ModulationDesc>(list))
        waves->push_back({.wave = first_or_new(effect, PartKind::wave), .target = "brightness"});
    else if (auto* bindings = items_as<BindingDesc>(list))
        bindings->push_back({.parameter = first_or_new(effect, PartKind::parameter)});
    else if (auto* points = items_as<PathPointDesc>(list)) extend_path(*points, scale);
    else if (auto* layers = items_as<LayerDesc>(list)) {
        const auto stack = std::ranges::find(effect.fields, layers, [](FieldDesc& field) { return &field.layers; });
        add_layer(effect, static_cast<size_t>(stack - effect.fields.begin()), field_starters().front());
    } else list.insert(list.size(), list.table->defaults);
}

void fix_conflicts(EffectDesc& effect) {
    for (EmitterDesc& emitter : effect.emitters) drop_stale_drivers(emitter);
    fix_field_conflicts(effect);
    for (WaveDesc& wave : effect.waves)
        if (!conflicts(wave).empty()) fix_slopes(wave);
}

void match_look_to_drawing(EmitterDesc& emitter) {
    const DrawingDesc plain_look;
    if (emitter.texture != plain_look.texture) return;
    if (emitter.draws_shapes()) emitter.texture = "builtin:beam";
    if (emitter.draw != DrawAs::mesh) return;
    emitter.texture = "builtin:square";
    if (emitter.blend != plain_look.blend) return;
    emitter.blend = Blend::opaque;
    emitter.depth_write = true;
    emitter.cull = Cull::back;
    emitter.lighting = 1;
}

void match_camera_to_mode(EffectDesc& effect) {
    CameraDesc& camera = effect.preview.camera;
    const bool flat = effect.mode == EffectMode::flat;
    const double height_per_distance = 2 * std::tan(glm::radians(double{camera.fov}) / 2);
    double distance = glm::distance(camera.position, camera.target);
    if (flat && camera.projection == Projection::perspective)
        camera.height = static_cast<float>(round_to_digits(std::clamp(distance * height_per_distance, 0.01, 1e5), 3));
    if (!flat && camera.projection == Projection::orthographic)
        distance = std::min(camera.height / height_per_distance, 1e5);
    camera.projection = flat ? Projection::orthographic : Projection::perspective;
    camera.target.z = 0;
    camera.position = camera.target + glm::vec3(0, 0, round_to_digits(distance, 3));
    if (!flat) camera.position.y = static_cast<float>(round_to_digits(camera.target.y + distance / 6, 3));
}

void fix_slopes(WaveDesc& wave) {
    WaveDesc seeded = wave;
    seeded.slopes.clear();
    const NoiseWave drawn(seeded);
    const auto knots = static_cast<size_t>(wave.segments) + 1;
    for (size_t knot = wave.slopes.size(); knot < knots; ++knot)
        wave.slopes.push_back(static_cast<float>(round_to_resolution(drawn.slope(static_cast<int64_t>(knot)), 0.001)));
    wave.slopes.resize(knots);
}

} // namespace hibana
