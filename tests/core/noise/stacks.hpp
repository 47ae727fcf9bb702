// Fields that use other fields, for the tests of the kernels and of the shaders.
#pragma once

#include "core/noise/noise_rules.hpp"
#include "tests/core/noise/fields.hpp"

namespace hibana::testing {

using Fields = std::vector<FieldDesc>;

inline std::string preset_of_fields(const std::string& fields) {
    return R"({"format": "hibana", "version": 1, "fields": [)" + fields + "]}";
}

inline Fields fields_from(const std::string& json) {
    const Preset preset = read_preset(preset_of_fields(json));
    if (!preset.ok()) throw std::runtime_error(describe(preset.problems, ""));
    return preset.desc.fields;
}

inline std::string text_of(const Fields& fields) { return write_preset({.fields = fields}); }

// A stack and five more fields of any type, each with any feature and free to use those after it. All are continuous,
// apart from the centre of a polar map and the seam of a pattern in one.
inline Fields random_stack(Dice& dice) {
    constexpr uint32_t count = 6;
    Fields fields;
    for (uint32_t i = 0; i < count; ++i) {
        auto type = static_cast<NoiseType>(dice.below(std::size(noise_type_names)));
        if (i == 0 || (i == 1 && dice.one_in(2))) type = NoiseType::layers;
        if (type == NoiseType::angular || type == NoiseType::image) type = NoiseType::perlin;
        const bool solid = !basis_of(type).planar && dice.one_in(3);
        FieldDesc field = dice.varied({.name = std::to_string(i), .type = type, .dimensions = solid ? 3 : 2});
        const auto later = [&] { return std::to_string(i + 1 + dice.below(count - 1 - i)); };
        field.tile = false;
        field.offset = dice.one_in(2) ? glm::dvec2(0) : glm::dvec2(dice.between(-1, 1), 0.3);
        field.octaves = std::min(field.octaves, 2);
        field.warp.strength /= 3;
        field.value = dice.between(-1, 1);
        field.profile = static_cast<WaveProfile>(dice.below(4));
        field.softness = dice.between(0.5f, 1);
        field.diagonal = dice.one_in(2);
        field.sides = static_cast<int>(dice.below(8));
        if (dice.one_in(4) && i + 1 < count) field.warp = {.strength = dice.between(0.05f, 0.2f), .field = later()};
        if (dice.one_in(4)) field.warp.direction = {dice.one_in(2) ? 0 : 0.5f, -1};
        if (dice.one_in(5)) field.rotation = dice.between(-180, 180);
        if (dice.one_in(5)) field.stretch = {dice.between(0.7f, 2), -1.3f};
        if (dice.one_in(6)) field.mirror = static_cast<FieldMirror>(1 + dice.below(3));
        field.polar =
            basis_of(type).uses("octaves") && dice.one_in(6) && field.warp.field.empty() && field.offset.y != 0;
        field.full_range = dice.one_in(8);
        if (dice.one_in(8)) field.terraces = 3, field.terrace_softness = 0.7f;
        if (dice.one_in(5)) field.scroll = {dice.between(-1, 1), 0.6f};
        if (basis_of(type).spans_picture) field.scroll = {0, 0};
        if (type == NoiseType::layers) field.speed = 0, field.scroll = {0, 0};
        for (uint32_t layer = 1 + dice.below(3); type == NoiseType::layers && i + 1 < count && layer > 0; --layer)
            field.layers.push_back({later(), static_cast<LayerBlend>(field.layers.empty() ? 0 : dice.below(9)),
                                    dice.one_in(2) ? 1 : dice.between(-1, 1), dice.one_in(3) ? later() : ""});
        fields.push_back(field);
    }
    return fields;
}

} // namespace hibana::testing
