// Writes a FieldGraph's steps as GLSL statements. core/noise/kernels/steps.simd.cpp has the same for the processor.
#include "app/export/shader/shader.hpp"

#include "app/common/error.hpp"
#include "app/export/shader/shader_lattice.hpp"
#include "app/export/shader/shader_parts.hpp"
#include "core/noise/noise_field.hpp"
#include "core/noise/noise_rules.hpp"
#include "core/preset/wording.hpp"

#include <cmath>

namespace hibana {
namespace {

using glsl::literal;
using glsl::vector_literal;

std::string point_literal(const glm::dvec3& value, int size) {
    const float parts[] = {static_cast<float>(value.x), static_cast<float>(value.y), static_cast<float>(value.z)};
    return vector_literal(parts, size);
}

std::string color_literal(const Color& color) {
    const float channels[] = {color.r, color.g, color.b, color.a};
    return vector_literal(channels, 4);
}

// 0 to 1 as the variable goes from one key to the next.
std::string progress(std::string_view variable, float start, float inverse_width) {
    return fmt::format("clamp(({} {} {}) * {}, 0.0, 1.0)", variable, start < 0 ? '+' : '-', literal(std::abs(start)),
                       literal(inverse_width));
}

std::string remap_sum(const CurveRamp& curve, const std::string& value) {
    std::string sum = literal(curve.first);
    for (const CurveRamp::Step& step : curve.steps) {
        const std::string u = progress(value, step.start, step.inverse_width);
        sum += "\n        + ";
        sum += curve.smooth ? fmt::format("$_cubic({}, {}, {}, {})", u, literal(step.linear), literal(step.square),
                                          literal(step.cube))
                            : u + " * " + literal(step.linear);
    }
    return sum;
}

std::string gradient_sum(const Gradient& gradient) {
    if (gradient.keys.empty()) return "vec4(vec3(clamp(u, 0.0, 1.0)), 1.0)";
    const GradientRamp ramp(gradient);
    std::string sum = color_literal(ramp.first);
    for (const GradientRamp::Step& step : ramp.steps)
        sum += "\n        + " + progress("u", step.start, step.inverse_width) + " * " + color_literal(step.change);
    return sum;
}

// The variable that holds a step's result, or 0.
std::string result_of(int step) { return step == no_step ? "0.0" : fmt::format("v{}", step); }

std::string position_of(const GraphStep& step) { return step.position == no_step ? "p.xy" : result_of(step.position); }

std::string displacement_of(const GraphStep& step, int size) {
    return fmt::format("vec{}({}, {}{})", size, result_of(step.inputs[0]), result_of(step.inputs[1]),
                       size == 3 ? ", " + result_of(step.inputs[2]) : "");
}

std::string blend_expression(const GraphStep& step) {
    // By LayerBlend, of the value so far, the source and the smoothness.
    constexpr const char* forms[] = {"{0} + {1}",
                                     "{0} - {1}",
                                     "{0} * {1}",
                                     "min({0}, {1})",
                                     "max({0}, {1})",
                                     "{1}",
                                     "abs({0} - {1})",
                                     "$_smooth_min({0}, {1}, {2})",
                                     "-$_smooth_min(-{0}, -{1}, {2})"};
    const std::string below = result_of(step.inputs[0]);
    std::string value = fmt::format(fmt::runtime(forms[static_cast<size_t>(step.blend)]), below,
                                    result_of(step.inputs[1]), literal(step.softness));
    std::string weight = literal(step.amount);
    if (step.inputs[2] != no_step)
        weight += fmt::format(" * clamp({} * 0.5 + 0.5, 0.0, 1.0)", result_of(step.inputs[2]));
    if (weight != "1.0") value = fmt::format("mix({}, {}, {})", below, value, weight);
    return step.blend == LayerBlend::multiply ? fmt::format("clamp({0}, -{1}, {1})", value, literal(max_field_value))
                                              : value;
}

std::string transform_statements(const std::string& result, const GraphStep& step, const PlaneTransform& transform) {
    const auto& [to_x, to_y] = transform.rows;
    std::string text =
        fmt::format("    vec2 {} = ({} + {}) * {} + {};\n", result, position_of(step), displacement_of(step, 2),
                    point_literal(step.scale, 2), point_literal({transform.shift, 0}, 2));
    if (transform.wraps) text += fmt::format("    {0} -= floor({0} + 0.5);\n", result);
    for (int axis = 0; axis < 2; ++axis)
        if (transform.mirrors[axis]) text += fmt::format("    {0}.{1} = -abs({0}.{1});\n", result, "xy"[axis]);
    text += fmt::format("    {0} = vec2(dot({0}, {1}), dot({0}, {2}));\n", result, point_literal({to_x, 0}, 2),
                        point_literal({to_y, 0}, 2));
    if (transform.polar) text += fmt::format("    {0} = vec2($_turns_from_top({0}), 2.0 * length({0}));\n", result);
    return text;
}

// How far `scroll` has moved the plan's origin.
std::string scroll_expression(const NoisePlan& plan, int size) {
    if (plan.loop_seconds == 0) return point_literal({plan.velocity.x, plan.velocity.y, 0}, size) + " * time";
    const double rate = 1 / plan.loop_seconds;
    return fmt::format("{} * $_cycle(time, {}, {})", point_literal({plan.loop_travel.x, plan.loop_travel.y, 0}, size),
                       literal(static_cast<float>(rate)), literal(static_cast<uint32_t>(std::llround(rate * 0x1p32))));
}

// Defines the functions that the statements call.
std::string noise_statements(GlslWriter& writer, const std::string& function, int index, const GraphStep& step,
                             const NoisePlan& plan) {
    const std::string name = fmt::format("{}_n{}", function, step.index);
    const int size = plan.has_depth ? 3 : 2;
    const std::string at = size == 2
                               ? position_of(step)
                               : fmt::format("vec3({}, {})", position_of(step), step.scale.z == 0 ? "0.0" : "p.z");
    std::string push = follows_grid(step) ? fmt::format("vec{}(0.0)", size)
                                          : displacement_of(step, size) + " * " + point_literal(step.scale, size);
    if (plan.velocity.x != 0 || plan.velocity.y != 0) push += " + " + scroll_expression(plan, size);
    std::string text;
    if (plan.warped()) {
        add_octave_sum(writer, function, name + "_warp", plan, plan.warp, step.scale);
        const std::string variable = fmt::format("push{}", index);
        text = fmt::format("    vec{0} {1} = {2};\n    {1} += vec{0}(", size, variable, push);
        for (int axis = 0; axis < size; ++axis)
            text += fmt::format("{}_warp({}, time, {}, {}u){}", name, at, variable, axis,
                                axis + 1 < size ? ",\n        " : ");\n");
        push = variable;
    }
    add_octave_sum(writer, function, name, plan, plan.noise, step.scale);
    return text + fmt::format("    float {} = {}({}, time, {}, 0u); // \"{}\"\n", result_of(index), name, at, push,
                              glsl::comment_text(plan.noise.settings->name));
}

std::string step_statements(GlslWriter& writer, const std::string& function, const FieldGraph& graph, int index) {
    const GraphStep& step = graph.steps[static_cast<size_t>(index)];
    const std::string in = result_of(step.inputs[0]);
    std::string value = "0.0";
    switch (step.kind) {
    case StepKind::zero: break;
    case StepKind::noise: return noise_statements(writer, function, index, step, graph.noises[step.index]);
    case StepKind::transform: return transform_statements(result_of(index), step, graph.transforms[step.index]);
    case StepKind::displace:
        value = fmt::format("{} + {} * {}", result_of(step.inputs[1]), in, literal(step.amount));
        break;
    case StepKind::blend: value = blend_expression(step); break;
    case StepKind::full_range:
        value = fmt::format("clamp(({} + {}) * {}, -1.0, 1.0)", in, literal(-step.middle), literal(step.amount));
        break;
    case StepKind::remap: value = remap_sum(graph.curves[step.index], in); break;
    case StepKind::terrace:
        value = fmt::format("$_terrace({}, {}, {})", in, literal(step.amount), literal(step.softness));
        break;
    }
    return fmt::format("    float {} = {};\n", result_of(index), value);
}

} // namespace

std::string field_shader(const FieldDesc& field, std::span<const FieldDesc> fields, ShaderDialect dialect,
                         std::string_view function) {
    const std::string name = function.empty() ? shader_function_name(field.name) : std::string(function);
    if (const std::string problem = shader_name_problem(name); !problem.empty()) throw InputError(problem);

    const NoiseField noise(field, fields);
    const int size = field.dimensions;
    GlslWriter writer;
    const auto define_field = [&] {
        writer.words["$"] = writer.words["@"] = name;
        writer.words["point"] = fmt::format("vec{}", size);
    };
    define_field();
    writer.set_flag("es", dialect == ShaderDialect::es300);
    writer.set_flag("solid", size == 3);
    writer.set_flag("tiles", tiles(field, fields));
    writer.set_flag("moving", noise.moves());
    writer.set_flag("looped", noise.moves() && noise.repeats_after(noise.period()));
    writer.words["version"] = dialect == ShaderDialect::es300 ? "300 es" : "330 core";
    writer.words["name"] = glsl::comment_text(field.name);
    writer.words["loop_seconds"] = number_text(static_cast<float>(noise.period()));
    writer.words["picture"] = point_literal({field.cells, field.depth}, size);
    writer.add(glsl::introduction);

    const int count = static_cast<int>(noise.graph().steps.size());
    std::string steps;
    for (int i = 0; i < count; ++i) steps += step_statements(writer, name, noise.graph(), i);
    define_field();
    writer.words["steps"] = steps + "    return " + result_of(count - 1) + ";\n";
    writer.words["colors"] = gradient_sum(field.gradient);
    writer.add(glsl::field);
    return writer.text();
}

} // namespace hibana
