// Pixel art: the scene is drawn small, one pixel to each cell of a grid that is fixed in the world, and then enlarged.
#pragma once

#include "core/desc/effect_desc.hpp"

#include <glm/mat4x4.hpp>

namespace hibana {

// All in pixels of the full picture, from its bottom left.
struct PixelGrid {
    double cell = 0;         // a cell's side; below 1 the grid is too fine to show
    glm::dvec2 corner{0};    // of the first cell; neither coordinate is above 0
    glm::ivec2 cells{0};     // enough to cover the picture
    glm::mat4 projection{1}; // for the small picture

    bool shows() const { return cell > 0.999; } // allows for rounding in a scale that is meant to be 1
};

// In perspective, preview.pixels_per_unit holds at the distance of the camera's target.
PixelGrid pixel_grid(const PreviewDesc& preview, const glm::mat4& view, const glm::mat4& projection,
                     glm::ivec2 picture);

// Zooms out to the nearest scale at which a cell is a whole number of pixels, and shifts the picture so that a cell
// starts at its top left corner. Changes nothing where the grid does not show.
glm::mat4 snap_to_pixel_grid(const PreviewDesc& preview, const glm::mat4& view, const glm::mat4& projection,
                             glm::ivec2 picture);

} // namespace hibana
