#pragma once

#include "opengl.hpp"

#include <string>

class Lettering {
public:
    Lettering();

    // Centred across the window, `down` of the way from its top.
    void draw(std::string text, float down, float scale, float aspect);

private:
    Shape letters_;
};
