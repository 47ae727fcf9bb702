#include "app/export/shader/shader.hpp"

#include "app/common/error.hpp"
#include "app/export/shader/shader_parts.hpp"
#include "core/noise/lattice.hpp"
#include "core/noise/noise_plan.hpp"
#include "core/preset/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace hibana {
namespace {

// Collects parts, filled in as shader_parts.hpp describes.
class Source {
public:
    std::map<std::string_view, std::string> words;
    std::map<std::string_view, bool> flags;

    explicit Source(std::string function) : function_(std::move(function)) {}

    void add(std::string_view part) {
        if (text_.empty()) part.remove_prefix(1); // the blank line that sets parts apart
        while (!part.empty()) {
            const std::string_view line = part.substr(0, part.find('\n') + 1);
            part.remove_prefix(line.size());
            if (!line.starts_with('[')) add_words(line);
            else if (const size_t end = line.find(']'); holds(line.substr(1, end - 1))) add_words(line.substr(end + 1));
        }
    }

    const std::string& text() const { return text_; }

private:
    bool holds(std::string_view flag) const {
        return flag.starts_with('!') ? !flags.at(flag.substr(1)) : flags.at(flag);
    }

    void add_words(std::string_view line) {
        for (size_t i = 0; i < line.size(); ++i) {
            if (line[i] == '$') {
                text_ += function_;
            } else if (line[i] == '<' && line[i + 1] >= 'a') { // operators are followed by a space, < or =
                const size_t end = line.find('>', i);
                add_words(words.at(line.substr(i + 1, end - i - 1)));
                i = end;
            } else {
                text_ += line[i];
            }
        }
    }

    std::string function_;
    std::string text_;
};

std::string literal(float value) {
    const std::string text = number_text(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string literal(int32_t value) { return std::to_string(value); }

std::string literal(uint32_t value) {
    return value >> 24 ? fmt::format("{:#010x}u", value) : fmt::format("{}u", value);
}

// Such as "uvec2(1u, 2u)", or "uvec2(1u)" when all are alike.
template <class T>
std::string vector_literal(const T* values, int count) {
    const bool alike = std::count(values, values + count, *values) == count;
    std::string list = literal(*values);
    for (int i = 1; i < count && !alike; ++i) list += ", " + literal(values[i]);
    return fmt::format("{}vec{}({})", std::is_floating_point_v<T> ? "" : std::is_signed_v<T> ? "i" : "u", count, list);
}

std::string color_literal(const Color& color) {
    const float channels[] = {color.r, color.g, color.b, color.a};
    return vector_literal(channels, 4);
}

// Some compilers refuse other characters even in a comment, and a backslash would continue it.
std::string comment_text(std::string text) {
    const auto is_risky = [](char c) {
        return c < ' ' || c > 'z' || std::string_view("\"$'*/<@\\`").find(c) != std::string_view::npos;
    };
    std::replace_if(text.begin(), text.end(), is_risky, '?');
    return text;
}

// What the shader's inputs are: x and y, then z for a volume, then time for a field that moves.
struct Shape {
    bool solid;
    bool moving;
    bool periodic;
    double speed; // along z, in cells per second

    explicit Shape(const NoisePlan& plan)
        : solid(plan.has_depth), moving(plan.speed != 0),
          periodic(plan.loop_seconds > 0 || plan.noise.octaves.front().axes[0].period != 0),
          // The lattice repeats after a loop's travel, so the shader need not wrap the time.
          speed(plan.loop_seconds > 0 ? plan.loop_cells / plan.loop_seconds : plan.speed) {}

    int point_size() const { return solid ? 3 : 2; }
    int input_size() const { return point_size() + moving; }
    int lattice_size() const { return solid || moving ? 3 : 2; }
};

// The field's offset goes into each octave's origin here, in doubles, so it costs the shader no precision.
std::string octave_literal(const Octave& octave, const Shape& shape, const glm::dvec3& origin) {
    int32_t wholes[4] = {};
    uint32_t fractions[4] = {};
    for (int i = 0; i < shape.input_size(); ++i) {
        const double frequency =
            i < shape.point_size() ? octave.axes[i].frequency : octave.axes[2].frequency * shape.speed;
        const int64_t fixed = std::llround(std::clamp(frequency, -0x1p30, 0x1p30) * 0x1p32);
        wholes[i] = static_cast<int32_t>(fixed >> 32);
        fractions[i] = static_cast<uint32_t>(fixed);
    }
    uint32_t cells[3];
    float parts[3];
    uint32_t periods[3];
    for (int i = 0; i < 3; ++i) {
        const Place place = place_on(octave.axes[i], origin[i]);
        cells[i] = place.cell;
        parts[i] = place.t;
        periods[i] = octave.axes[i].period;
    }
    const int size = shape.lattice_size();
    return fmt::format("$_Octave({}, {}, {}, {},\n        {}, {}{})", literal(octave.weight), literal(octave.key),
                       vector_literal(wholes, shape.input_size()), vector_literal(fractions, shape.input_size()),
                       vector_literal(cells, size), vector_literal(parts, size),
                       shape.periodic ? ", " + vector_literal(periods, size) : "");
}

std::string octave_table(const Layer& layer, const Shape& shape, const glm::dvec3& origin) {
    std::string table;
    for (const Octave& octave : layer.octaves) table += "\n    " + octave_literal(octave, shape, origin) + ",";
    if (!table.empty()) table.pop_back();
    return table;
}

std::string slope_table(int dimensions) {
    std::string table;
    const lattice::Slopes& slopes = dimensions == 3 ? lattice::solid_slopes : lattice::flat_slopes;
    for (int i = 0; i < 8; ++i)
        table += (i % 2 == 0 ? "\n        " : " ") + vector_literal(slopes.whole[i], dimensions) + ",";
    table.pop_back();
    return table;
}

// 0 to 1 as the variable goes from one key to the next.
std::string progress(std::string_view variable, float start, float inverse_width) {
    return fmt::format("clamp(({} {} {}) * {}, 0.0, 1.0)", variable, start < 0 ? '+' : '-', literal(std::abs(start)),
                       literal(inverse_width));
}

std::string remap_sum(const CurveRamp& curve, bool smooth) {
    std::string sum = literal(curve.first);
    for (const CurveRamp::Step& step : curve.steps) {
        const std::string u = progress("value", step.start, step.inverse_width);
        sum += "\n        + ";
        sum += smooth ? fmt::format("$_cubic({}, {}, {}, {})", u, literal(step.linear), literal(step.square),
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

void define_shape(Source& source, const Shape& shape) {
    const bool drifting = shape.solid && shape.moving;
    source.flags.insert({{"solid", shape.solid},
                         {"moving", shape.moving},
                         {"drifting", drifting},
                         {"periodic", shape.periodic},
                         {"3d", shape.lattice_size() == 3}});
    source.words.insert({
        {"point", fmt::format("vec{}", shape.point_size())},
        {"input", fmt::format("vec{}", shape.input_size())},
        {"vec", fmt::format("vec{}", shape.lattice_size())},
        {"dimensions", literal(shape.lattice_size())},
        {"corners", literal(1 << shape.lattice_size())},
        {"lattice_part", drifting ? ".xyz" : ""},
        {"at", shape.moving ? "at" : "p"},
        {"axes", drifting       ? "x, y, z and time"
                 : shape.solid  ? "x, y and z"
                 : shape.moving ? "x, y and time"
                                : "x and y"},
    });
}

void define_constants(Source& source, int dimensions) {
    source.words.insert({
        {"primes", vector_literal(lattice::primes, dimensions)},
        {"scrambler", literal(lattice::scrambler)},
        {"slopes", slope_table(dimensions)},
        {"centre_key", literal(lattice::centre_key)},
        {"simplex_height", literal(lattice::simplex_height)},
        {"simplex_reach", literal(lattice::simplex_reach_squared[dimensions - 2])},
        {"simplex_gain", literal(lattice::simplex_gain[dimensions - 2])},
        {"simplex_rest", dimensions == 3 ? "each" : "either"},
        {"cell_reach", literal(lattice::cell_reach * lattice::cell_reach)},
        {"cell_gain", literal(lattice::cell_gain)},
        {"wavelet_increment", literal(lattice::wavelet_increment)},
        {"channel_1", literal(channel_key(0, 1))},
        {"channel_2", literal(channel_key(0, 2))},
    });
}

void define_field(Source& source, const FieldDesc& field, const NoisePlan& plan, const Shape& shape) {
    constexpr const char* features[] = {"sqrt(first)", "sqrt(second)", "(sqrt(second) - sqrt(first))"};
    const float cells[] = {field.cells.x, field.cells.y, field.depth};
    source.flags.insert({{"tiled", field.tile},
                         {"looped", plan.loop_seconds > 0},
                         {"warped", plan.warped()},
                         {"folded", field.fractal != Fractal::fbm},
                         {"remapped", plan.remapped},
                         {"smooth", field.remap.smooth}});
    source.words.insert({
        {"field", comment_text(field.name)},
        {"cells", vector_literal(cells, shape.point_size())},
        {"loop_seconds", number_text(field.period)},
        {"scale", literal(field.scale)},
        {"jitter", literal(field.jitter * lattice::cell_jitter)},
        {"feature", features[static_cast<size_t>(field.feature)]},
        {"fold", field.fractal == Fractal::ridged ? "2.0 * crest * crest - 1.0" : "1.0 - 2.0 * crest * crest"},
        {"count", std::to_string(plan.noise.octaves.size())},
        {"octaves", octave_table(plan.noise, shape, plan.origin)},
        {"warp_count", std::to_string(plan.warp.octaves.size())},
        {"warp_octaves", octave_table(plan.warp, shape, plan.origin)},
        {"push_parameter", plan.warped() ? ", <vec> push" : ""},
        {"push_argument", plan.warped() ? ", push" : ""},
        {"remap", remap_sum(plan.remap, field.remap.smooth)},
        {"gradient", gradient_sum(field.gradient)},
    });
}

// Adds the function for one octave of this type, and leaves its name as the word `basis`.
void add_basis(Source& source, NoiseType type, bool moving) {
    struct Basis {
        const char* name;
        std::string_view part;
    };
    constexpr Basis bases[] = {{"wavelet", glsl::wavelet},
                               {"perlin", glsl::perlin_or_value},
                               {"simplex", glsl::simplex},
                               {"value", glsl::perlin_or_value},
                               {"cellular", glsl::cellular}};
    const Basis& basis = bases[static_cast<size_t>(type)];
    source.words["basis"] = basis.name;
    source.flags["sloped"] = type == NoiseType::perlin;
    if (type == NoiseType::wavelet && moving) source.add(glsl::turn);
    source.add(basis.part);
}

} // namespace

std::string field_shader(const FieldDesc& field, ShaderDialect dialect, std::string_view function) {
    const std::string name = function.empty() ? shader_function_name(field.name) : std::string(function);
    if (const std::string problem = shader_name_problem(name); !problem.empty()) throw InputError(problem);

    const NoisePlan plan = make_plan(field);
    const Shape shape(plan);
    Source source(name);
    source.flags["es"] = dialect == ShaderDialect::es300;
    source.words["version"] = dialect == ShaderDialect::es300 ? "300 es" : "330 core";
    define_shape(source, shape);
    define_constants(source, shape.lattice_size());
    define_field(source, field, plan, shape);

    const bool needs_perlin = plan.warped() || field.type == NoiseType::perlin;
    source.add(glsl::introduction);
    source.add(glsl::octave);
    if (needs_perlin || field.type != NoiseType::wavelet) source.add(glsl::hash);
    if (needs_perlin || field.type == NoiseType::simplex) source.add(glsl::slopes);
    if (needs_perlin) add_basis(source, NoiseType::perlin, shape.moving);
    if (field.type != NoiseType::perlin) add_basis(source, field.type, shape.moving);
    if (plan.warped()) source.add(glsl::warp);
    if (plan.remapped) source.add(glsl::remap);
    source.add(glsl::field);
    return source.text();
}

} // namespace hibana
