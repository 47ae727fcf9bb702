// Effekseer's F-curves: Bézier keys that it samples every few frames, and joins with straight lines.
#pragma once

#include "app/import/effekseer/element.hpp"
#include "app/import/effekseer/kinds.hpp"

#include <glm/vec2.hpp>

#include <functional>
#include <span>

namespace hibana::effekseer {

class FCurve {
public:
    // `curve` holds the channels, such as X or R. `life` is in frames.
    FCurve(const Element& curve, const char* channel, float without_keys, float life);

    float at(float life_share) const;

    bool depends_on_life() const { return in_frames_ && keys_.size() > 1; }
    Range offset() const { return offset_; } // random, and added

private:
    struct Key {
        glm::dvec2 place, left, right; // frame and value; the last two are handles
        bool linear;
    };
    enum class Edge { hold, loop, reverse };

    double exact_value(double frame) const;

    std::vector<Key> keys_;
    float without_keys_;
    bool in_frames_;
    double life_, step_;
    Edge before_, after_;
    Range offset_;
};

using LifeFunction = std::function<float(float life_share)>;

// The few shares of life, 0 and 1 among them, between which straight lines follow all these functions closely.
std::vector<float> turning_points(std::span<const LifeFunction> functions);

Curve fit_curve(const LifeFunction& function);

} // namespace hibana::effekseer
