// The GLSL that exported shaders are put together from. It follows the kernels in core/noise, and
// tests/shader holds the two together.
//
// shader.cpp fills the parts in. A lone $ stands for the function's name, and <word> for that word's
// value. A line that starts with [flag] is kept only when the flag is set, and with [!flag] when it is not.
#pragma once

#include <string_view>

namespace hibana::glsl {

inline constexpr std::string_view introduction = R"glsl(
// The noise field "<field>", exported by Hibana. Paste this after "#version <version>".
//
//     float value = $(uv * $_cells, seconds); // about -1 to 1
//     vec4 color = $_color(value); // sRGB, straight alpha
//
[!solid]// uv runs from (0, 0) at the top left of the picture to (1, 1) at the bottom right.
[solid]// uv runs from (0, 0, 0) at the top left of the first slice to (1, 1, 1) at the volume's far corner.
[tiled]// The field repeats with each whole step of uv.
[looped]// The animation repeats every <loop_seconds> seconds.
[!moving]// The field is still, so the time is ignored.
[es]
[es]precision highp float;
[es]precision highp int;

const <point> $_cells = <cells>;
)glsl";

inline constexpr std::string_view octave = R"glsl(
// How one octave's lattice lies along <axes>.
struct $_Octave {
    float weight;
    uint key;
    i<input> frequency; // its whole part
    u<input> frequency_fraction; // and the rest, in units of 2^-32
    u<vec> origin; // the cell at zero
    <vec> origin_fraction;
[periodic]    u<vec> period; // in cells; 0 for none
};

// A place on a lattice.
struct $_Site {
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
$_Site $_locate($_Octave octave, <input> p<push_parameter>) {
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

    <vec> t = octave.origin_fraction + fraction<lattice_part>;
[warped]    t += push * (<input>(octave.frequency) + rest)<lattice_part>;
    u<vec> cell = octave.origin + cells<lattice_part> + u<vec>(i<vec>(floor(t)));
[periodic]    for (int i = 0; i < <dimensions>; ++i) cell[i] = $_wrap(cell[i], octave.period[i]);
[periodic]    return $_Site(cell, t - floor(t), octave.period);
[!periodic]    return $_Site(cell, t - floor(t));
}

// The cell that lies -1, 0 or 1 from the site's along each axis.
u<vec> $_neighbour($_Site site, i<vec> shift) {
[!periodic]    return site.cell + u<vec>(shift);
[periodic]    u<vec> cell = site.cell + u<vec>(shift);
[periodic]    cell = min(cell, cell + site.period);
[periodic]    return min(cell, cell - site.period);
}
)glsl";

inline constexpr std::string_view hash = R"glsl(
uint $_hash($_Site site, i<vec> shift, uint key) {
    u<vec> terms = $_neighbour(site, shift) * <primes>;
[!3d]    uint sum = key + terms.x + terms.y;
[3d]    uint sum = (key + terms.x + terms.y) ^ terms.z;
    return (sum ^ (sum >> 15)) * <scrambler>;
}
)glsl";

inline constexpr std::string_view slopes = R"glsl(
// A hash's top four bits choose a slope and its sign. Indexing an array by them is slow on many drivers.
<vec> $_slope(uint hash) {
    const <vec> slopes[8] = <vec>[8](<slopes>);
    b<vec> ones = b<vec>(hash & 0x10000000u);
    b<vec> twos = b<vec>(hash & 0x20000000u);
    <vec> low = mix(mix(slopes[0], slopes[1], ones), mix(slopes[2], slopes[3], ones), twos);
    <vec> high = mix(mix(slopes[4], slopes[5], ones), mix(slopes[6], slopes[7], ones), twos);
    return mix(low, high, b<vec>(hash & 0x40000000u)) * (1.0 - 2.0 * float(hash >> 31));
}
)glsl";

// Perlin and value noise differ only in what a corner holds.
inline constexpr std::string_view perlin_or_value = R"glsl(
float $_<basis>($_Site site, uint key) {
    <vec> t = site.t;
    <vec> fade = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    float sum = 0.0;
    for (int i = 0; i < <corners>; ++i) {
[!3d]        ivec2 corner = ivec2(i & 1, i >> 1);
[3d]        ivec3 corner = ivec3(i & 1, (i >> 1) & 1, i >> 2);
        uint hash = $_hash(site, corner, key);
[sloped]        float level = dot($_slope(hash), t - <vec>(corner));
[!sloped]        float level = float(int(hash)) / 2147483648.0;
        <vec> weight = mix(1.0 - fade, fade, <vec>(corner));
[!3d]        sum += level * weight.x * weight.y;
[3d]        sum += level * weight.x * weight.y * weight.z;
    }
    return sum;
}
)glsl";

inline constexpr std::string_view simplex = R"glsl(
// What a cell's corner or its centre adds.
float $_vertex($_Site site, i<vec> shift, bool centre, uint key) {
    <vec> offset = site.t - <vec>(shift) - (centre ? 0.5 : 0.0);
[!3d]    offset.y *= <simplex_height>;
    <vec> slope = $_slope($_hash(site, shift, centre ? key + <centre_key> : key));
    float room = max(<simplex_reach> - dot(offset, offset), 0.0);
    room *= room;
    return room * room * dot(slope, offset);
}

// A simplex has the nearest corner and centre of a grid of boxes, and the next nearest of <simplex_rest>.
float $_simplex($_Site site, uint key) {
    i<vec> corner = i<vec>(greaterThan(site.t, <vec>(0.5)));
    i<vec> inward = 1 - 2 * corner;
    <vec> d = abs(site.t - <vec>(corner));
    float sum = $_vertex(site, corner, false, key) + $_vertex(site, i<vec>(0), true, key);
[!3d]    bool centre = d.x <= d.y;
[!3d]    sum += $_vertex(site, centre ? ivec2(-inward.x, 0) : corner + ivec2(inward.x, 0), centre, key);
[3d]    ivec3 farthest = d.z > max(d.x, d.y) ? ivec3(0, 0, 1) : d.x > d.y ? ivec3(1, 0, 0) : ivec3(0, 1, 0);
[3d]    ivec3 nearest = d.z < min(d.x, d.y) ? ivec3(0, 0, 1) : d.x > d.y ? ivec3(0, 1, 0) : ivec3(1, 0, 0);
[3d]    sum += $_vertex(site, corner + inward * farthest, false, key);
[3d]    sum += $_vertex(site, -inward * nearest, true, key);
    return sum * <simplex_gain>;
}
)glsl";

inline constexpr std::string_view cellular = R"glsl(
// Each cell holds one point. These are the squared distances to the nearest two.
float $_cellular($_Site site, uint key) {
    float first = <cell_reach>;
    float second = first;
[3d]    for (int z = -1; z <= 1; ++z)
    for (int y = -1; y <= 1; ++y)
    for (int x = -1; x <= 1; ++x) {
[!3d]        ivec2 shift = ivec2(x, y);
[3d]        ivec3 shift = ivec3(x, y, z);
        uint hash = $_hash(site, shift, key);
[!3d]        vec2 stray = vec2(ivec2(hash, hash << 11)) / 2147483648.0;
[3d]        vec3 stray = vec3(ivec3(hash, hash << 11, hash << 22)) / 2147483648.0;
        <vec> offset = site.t - (<vec>(shift) + 0.5) - stray * <jitter>;
        float squared = dot(offset, offset);
        second = min(second, max(first, squared));
        first = min(first, squared);
    }
    return <feature> * <cell_gain> - 1.0;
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

inline constexpr std::string_view wavelet = R"glsl(
uint $_xorshift(uint v) {
    v += <wavelet_increment>;
    v ^= v << 13;
    v ^= v >> 17;
    return v ^ (v << 5);
}

int $_draw(uint v) {
    return int($_xorshift(v) % 20000u) - 10000;
}

float $_wavelet($_Site site, uint key) {
    const float k = <scale>;
[moving]    vec2 turn = $_turn(site.t.z);
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 corner = ivec2(i & 1, i >> 1);
[!moving]        uvec2 cell = $_neighbour(site, corner);
[moving]        uvec3 cell = $_neighbour(site, ivec3(corner, 0));
        int drawn = $_draw($_xorshift($_xorshift(key + cell.x) + cell.y));
        vec2 slope = vec2(drawn, $_draw(uint(drawn + 1))) * 0.0001;
[moving]        slope = $_rotate(slope, (drawn & 1) == 0 ? turn : vec2(turn.x, -turn.y));
        vec2 offset = site.t.xy - vec2(corner);
        vec2 d = abs(offset);
        vec2 weight = (k + d * d * (d * (2.0 / (k * k)) - 3.0 / k)) * (1.0 - d);
        sum += weight.x * weight.y * dot(slope, offset);
    }
    return sum;
}
)glsl";

inline constexpr std::string_view warp = R"glsl(
const $_Octave $_warp_octaves[<warp_count>] = $_Octave[<warp_count>](<warp_octaves>);

// How far the warp pushes a point aside, in cells.
<vec> $_warp(<input> p) {
    <vec> push = <vec>(0.0);
    for (int i = 0; i < <warp_count>; ++i) {
        $_Octave octave = $_warp_octaves[i];
        $_Site site = $_locate(octave, p, <vec>(0.0));
        push.x += octave.weight * $_perlin(site, octave.key);
        push.y += octave.weight * $_perlin(site, octave.key + <channel_1>);
[solid]        push.z += octave.weight * $_perlin(site, octave.key + <channel_2>);
    }
    return push;
}
)glsl";

inline constexpr std::string_view remap = R"glsl(
[smooth]float $_cubic(float u, float linear, float square, float cube) {
[smooth]    return u * (linear + u * (square + u * cube));
[smooth]}
[smooth]
// The remap curve: its first value, and the change from each key to the next.
float $_remap(float value) {
    return <remap>;
}
)glsl";

inline constexpr std::string_view field = R"glsl(
const $_Octave $_octaves[<count>] = $_Octave[<count>](<octaves>);

// The field at p, which is counted in cells, and at a time in seconds.
float $(<point> p, float time) {
[moving]    <input> at = <input>(p, time);
[warped]    <vec> push = $_warp(<at>);
    float sum = 0.0;
    for (int i = 0; i < <count>; ++i) {
        $_Octave octave = $_octaves[i];
        float value = $_<basis>($_locate(octave, <at><push_argument>), octave.key);
[folded]        float crest = 1.0 - abs(value);
[folded]        value = <fold>;
        sum += octave.weight * value;
    }
[remapped]    return $_remap(sum);
[!remapped]    return sum;
}

// The gradient: its first colour, and the change from each key to the next.
vec4 $_color(float value) {
    float u = value * 0.5 + 0.5;
    return <gradient>;
}
)glsl";

} // namespace hibana::glsl
