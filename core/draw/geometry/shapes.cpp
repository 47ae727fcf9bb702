// Rings, discs, cones, cylinders and domes: a profile from an inner edge to an outer one, swept round an axis.
#include "core/base/math.hpp"
#include "core/draw/geometry.hpp"
#include "core/draw/geometry/shape_kernel.hpp"
#include "core/draw/particle_batcher.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace hibana {
namespace {

constexpr uint32_t most_segments = 256;
constexpr uint32_t most_bands = TriangleWriter::most_rows / 2;

FormCurves::Tint form_tint(const ColorTween& desc) { return {&desc, desc.end ? desc.ease.ramp() : CurveRamp()}; }

class ShapeBatcher : public ParticleBatcher {
public:
    explicit ShapeBatcher(const BatchSource& source) : ParticleBatcher(source, false), form_(desc.form) {
        const bool level = desc.draw == DrawAs::ring || desc.draw == DrawAs::disc;
        const bool driven = program.driven & EmitterConstants::look_part;
        using Form = EmitterConstants::Form;
        using Number = FormCurves::Number;
        curves_ = {
            {desc.draw == DrawAs::ring ? Number{Tween(form_.inner_radius, driven), &Form::inner_radius} : Number{},
             Number{Tween(form_.radius, driven), &Form::radius},
             level ? Number{Tween(form_.inner_height, driven), &Form::inner_height}
                   : Number{Tween(form_.height, driven), &Form::height},
             Number{Tween(form_.outer_height, driven), &Form::outer_height},
             Number{Tween(form_.middle, driven), &Form::middle},
             Number{Tween(form_.arc_start, driven), &Form::arc_start}, Number{Tween(form_.arc, driven), &Form::arc}},
            {form_tint(form_.inner_color), form_tint(form_.outer_color), form_tint(form_.middle_color)},
            desc.draw == DrawAs::cylinder};
    }

    void lay_out(OpenBatch& open, ArrayArena& arena, const Needs& needs) const override {
        ParticleBatcher::lay_out(open, arena, needs);
        lay_out_identity(open, arena, true);
        hibana_batch& batch = open.batch;
        batch.geometry = HIBANA_GEOMETRY_SHAPES;
        for (const float** array : {&batch.radius[0], &batch.radius[1], &batch.height[0], &batch.height[1],
                                    &batch.middle, &batch.arc_start, &batch.arc})
            *array = arena.take();
        if (tinted_)
            for (const uint8_t*& colors : batch.edge_color) colors = arena.take_colors();
        batch.end_fade[0] = form_.fade_start;
        batch.end_fade[1] = form_.fade_end;
        batch.segments = static_cast<uint32_t>(form_.segments);
        batch.bands = form_.bands > 0 ? static_cast<uint32_t>(form_.bands) : suitable_bands();
        batch.about_z = form_.axis == FormAxis::z;
        batch.rounded = desc.draw == DrawAs::dome;
        batch.planar_uv = form_.mapping == FormMapping::flat;
    }

    uint32_t append(const Looks& looks, Slice slots, const OpenBatch& open, uint32_t at) const override {
        const uint32_t count = ParticleBatcher::append(looks, slots, open, at);
        shape_kernels_for(target).evaluate_forms({open.extra, {at, at + count}}, curves_,
                                                 looks.inputs().particles.constants.form, looks.hue_shift(),
                                                 open.batch);
        return count;
    }

private:
    // A texture that runs round the axis zigzags where a band's two edges differ much in length.
    uint32_t suitable_bands() const {
        if (desc.draw == DrawAs::dome) return 6;
        const bool pointed = desc.draw == DrawAs::disc || desc.draw == DrawAs::cone;
        return pointed && form_.mapping == FormMapping::around ? 4 : 1;
    }

    glm::vec3 reach_of(const hibana_batch& batch, uint32_t i) const override {
        const float radius = std::max(std::abs(batch.radius[0][i]), std::abs(batch.radius[1][i]));
        const float height = std::max(std::abs(batch.height[0][i]), std::abs(batch.height[1][i]));
        return batch.about_z ? glm::vec3(radius, radius, height) : glm::vec3(radius, height, radius);
    }

    const FormDesc& form_;
    FormCurves curves_;
    bool tinted_ =
        form_.inner_color != ColorTween{} || form_.middle_color != ColorTween{} || form_.outer_color != ColorTween{};
};

const char* shape_problem(const hibana_batch& batch) {
    if (!batch.radius[0] || !batch.radius[1] || !batch.height[0] || !batch.height[1] || !batch.middle ||
        !batch.arc_start || !batch.arc)
        return "shapes need radius, height, middle, arc_start and arc";
    if (batch.segments - 1 >= most_segments || batch.bands - 1 >= most_bands)
        return "shapes need 1 to 256 segments and 1 to 16 bands";
    return has_all_axes_or_none(batch) ? nullptr : "a shape with axes needs X, Y and Z";
}

TriangleCounts count_shapes(const hibana_batch& batch) {
    return TriangleCounts::of_grids(batch.count, batch.segments + 1, 2 * batch.bands + 1);
}

// One circle of a shape. Vectors are (away from the axis, along it).
struct ProfilePoint {
    glm::vec2 place, normal;
    float v;
    uint32_t color;
};

ProfilePoint profile_point(const hibana_batch& batch, uint32_t i, uint32_t row) {
    const bool outer = row > batch.bands;
    const float from_middle =
        static_cast<float>(outer ? row - batch.bands : batch.bands - row) / static_cast<float>(batch.bands);
    const float share = batch.middle[i] + ((outer ? 1.0f : 0.0f) - batch.middle[i]) * from_middle;

    const glm::vec2 inner(batch.radius[0][i], batch.height[0][i]);
    const glm::vec2 span = glm::vec2(batch.radius[1][i], batch.height[1][i]) - inner;
    glm::vec2 travelled(share), heading(1);
    if (batch.rounded) {
        const glm::vec2 turn = direction_at(share * static_cast<float>(pi / 2));
        travelled = {turn.y, 1 - turn.x};
        heading = turn;
    }
    uint32_t color = color_at(batch.color, i);
    if (batch.edge_color[0]) color = mix_colors(color, color_at(batch.edge_color[outer], i), from_middle);
    return {inner + span * travelled,
            {-span.y * heading.y, span.x * heading.x},
            static_cast<float>(row) / static_cast<float>(2 * batch.bands),
            color};
}

// White, with the alpha that the faded ends leave at this share of the arc.
uint32_t end_fade_tint(const hibana_batch& batch, float u) {
    const auto rise = [](float distance, float fade) { return distance < fade ? distance / fade : 1; };
    const float alpha = rise(u, batch.end_fade[0]) * rise(1 - u, batch.end_fade[1]);
    const uint8_t tint[] = {255, 255, 255, static_cast<uint8_t>(alpha * 255 + 0.5f)};
    return color_at(tint, 0);
}

void write_shape(const hibana_batch& batch, const Eye& eye, uint32_t i, TriangleWriter& writer) {
    const uint32_t rows = 2 * batch.bands + 1;
    ProfilePoint profile[TriangleWriter::most_rows];
    for (uint32_t row = 0; row < rows; ++row) profile[row] = profile_point(batch, i, row);

    // From here on the axis is z.
    glm::mat3 turn = eye.axes_of(batch, i, static_cast<hibana_facing>(batch.facing));
    if (!batch.about_z) turn = {turn[0], -turn[2], turn[1]};
    const glm::mat3 axes = turn * eye.size_of(batch, i), normals = normal_matrix(turn);
    const glm::vec3 centre = position_of(batch, i);
    const TriangleWriter::Look look = writer.look(i);
    const float widest = std::max({std::abs(batch.radius[0][i]), std::abs(batch.radius[1][i]), 1e-20f});
    const bool mirrored = (glm::determinant(turn) < 0) != (batch.arc[i] < 0);

    using Join = TriangleWriter::Join;
    for (uint32_t column = 0; column <= batch.segments; ++column) {
        TriangleWriter::Vertex* vertices = writer.add_column(rows, column == 0 ? Join::apart
                                                                   : mirrored  ? Join::clockwise
                                                                               : Join::anticlockwise);
        const float u = static_cast<float>(column) / static_cast<float>(batch.segments);
        const glm::vec2 outward = direction_at(batch.arc_start[i] + batch.arc[i] * u);
        const glm::vec3 spoke = axes[0] * outward.x + axes[1] * outward.y;
        const uint32_t tint = end_fade_tint(batch, u);
        for (uint32_t row = 0; row < rows; ++row) {
            const ProfilePoint& point = profile[row];
            const glm::vec2 uv = batch.planar_uv
                                     ? 0.5f + glm::vec2(outward.x, -outward.y) * (point.place.x / widest / 2)
                                     : glm::vec2(u, point.v);
            writer.set(vertices[row], look, centre + spoke * point.place.x + axes[2] * point.place.y, uv,
                       tint == UINT32_MAX ? point.color : multiply_colors(point.color, tint));
            if (writer.wants_extras())
                writer.set_extra(vertices[row], look, normals * glm::vec3(outward * point.normal.x, point.normal.y));
        }
    }
}

void write_shapes(const hibana_batch& batch, const Eye& eye, TriangleWriter& writer) {
    for (uint32_t i = 0; i < batch.count; ++i) write_shape(batch, eye, i, writer);
}

} // namespace

extern const Geometry shape_geometry{make_batcher<ShapeBatcher>, shape_problem, count_shapes, write_shapes};

} // namespace hibana
