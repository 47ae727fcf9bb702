#include "core/draw/geometry.hpp"

namespace hibana {

extern const Geometry quad_geometry, strip_geometry, shape_geometry, mesh_geometry;

namespace {

struct GeometryRow {
    const Geometry& geometry;
    uint32_t draws;   // a bit for each DrawAs that it makes batches for
    uint32_t batches; // and for each hibana_geometry that those have
};

template <class... Values>
constexpr uint32_t bit_set(Values... values) {
    return ((1u << static_cast<uint32_t>(values)) | ...);
}

constexpr GeometryRow geometry_rows[] = {
    {quad_geometry, bit_set(DrawAs::sprite, DrawAs::stretched, DrawAs::ground),
     bit_set(HIBANA_GEOMETRY_SPRITES, HIBANA_GEOMETRY_STRETCHED, HIBANA_GEOMETRY_GROUND, HIBANA_GEOMETRY_QUADS)},
    {strip_geometry, bit_set(DrawAs::ribbon), bit_set(HIBANA_GEOMETRY_RIBBONS, HIBANA_GEOMETRY_STRIPS)},
    {shape_geometry, bit_set(DrawAs::ring, DrawAs::disc, DrawAs::cone, DrawAs::cylinder, DrawAs::dome),
     bit_set(HIBANA_GEOMETRY_SHAPES)},
    {mesh_geometry, bit_set(DrawAs::mesh), bit_set(HIBANA_GEOMETRY_MESHES)},
};

const Geometry* find_row(uint32_t GeometryRow::*set, uint32_t value) {
    for (const GeometryRow& row : geometry_rows)
        if (value < 32 && (row.*set >> value & 1)) return &row.geometry;
    return nullptr;
}

} // namespace

const Geometry* find_geometry(DrawAs draw) { return find_row(&GeometryRow::draws, static_cast<uint32_t>(draw)); }
const Geometry* find_geometry(uint32_t geometry) { return find_row(&GeometryRow::batches, geometry); }

} // namespace hibana
