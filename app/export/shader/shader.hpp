// A field as GLSL that gives the values of NoiseField::sample. docs/shaders.md describes the result.
#pragma once

#include "core/desc/export_desc.hpp"
#include "core/desc/field_desc.hpp"

#include <span>
#include <string>
#include <string_view>

namespace hibana {

// Text to paste after a shader's #version line. It defines `float FUNCTION(vec2 or vec3 p, float time)`
// and `vec4 FUNCTION_color(float value)`, and every other name in it starts with FUNCTION_ too.
// `field` must be valid, and `fields` hold those that it names. An empty `function` stands for
// shader_function_name(field.name); one that has a shader_name_problem() throws InputError.
std::string field_shader(const FieldDesc& field, std::span<const FieldDesc> fields, ShaderDialect dialect,
                         std::string_view function = {});

// A usable function name for any field name: "big waves" gives "hibana_big_waves".
std::string shader_function_name(std::string_view field_name);

// Why a GLSL function cannot have this name; empty if it can.
std::string shader_name_problem(std::string_view function);

} // namespace hibana
