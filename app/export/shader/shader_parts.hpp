// The GLSL that exported shaders are put together from, apart from each type's own in core/noise/basis. It follows the
// kernels in core/noise, and tests/app/export/shader holds the two together.
//
// GlslWriter fills the parts in:
//   $        the prefix of the helpers for one kind of lattice
//   @        the prefix of one sum of octaves
//   <word>   that word's value; each key of a field is a word
//   [flag]   at the start of a line, keeps it only when the flag is set, and [!flag] when it is not.
//            A field's switches are flags, and so is key=choice
#pragma once

#include <string_view>

namespace hibana::glsl {

inline constexpr std::string_view introduction = R"glsl(
// The noise field "<name>", exported by Hibana. Paste this after "#version <version>".
//
//     float value = $(uv * $_cells, seconds); // about -1 to 1
//     vec4 color = $_color(value); // sRGB, straight alpha
//
[!solid]// uv runs from (0, 0) at the top left of the picture to (1, 1) at the bottom right.
[solid]// uv runs from (0, 0, 0) at the top left of the first slice to (1, 1, 1) at the volume's far corner.
[tiles]// The field repeats with each whole step of uv.
[looped]// The animation repeats every <loop_seconds> seconds.
[!moving]// The field is still, so the time is ignored.
[es]
[es]precision highp float;
[es]precision highp int;

const <point> $_cells = <picture>;
)glsl";

inline constexpr std::string_view lattice = R"glsl(
// How one octave's lattice lies along <axes>.
struct $_Octave {
    float weight;
    uint key;
    i<input> frequency; // its whole part
    u<input> frequency_fraction; // and the rest, in units of 2^-32
    u<vec> origin; // the cell at zero
    <vec> origin_fraction;
    <vec> push_frequency;
[periodic]    u<vec> period; // in cells; 0 for none
};

// A point on a lattice.
struct $_Point {
    u<vec> cell;
    <vec> t; // 0 to 1 across the cell
[periodic]    u<vec> period;
};
[periodic]
[periodic]// % is undefined for negative numbers.
[periodic]uint $_wrap(uint cell, uint period) {
[periodic]    if (period == 0u) return cell;
[periodic]    return int(cell) >= 0 ? cell % period : period - 1u - ~cell % period;
[periodic]}

// Finds origin + p * frequency. A float product would lose its fraction in fine octaves and far out,
// so the fraction is worked out in integers, and floats only count the whole cells that overflow them.
$_Point $_locate($_Octave octave, <input> p, <vec> push) {
    <input> whole = trunc(p);
    <input> part = p - whole;
    <input> rest = <input>(octave.frequency_fraction) / 4294967296.0;
    u<input> bits = u<input>(i<input>(whole)) * octave.frequency_fraction
        + u<input>(i<input>(part * 2147483648.0)) * u<input>(octave.frequency) * 2u;
    <input> fraction = <input>(bits) / 4294967296.0;
    <input> overflow = round(whole * rest + part * <input>(octave.frequency) - fraction);
    u<input> cells = u<input>(i<input>(whole) * octave.frequency + i<input>(overflow));
    fraction += part * rest;
[drifting]    cells.z += cells.w; // time moves the volume along z
[drifting]    fraction.z += fraction.w;

    <vec> t = octave.origin_fraction + fraction<lattice_part> + push * octave.push_frequency;
    u<vec> cell = octave.origin + cells<lattice_part> + u<vec>(i<vec>(floor(t)));
[periodic]    for (int i = 0; i < <dimensions>; ++i) cell[i] = $_wrap(cell[i], octave.period[i]);
[periodic]    return $_Point(cell, t - floor(t), octave.period);
[!periodic]    return $_Point(cell, t - floor(t));
}

// The cell that lies -1, 0 or 1 from the point's along each axis.
u<vec> $_neighbour($_Point point, i<vec> shift) {
[!periodic]    return point.cell + u<vec>(shift);
[periodic]    u<vec> cell = point.cell + u<vec>(shift);
[periodic]    cell = min(cell, cell + point.period);
[periodic]    return min(cell, cell - point.period);
}
)glsl";

inline constexpr std::string_view hash = R"glsl(
uint $_hash($_Point point, i<vec> shift, uint key) {
    u<vec> terms = $_neighbour(point, shift) * <primes>;
[!3d]    uint sum = key + terms.x + terms.y;
[3d]    uint sum = (key + terms.x + terms.y) ^ terms.z;
    return (sum ^ (sum >> 15)) * <scrambler>;
}
)glsl";

inline constexpr std::string_view gradient = R"glsl(
// A hash's top four bits choose a gradient and its sign. Indexing an array by them is slow on many drivers.
<vec> $_gradient(uint hash) {
    const <vec> table[8] = <vec>[8](<gradients>);
    b<vec> ones = b<vec>(hash & 0x10000000u);
    b<vec> twos = b<vec>(hash & 0x20000000u);
    <vec> low = mix(mix(table[0], table[1], ones), mix(table[2], table[3], ones), twos);
    <vec> high = mix(mix(table[4], table[5], ones), mix(table[6], table[7], ones), twos);
    return mix(low, high, b<vec>(hash & 0x40000000u)) * (1.0 - 2.0 * float(hash >> 31));
}
)glsl";

inline constexpr std::string_view gradient_2d = R"glsl(
// One of 16 gradients round a circle, by a hash's top four bits.
vec2 $_gradient_2d(uint hash) {
    const vec2 table[8] = vec2[8](<gradients_2d>);
    return table[(hash >> 28) & 7u] * (1.0 - 2.0 * float(hash >> 31));
}
)glsl";

inline constexpr std::string_view turn = R"glsl(
vec2 $_rotate(vec2 v, vec2 by) {
    return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
}

// The cosine and sine of t turns, from a quarter of the angle. The built-in ones may be off by 5e-4.
vec2 $_turn(float t) {
    float a = (t - round(t)) * 1.5707964;
    float s = a * a;
    vec2 turn = vec2(1.0 - s / 2.0 * (1.0 - s / 12.0 * (1.0 - s / 30.0 * (1.0 - s / 56.0))),
                     a * (1.0 - s / 6.0 * (1.0 - s / 20.0 * (1.0 - s / 42.0 * (1.0 - s / 72.0)))));
    turn = $_rotate(turn, turn);
    return $_rotate(turn, turn);
}
)glsl";

inline constexpr std::string_view turns_from_top = R"glsl(
// Clockwise, from 0 to 1. The built-in atan may be far less exact than this polynomial.
float $_turns_from_top(vec2 d) {
    vec2 a = abs(d);
    float r = min(a.x, a.y) / (max(a.x, a.y) + 1e-30);
    float s = r * r;
    float turns = 0.15915494 * r * (1.0 + s * (-0.33333145 + s * (0.19993551 + s * (-0.14208899 + s * (0.10656264
        + s * (-0.07528964 + s * (0.04290961 + s * (-0.01616574 + s * 0.00286623))))))));
    if (a.x > a.y) turns = 0.25 - turns;
    if (d.y > 0.0) turns = 0.5 - turns;
    return d.x < 0.0 ? 1.0 - turns : turns;
}
)glsl";

inline constexpr std::string_view from_centre = R"glsl(
// From -1 to 1 across and down the picture.
vec2 $_from_centre($_Point point) {
    return (vec2(ivec2(point.cell.xy)) + point.t.xy) * 2.0 - 1.0;
}
)glsl";

inline constexpr std::string_view square = R"glsl(
float @_square(float x) {
    const float softness = <softness>;
    if (softness < 1e-6) return fract(x) < 0.5 ? 1.0 : -1.0;
    return $_turn(clamp((1.0 - 4.0 * abs(fract(x + 0.25) - 0.5)) / max(softness, 1e-6), -1.0, 1.0) * 0.25).y;
}
)glsl";

inline constexpr std::string_view profile = R"glsl(
// One cycle for each whole step of x.
float @_profile(float x) {
[profile=sine]    return $_turn(x).y;
[profile=triangle]    return 1.0 - 4.0 * abs(fract(x + 0.25) - 0.5);
[profile=saw]    const float fall = <softness> * 0.5;
[profile=saw]    float rising = fract(x) / (1.0 - fall);
[profile=saw]    return 2.0 * (fall < 1e-6 ? rising : min(rising, (1.0 - fract(x)) / max(fall, 1e-6))) - 1.0;
[profile=square]    return @_square(x);
}
)glsl";

inline constexpr std::string_view octave_sum = R"glsl(
const $_Octave @_octaves[<count>] = $_Octave[<count>](<table>);

// <title> `push` moves the point by so many of its own cells.
float @(<point> p, float time, <point> push, uint channel) {
    float sum = 0.0;
    for (int i = 0; i < <count>; ++i) {
        $_Octave octave = @_octaves[i];
        float value = @_basis($_locate(octave, <at>, <push>), octave.key + channel * <channel_step>);
[folded]        float crest = 1.0 - abs(value);
[folded]        value = <fold>;
        sum += octave.weight * value;
    }
    return sum;
}
)glsl";

inline constexpr std::string_view cycle = R"glsl(
// fract(time * rate). `bits` is the rate's fraction in units of 2^-32, which keeps late times exact.
float $_cycle(float time, float rate, uint bits) {
    return fract(float(uint(int(time)) * bits) / 4294967296.0 + (time - trunc(time)) * rate);
}
)glsl";

inline constexpr std::string_view cubic = R"glsl(
float $_cubic(float u, float linear, float square, float cube) {
    return u * (linear + u * (square + u * cube));
}
)glsl";

inline constexpr std::string_view smooth_min = R"glsl(
float $_smooth_min(float a, float b, float smoothness) {
    float overlap = max(smoothness - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap * 0.25 / smoothness;
}
)glsl";

inline constexpr std::string_view terrace = R"glsl(
float $_terrace(float value, float levels, float softness) {
    float height = (value + 1.0) * levels * 0.5 - 0.5;
    float u = clamp((fract(height) - 0.5) / softness + 0.5, 0.0, 1.0);
    return clamp((floor(height) + u * u * (3.0 - 2.0 * u)) / (levels - 1.0), 0.0, 1.0) * 2.0 - 1.0;
}
)glsl";

inline constexpr std::string_view field = R"glsl(
// The field at p, which is counted in cells, and at a time in seconds.
float $(<point> p, float time) {
<steps>}

// The gradient: its first colour, and the change from each key to the next.
vec4 $_color(float value) {
    float u = value * 0.5 + 0.5;
    return <colors>;
}
)glsl";

// Each of these is added before the first part that mentions it.
struct Helper {
    std::string_view mention;
    std::string_view part;
};
inline constexpr Helper helpers[] = {{"$_Point ", lattice},
                                     {"$_hash(", hash},
                                     {"$_gradient(", gradient},
                                     {"$_gradient_2d(", gradient_2d},
                                     {"$_turn(", turn},
                                     {"$_turns_from_top(", turns_from_top},
                                     {"$_from_centre(", from_centre},
                                     {"@_square(", square},
                                     {"@_profile(", profile},
                                     {"$_cycle(", cycle},
                                     {"$_cubic(", cubic},
                                     {"$_smooth_min(", smooth_min},
                                     {"$_terrace(", terrace}};

} // namespace hibana::glsl
