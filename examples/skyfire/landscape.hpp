// A night sky over mountains, whose heights are a Hibana noise field.
#pragma once

#include "effects.hpp"
#include "opengl.hpp"

struct Light {
    glm::vec3 position;
    glm::vec3 color;
};

class Landscape {
public:
    Landscape();

    // From the effect's field "terrain". Without one, the land is flat. The scene's particles bounce on it.
    void rebuild(const hibana::Effect& valley, hibana::Scene& scene);

    float height_at(float x, float z) const;

    void draw(const Camera& camera, std::span<const Light> lights) const;

private:
    hibana::Field field_;
    hibana_handle collider_ = 0;
    Shape sky_;
    Shape land_;
};
