#include "core/draw/geometry.hpp"

namespace hibana {

extern const Geometry quad_geometry, strip_geometry, shape_geometry, mesh_geometry;

const Geometry* find_geometry(uint32_t geometry) {
    static constexpr const Geometry* all[] = {&quad_geometry, &quad_geometry,  &quad_geometry,  &strip_geometry,
                                              &quad_geometry, &strip_geometry, &shape_geometry, &mesh_geometry};
    return geometry < std::size(all) ? all[geometry] : nullptr;
}

} // namespace hibana
