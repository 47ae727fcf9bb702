#include "app/preview/pixel_grid.hpp"

#include <glm/common.hpp>

namespace hibana {
namespace {

// A projection whose picture is this part of the old one's, given in its pixels.
glm::mat4 cropped(const glm::mat4& projection, glm::dvec2 picture, glm::dvec2 corner, glm::dvec2 size) {
    glm::dmat4 crop(1);
    for (int axis = 0; axis < 2; ++axis) {
        crop[axis][axis] = picture[axis] / size[axis];
        crop[3][axis] = (picture[axis] - 2 * corner[axis]) / size[axis] - 1;
    }
    return crop * glm::dmat4(projection);
}

} // namespace

PixelGrid pixel_grid(const PreviewDesc& preview, const glm::mat4& view, const glm::mat4& projection,
                     glm::ivec2 picture) {
    const double per_unit = preview.pixels_per_unit;
    if (per_unit <= 0) return {};
    const glm::dvec2 size(picture);
    const glm::dmat4 to_clip = glm::dmat4(projection) * glm::dmat4(view);
    const glm::dvec4 target = to_clip * glm::dvec4(preview.camera.target, 1);
    if (!(target.w > 0)) return {};
    // A camera that is inside one cell still gets a picture.
    PixelGrid grid{.cell = std::min(size.y / 2 * projection[1][1] / target.w / per_unit, size.y)};
    if (!grid.shows()) return grid;

    const glm::dvec3 grid_point = glm::round(glm::dvec3(preview.camera.target) * per_unit) / per_unit;
    const glm::dvec2 anchor = (glm::dvec2(to_clip * glm::dvec4(grid_point, 1)) / target.w + 1.0) / 2.0 * size;
    grid.corner = anchor - glm::ceil(anchor / grid.cell) * grid.cell;
    grid.cells = glm::ceil((size - grid.corner) / grid.cell);
    grid.projection = cropped(projection, size, grid.corner, glm::dvec2(grid.cells) * grid.cell);
    return grid;
}

glm::mat4 snap_to_pixel_grid(const PreviewDesc& preview, const glm::mat4& view, const glm::mat4& projection,
                             glm::ivec2 picture) {
    const PixelGrid loose = pixel_grid(preview, view, projection, picture);
    if (!loose.shows()) return projection;
    const double cell = std::floor(loose.cell + 0.001);
    const glm::dvec2 size(picture), wider = size * loose.cell / cell;
    const glm::mat4 zoomed = cropped(projection, size, (size - wider) / 2.0, wider);
    const glm::dvec2 offset = pixel_grid(preview, view, zoomed, picture).corner - glm::dvec2(0, size.y);
    return cropped(zoomed, size, offset - glm::round(offset / cell) * cell, size);
}

} // namespace hibana
