// Edits of fields that keep the effect valid.
#pragma once

#include "app/document/parts.hpp"

namespace hibana {

// A field to start from.
struct FieldStarter {
    std::string_view name;
    FieldDesc (*make)();
};

std::span<const FieldStarter> field_starters();

// Appends a layer of the field called `source` to the stack at this index.
void add_layer(EffectDesc& effect, size_t stack, const std::string& source);

// The same with a new field, which tiles if the stack does and it can.
void add_layer(EffectDesc& effect, size_t stack, const FieldStarter& starter);

void move_layer(FieldDesc& stack, size_t from, size_t to);

// Turns `tile` on for a field and all that it uses.
void tile_with_sources(EffectDesc& effect, size_t field);

// Adjusts what an edit has left in conflict where the remedy is plain, such as the keys that a new type cannot have.
void fix_field_conflicts(EffectDesc& effect);

} // namespace hibana
