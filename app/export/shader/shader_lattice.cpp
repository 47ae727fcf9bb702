#include "app/export/shader/shader_lattice.hpp"

#include "app/export/shader/shader_parts.hpp"
#include "core/noise/basis/basis.hpp"
#include "core/noise/basis/lattice.hpp"
#include "core/preset/table.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <cmath>

namespace hibana {
namespace {

using glsl::literal;
using glsl::vector_literal;

// What a lattice's inputs are: x and y, then z for a volume, then time if that has an axis.
struct LatticeInputs {
    bool solid;
    bool moving;
    bool periodic;
    double speed; // along z, in cells per second

    LatticeInputs(const NoisePlan& plan, const OctaveSum& sum)
        : solid(plan.has_depth), moving(plan.velocity.z != 0 || (sum.dimensions == 3 && !solid)),
          periodic(
              std::ranges::any_of(sum.octaves.front().axes, [](const LatticeAxis& axis) { return axis.period != 0; })),
          // The lattice repeats after a loop's travel, so the shader need not wrap the time.
          speed(plan.loop_seconds > 0 ? plan.loop_travel.z / plan.loop_seconds : plan.velocity.z) {}

    int point_size() const { return solid ? 3 : 2; }
    int input_size() const { return point_size() + moving; }
    int lattice_size() const { return solid || moving ? 3 : 2; }
};

// The field's offset goes into each octave's origin here, in doubles, so it costs the shader no precision.
std::string octave_literal(const Octave& octave, const LatticeInputs& shape, const glm::dvec3& origin,
                           const glm::dvec3& scale) {
    int32_t wholes[4] = {};
    uint32_t fractions[4] = {};
    for (int i = 0; i < shape.input_size(); ++i) {
        const double frequency =
            i < shape.point_size() ? octave.axes[i].frequency * scale[i] : octave.axes[2].frequency * shape.speed;
        const int64_t fixed = std::llround(std::clamp(frequency, -0x1p30, 0x1p30) * 0x1p32);
        wholes[i] = static_cast<int32_t>(fixed >> 32);
        fractions[i] = static_cast<uint32_t>(fixed);
    }
    uint32_t cells[3];
    float parts[3];
    float pushes[3];
    uint32_t periods[3];
    for (int i = 0; i < 3; ++i) {
        const LatticeCoord start = to_lattice(octave.axes[i], origin[i]);
        cells[i] = start.cell;
        parts[i] = start.t;
        pushes[i] = static_cast<float>(octave.axes[i].frequency);
        periods[i] = octave.axes[i].period;
    }
    const int size = shape.lattice_size();
    return fmt::format("$_Octave({}, {}, {}, {},\n        {}, {}, {}{})", literal(octave.weight), literal(octave.key),
                       vector_literal(wholes, shape.input_size()), vector_literal(fractions, shape.input_size()),
                       vector_literal(cells, size), vector_literal(parts, size), vector_literal(pushes, size),
                       shape.periodic ? ", " + vector_literal(periods, size) : "");
}

std::string gradient_table(int dimensions) {
    std::string table;
    const lattice::Gradients& gradients = dimensions == 3 ? lattice::gradients_3d : lattice::gradients_2d;
    for (int i = 0; i < 8; ++i)
        table += (i % 2 == 0 ? "\n        " : " ") + vector_literal(gradients.by_index[i], dimensions) + ",";
    table.pop_back();
    return table;
}

void define_lattice(GlslWriter& writer, const std::string& function, const LatticeInputs& shape) {
    const bool drifting = shape.solid && shape.moving;
    const int size = shape.lattice_size();
    writer.set_flag("moving", shape.moving);
    writer.set_flag("drifting", drifting);
    writer.set_flag("periodic", shape.periodic);
    writer.set_flag("3d", size == 3);
    auto& words = writer.words;
    words["$"] = fmt::format("{}_xy{}{}{}", function, shape.solid ? "z" : "", shape.moving ? "t" : "",
                             shape.periodic ? "p" : "");
    words["point"] = fmt::format("vec{}", shape.point_size());
    words["input"] = fmt::format("vec{}", shape.input_size());
    words["vec"] = fmt::format("vec{}", size);
    words["dimensions"] = literal(size);
    words["corners"] = literal(1 << size);
    words["lattice_part"] = drifting ? ".xyz" : "";
    words["at"] = shape.moving ? "<input>(p, time)" : "p";
    words["push"] = size > shape.point_size() ? "vec3(push, 0.0)" : "push";
    words["phase"] = shape.moving ? "point.t.z" : "0.0";
    words["axes"] = drifting       ? "x, y, z and time"
                    : shape.solid  ? "x, y and z"
                    : shape.moving ? "x, y and time"
                                   : "x and y";
    words["primes"] = vector_literal(lattice::primes, size);
    words["scrambler"] = literal(lattice::scrambler);
    words["gradients"] = gradient_table(size);
    words["gradients_2d"] = gradient_table(2);
    words["channel_step"] = literal(channel_key(0, 1));
}

// Makes a word or a flag of each of the field's keys, so that a type's GLSL can use any without help from here.
void define_settings(GlslWriter& writer, const FieldDesc& field) {
    writer.words["name"] = glsl::comment_text(field.name);
    for (const Param& param : table_of<FieldDesc>().params) {
        const std::string key(param.key);
        const auto define = [&]<class View>(const View& view) {
            if constexpr (std::is_same_v<View, float*> || std::is_same_v<View, int*>)
                writer.words[key] = literal(*view);
            if constexpr (std::is_same_v<View, glm::vec2*>)
                writer.words[key] = vector_literal(glm::value_ptr(*view), 2);
            if constexpr (std::is_same_v<View, bool*>) writer.set_flag(key, *view);
            if constexpr (std::is_same_v<View, Choice>)
                for (size_t i = 0; i < param.choices.size(); ++i)
                    writer.set_flag(fmt::format("{}={}", key, param.choices[i]), i == *view.index);
        };
        std::visit(define, param.in(&field));
    }
}

} // namespace

void add_octave_sum(GlslWriter& writer, const std::string& function, const std::string& name, const NoisePlan& plan,
                    const OctaveSum& sum, const glm::dvec3& scale) {
    const LatticeInputs shape(plan, sum);
    define_settings(writer, *plan.noise.settings);
    define_lattice(writer, function, shape);
    std::string table;
    for (const Octave& octave : sum.octaves)
        table += "\n    " + octave_literal(octave, shape, plan.origin, scale) + ",";
    table.pop_back();
    writer.set_flag("folded", sum.fractal != Fractal::fbm);
    writer.words["@"] = name;
    writer.words["title"] = &sum == &plan.warp ? "The warp of \"<name>\"." : "The octaves of \"<name>\".";
    writer.words["count"] = std::to_string(sum.octaves.size());
    writer.words["table"] = table;
    writer.words["fold"] = sum.fractal == Fractal::ridged ? "2.0 * crest * crest - 1.0" : "1.0 - 2.0 * crest * crest";
    writer.add(glsl_of(sum.type));
    writer.add(glsl::octave_sum);
}

} // namespace hibana
