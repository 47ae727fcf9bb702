#include "app/document/field_edits.hpp"

#include "app/document/variations.hpp"
#include "core/noise/basis/basis.hpp"
#include "core/noise/noise_rules.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr FieldStarter field_starter_list[] = {
    {"noise", [] { return FieldDesc{.type = NoiseType::even_simplex, .octaves = 4}; }},
    {"ridges", [] { return FieldDesc{.octaves = 5, .fractal = Fractal::ridged}; }},
    {"cracks",
     [] {
         return FieldDesc{.type = NoiseType::cellular, .cells = {6, 6}, .feature = CellFeature::edges};
     }},
    {"stripes", [] { return FieldDesc{.type = NoiseType::stripes}; }},
    {"rings",
     [] {
         return FieldDesc{.type = NoiseType::rings, .cells = {12, 12}};
     }},
    {"ramp", [] { return FieldDesc{.type = NoiseType::linear}; }},
    {"shape", [] { return FieldDesc{.type = NoiseType::shape}; }},
    {"image", [] { return FieldDesc{.type = NoiseType::image, .image = "builtin:star"}; }},
    {"constant", [] { return FieldDesc{.type = NoiseType::constant, .value = 0.5f}; }},
    {"stack", [] { return FieldDesc{.type = NoiseType::layers}; }},
};

} // namespace

std::span<const FieldStarter> field_starters() { return field_starter_list; }

void add_layer(EffectDesc& effect, size_t stack, const std::string& source) {
    FieldDesc& field = effect.fields[stack];
    field.layers.push_back({.field = source});
    // The stack then tiles no longer, which its layer list says.
    if (!tiles(effect.fields[static_cast<size_t>(index_of(effect.fields, source))], effect.fields)) field.tile = false;
}

void add_layer(EffectDesc& effect, size_t stack, const FieldStarter& starter) {
    const FieldDesc& parent = effect.fields[stack];
    FieldDesc source = starter.make();
    const NoiseBasis& basis = basis_of(source.type);
    source.name = unique_name(effect, PartKind::field, std::string(starter.name));
    source.seed = basis.uses("seed") ? next_seed(static_cast<uint32_t>(effect.fields.size())) : 1;
    source.tile = (parent.tile || (!parent.layers.empty() && tiles(parent, effect.fields))) &&
                  basis.tiling == NoiseBasis::Tiling::on_request;
    if (basis.uses("dimensions")) source.dimensions = parent.dimensions;
    effect.fields.push_back(source);
    add_layer(effect, stack, source.name);
}

void move_layer(FieldDesc& stack, size_t from, size_t to) {
    const LayerDesc moved = stack.layers[from];
    stack.layers.erase(stack.layers.begin() + static_cast<ptrdiff_t>(from));
    stack.layers.insert(stack.layers.begin() + static_cast<ptrdiff_t>(to), moved);
}

void tile_with_sources(EffectDesc& effect, size_t field) {
    for (const FieldDesc* source : sources_of(effect.fields[field], effect.fields))
        effect.fields[static_cast<size_t>(source - effect.fields.data())].tile = true;
    effect.fields[field].tile = true;
}

void fix_field_conflicts(EffectDesc& effect) {
    for (FieldDesc& field : effect.fields) {
        for (const Conflict& conflict : conflicts(field)) {
            const auto whole = [](float cells) { return std::max(1.0f, std::round(cells)); };
            if (conflict.key == "dimensions") field.dimensions = 2;
            if (conflict.key == "cells") field.cells = {whole(field.cells.x), whole(field.cells.y)};
            if (conflict.key == "depth") field.depth = whole(field.depth);
            if (conflict.key == "layers" && field.type != NoiseType::layers) field.layers.clear();
            if (conflict.key == "speed" || conflict.key == "scroll") {
                field.speed = 0;
                field.scroll = {0, 0};
            }
        }
        for (float* stretch : {&field.stretch.x, &field.stretch.y})
            if (std::abs(*stretch) < static_cast<float>(min_stretch)) *stretch = static_cast<float>(min_stretch);
    }
}

} // namespace hibana
