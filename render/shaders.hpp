// The GLSL source of every way to draw a batch.
#pragma once

#include <string>

namespace hibana::render {

enum class Shape : unsigned char { point, sprite, stretched, ground, ribbon };

// Features are compiled in, so that a batch pays only for those it uses.
struct ShaderVariant {
    Shape shape = Shape::point;
    bool flipbook = false;
    bool erosion = false;
    bool soft = false;
    bool overdraw = false;

    bool operator==(const ShaderVariant&) const = default;
};

std::string vertex_source(const ShaderVariant& variant);
std::string fragment_source(const ShaderVariant& variant);

} // namespace hibana::render
