// Effekseer's ways of colouring a particle over its life.
#pragma once

#include "app/import/effekseer/node.hpp"

namespace hibana::effekseer {

// Either a start and perhaps an end, or a gradient.
struct Paint {
    ColorTween tween;
    Gradient over_life;
    bool per_channel = false;

    Color mean_at(float life_share) const;
};

Color fixed_color(const Element& color, float missing_alpha = 1);

// Of a group that holds Type, Fixed, Random and so on.
Paint grouped_paint(Node& node, const Element& group);

// Of settings called NAME, NAME_Fixed, NAME_Random and so on.
Paint named_paint(Node& node, const Element& owner, const std::string& name, float missing_alpha = 1);

void paint_particles(const Paint& paint, EmitterDesc& emitter);

// To the nearest that a file's hexadecimal digits can say.
Color rounded(const Color& color);

} // namespace hibana::effekseer
