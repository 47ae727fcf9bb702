#include "app/export/shader/shader.hpp"

#include "core/preset/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hibana {
namespace {

constexpr size_t longest_name = 200; // WebGL allows 256 characters, and the helpers' names are longer

// The keywords and built-in functions of GLSL 3.30 and ES 3.00, but for the families below.
constexpr std::string_view reserved_words =
    " abs acos acosh active all any asin asinh asm atan atanh atomic_uint attribute bool break case cast ceil centroid"
    " clamp class coherent common const continue cos cosh cross dFdx dFdy default degrees determinant discard distance"
    " do dot double else enum equal exp exp2 extern external faceforward false filter fixed flat float floatBitsToInt"
    " floatBitsToUint floor for fract fwidth goto greaterThan greaterThanEqual half highp if in inline inout input int"
    " intBitsToFloat interface invariant inverse inversesqrt isinf isnan layout length lessThan lessThanEqual log log2"
    " long lowp main matrixCompMult max mediump min mix mod modf namespace noinline noise1 noise2 noise3 noise4"
    " noperspective normalize not notEqual out outerProduct output packHalf2x16 packSnorm2x16 packUnorm2x16 packed"
    " partition patch pow precision public radians readonly reflect refract resource restrict return round roundEven"
    " row_major sample short sign sin sinh sizeof smooth smoothstep sqrt static step struct subroutine superp switch"
    " tan tanh template texelFetch texelFetchOffset texture this transpose true trunc typedef uint uintBitsToFloat"
    " uniform union unpackHalf2x16 unpackSnorm2x16 unpackUnorm2x16 unsigned using varying void volatile while"
    " writeonly ";

// Each of these goes on with a digit or a capital: vec3, samplerCube, textureLod.
constexpr std::string_view reserved_families[] = {"vec",    "bvec",    "dvec",     "fvec",     "hvec",   "ivec",
                                                  "uvec",   "mat",     "dmat",     "image",    "iimage", "uimage",
                                                  "shadow", "sampler", "isampler", "usampler", "texture"};

constexpr std::string_view reserved_prefixes[] = {"gl_", "GL_", "webgl_", "_webgl_"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_alphanumeric(char c) { return is_digit(c) || is_capital(c) || (c >= 'a' && c <= 'z'); }

bool is_reserved(std::string_view name) {
    const auto in_family = [name](std::string_view stem) {
        return name.size() > stem.size() && name.starts_with(stem) &&
               (is_digit(name[stem.size()]) || is_capital(name[stem.size()]));
    };
    const std::string as_prefix = fmt::format("{}_", name);
    const auto has_prefix = [&as_prefix](std::string_view prefix) { return as_prefix.starts_with(prefix); };
    return reserved_words.find(fmt::format(" {} ", name)) != std::string_view::npos ||
           std::ranges::any_of(reserved_families, in_family) || std::ranges::any_of(reserved_prefixes, has_prefix);
}

} // namespace

std::string shader_function_name(std::string_view field_name) {
    constexpr size_t longest_kept = 64;
    std::string name = "hibana_";
    uint32_t digest = 0;
    bool lost = false;
    for (const char c : field_name) {
        digest = digest * 31 + static_cast<unsigned char>(c);
        const bool separates = c == ' ' || c == '-' || c == '_';
        if (name.size() >= longest_kept || !(separates || is_alphanumeric(c))) lost = true;
        else if (!separates) name += c;
        else if (name.back() != '_') name += '_';
    }
    if (name.back() == '_') name.pop_back();
    // Names that are all in another script must still differ.
    return lost ? fmt::format("{}_{:08x}", name, digest) : name;
}

std::string shader_name_problem(std::string_view function) {
    const std::string quoted = in_quotes(function);
    const auto is_allowed = [](char c) { return is_alphanumeric(c) || c == '_'; };
    if (function.empty() || is_digit(function.front()) || !std::ranges::all_of(function, is_allowed))
        return quoted + " is not a GLSL name; use ASCII letters, digits and _, and do not start with a digit";
    if (function.size() > longest_name) return fmt::format("{} is longer than {} characters", quoted, longest_name);
    if (function.ends_with('_') || function.find("__") != std::string_view::npos)
        return quoted +
               " would put two underscores together, which GLSL reserves; use single ones, and none at the end";
    if (is_reserved(function)) return quoted + " is reserved in GLSL; try " + in_quotes(shader_function_name(function));
    return {};
}

} // namespace hibana
