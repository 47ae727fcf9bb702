#include "core/sim/shape.hpp"

#include <algorithm>

namespace hibana {
namespace {

Shape::Form form_of(const EmitterDesc& emitter, bool flat) {
    using Form = Shape::Form;
    const Form round = emitter.shape.fill == ShapeFill::surface ? Form::ring : Form::disc;
    switch (emitter.shape.type) {
    case ShapeType::point:
        return emitter.aim == Aim::direction && emitter.orientation.align != Align::outward ? Form::point
               : flat                                                                       ? Form::ring
                                                                                            : Form::ball;
    case ShapeType::sphere:
    case ShapeType::hemisphere: return flat ? round : Form::ball;
    case ShapeType::box: return Form::box;
    case ShapeType::ring: return Form::ring;
    case ShapeType::disc: return round;
    case ShapeType::cone: return flat ? Form::wedge : Form::cone;
    case ShapeType::line: return Form::line;
    case ShapeType::polar: return Form::polar;
    case ShapeType::mesh:
    case ShapeType::image: return Form::source;
    }
    return Form::point;
}

} // namespace

Shape::Shape(const EmitterDesc& emitter, const ShapeDimensions& given, bool flat) : form(form_of(emitter, flat)) {
    transform.origin = emitter.position;
    const ShapeDesc& desc = emitter.shape;
    if (desc.type != ShapeType::point) {
        hollow = desc.fill == ShapeFill::surface;
        tints = desc.tint;
        even = desc.spacing == Spacing::even;
        if (form == Form::ring || form == Form::line || form == Form::polar || desc.type == ShapeType::mesh)
            steps = static_cast<uint32_t>(desc.steps);
        const float half_band = desc.type == ShapeType::ring ? given.thickness / 2 : 0;
        radius = given.radius + half_band;
        inner_radius = form == Form::ring ? std::max(given.radius - half_band, 0.0f) : 0;
        length = desc.type == ShapeType::mesh ? 1 : given.length;
        arc = given.arc / 360;
        if (desc.type == ShapeType::hemisphere) (flat ? arc : polar_span) /= 2;
        size = {given.size.x, given.size.y, flat ? 0 : given.size.z};
        rotation = rotation_matrix(flat ? glm::vec3(0, 0, given.rotation.z) : given.rotation);
        for (int axis = 0; axis < 3; ++axis) transform.axes[axis] = rotation[axis] * given.scale[axis];
    }
    closed = (form == Form::ring && arc == 1) || form == Form::polar;
    if (form == Form::polar) {
        polar = given.polar;
        polar.direction = unit_vector(polar.direction * glm::vec3(1, 1, flat ? 0 : 1));
        polar.axis = flat ? glm::vec3(0, 0, 1) : unit_vector(polar.axis);
        if (flat) polar.tilt = 0;
    }

    const glm::vec3 areas =
        flat ? glm::vec3(size.y, size.x, 0) : glm::vec3(size.y * size.z, size.x * size.z, size.x * size.y);
    if (const float total = areas.x + areas.y + areas.z; total > 0) {
        face_shares[0] = areas.x / total;
        face_shares[1] = (areas.x + areas.y) / total;
    }

    if (flat && (form == Form::ring || form == Form::disc)) {
        const glm::mat3 xz_to_xy({1, 0, 0}, {0, 0, 1}, {0, -1, 0});
        rotation = rotation * xz_to_xy;
        transform.axes = transform.axes * xz_to_xy;
    }
}

} // namespace hibana
