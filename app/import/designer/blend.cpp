// OpenGL's pairs of blend factors, as Hibana's five modes.
#include "app/import/common/numbers.hpp"
#include "app/import/designer/emitter.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

namespace hibana {
namespace {

enum Factor {
    zero = 0,
    one = 1,
    src_color = 768,
    one_minus_src_color,
    src_alpha,
    one_minus_src_alpha,
    dst_alpha,
    one_minus_dst_alpha,
    dst_color,
    one_minus_dst_color,
    src_alpha_saturate
};

constexpr std::pair<Factor, std::string_view> factor_names[] = {{zero, "ZERO"},
                                                                {one, "ONE"},
                                                                {src_color, "SRC_COLOR"},
                                                                {one_minus_src_color, "ONE_MINUS_SRC_COLOR"},
                                                                {src_alpha, "SRC_ALPHA"},
                                                                {one_minus_src_alpha, "ONE_MINUS_SRC_ALPHA"},
                                                                {dst_alpha, "DST_ALPHA"},
                                                                {one_minus_dst_alpha, "ONE_MINUS_DST_ALPHA"},
                                                                {dst_color, "DST_COLOR"},
                                                                {one_minus_dst_color, "ONE_MINUS_DST_COLOR"},
                                                                {src_alpha_saturate, "SRC_ALPHA_SATURATE"}};

// GL_SRC_ALPHA, SOURCE_ALPHA and sourceAlpha all become SRCALPHA.
std::string plain_spelling(std::string_view name) {
    std::string plain;
    for (const char letter : name)
        if (letter != '_' && letter != ' ') plain += char(std::toupper(static_cast<unsigned char>(letter)));
    constexpr std::pair<std::string_view, std::string_view> synonyms[] = {
        {"GL", ""}, {"SOURCE", "SRC"}, {"DESTINATION", "DST"}};
    for (const auto& [word, short_word] : synonyms)
        if (const size_t at = plain.find(word); at != plain.npos) plain.replace(at, word.size(), short_word);
    return plain;
}

Factor read_factor(SourceSettings& settings, std::string_view key, Factor usual) {
    const std::string text = settings.text(key);
    const std::optional<double> number = to_number(text);
    for (const auto& [factor, name] : factor_names)
        if (number ? *number == double(factor) : plain_spelling(text) == plain_spelling(name)) return factor;
    const std::string fault = text.empty() ? "missing" : in_quotes(text) + ", which is no blend factor";
    settings.warn(fmt::format("{} is {}; {} is assumed", key, fault, int(usual)));
    return usual;
}

std::string describe(Factor factor) {
    const auto* entry = std::ranges::find(factor_names, factor, &std::pair<Factor, std::string_view>::first);
    return fmt::format("{} ({})", int(factor), entry->second);
}

Factor on_opaque_target(Factor factor) {
    return factor == dst_alpha ? one : factor == one_minus_dst_alpha ? zero : factor;
}

struct Match {
    Blend blend;
    bool exact;
};

Match nearest_mode(Factor source, Factor destination) {
    const bool over = destination == one_minus_src_alpha;
    if (source == dst_color || (source == zero && destination == src_color)) return {Blend::multiply, false};
    if (source == zero && over) return {Blend::alpha, true}; // with black sprites
    if (over) return {source == src_alpha ? Blend::alpha : Blend::premultiplied, source == src_alpha || source == one};
    if (destination == zero) return {source == one ? Blend::opaque : Blend::alpha, source == one};
    return {Blend::additive, destination == one && (source == one || source == src_alpha)};
}

// Returns whether that changed anything.
bool set_channel(EmitterDesc& emitter, float Color::*channel, float value) {
    bool changed = false;
    for (ColorRange* range : {&emitter.color, emitter.color_end ? &*emitter.color_end : &emitter.color})
        for (Color* end : {&range->from, &range->to}) changed |= std::exchange(end->*channel, value) != value;
    return changed;
}

// All three runtimes premultiply a texture as they load it, except that Cocos leaves a grey PNG with alpha as it is.
bool is_premultiplied_on_load(const SourceTexture& texture, DesignerRuntime runtime) {
    constexpr size_t color_type_offset = 25;
    constexpr char grey_with_alpha = 4;
    return runtime != DesignerRuntime::cocos || !texture.original.starts_with("\x89PNG") ||
           texture.original[color_type_offset] != grey_with_alpha;
}

void darken_by_alpha(SourceTexture& texture) {
    std::vector<uint8_t>& rgba = texture.image.rgba;
    for (size_t i = 0; i < rgba.size(); ++i) {
        const auto darkened = i % 4 == 3 ? rgba[i] : uint8_t((rgba[i] * rgba[i | 3] + 127) / 255);
        if (std::exchange(rgba[i], darkened) != darkened) texture.original.clear();
    }
}

// Multiplies each particle's light by its alpha once more. Where alphas vary, that is right for the total light only.
void dim_by_alpha(SourceSettings& settings, EmitterDesc& emitter) {
    const ColorRange &start = emitter.color, &end = emitter.color_end ? *emitter.color_end : start;
    const auto factor_at = [&](double life) {
        constexpr int samples = 16;
        double alphas = 0, squares = 0;
        for (int i = 0; i < samples * samples; ++i) {
            const auto pick = [](const ColorRange& range, int index) {
                return std::lerp(double(range.from.a), double(range.to.a), (index + 0.5) / samples);
            };
            const double alpha =
                std::clamp(std::lerp(pick(start, i / samples), pick(end, i % samples), life), 0.0, 1.0);
            alphas += alpha;
            squares += alpha * alpha;
        }
        return round_for_file(alphas > 0 ? squares / alphas : 0);
    };
    const bool varies = start.from.a != start.to.a || end.from.a != end.to.a;
    const bool straight = !varies && std::max(start.to.a, end.to.a) <= 1 && std::min(start.to.a, end.to.a) >= 0;
    const int segments = straight ? 1 : 8;
    if (factor_at(0) == 1 && factor_at(1) == 1) return;
    for (int key = 0; key <= segments; ++key) {
        const float life = float(key) / float(segments), factor = factor_at(life);
        emitter.color_over_life.keys.push_back(
            {life, emitter.blend == Blend::additive ? Color{1, 1, 1, factor} : Color{factor, factor, factor, 1}});
    }
    if (varies)
        settings.warn("Starling dims each particle by its own alpha twice; the second time, their mean is used");
}

} // namespace

void convert_blending(SourceSettings& settings, DesignerRuntime runtime, EmitterDesc& emitter, SourceTexture* texture) {
    const Factor written_source = read_factor(settings, "blendFuncSource", src_alpha);
    const Factor written_destination = read_factor(settings, "blendFuncDestination", one_minus_src_alpha);
    if (written_source == one && written_destination == one_minus_src_alpha) {
        // For exactly this pair the runtimes multiply the colour by its alpha themselves.
        emitter.blend = Blend::alpha;
        return;
    }

    const Factor source = on_opaque_target(written_source);
    const Match match = nearest_mode(source, on_opaque_target(written_destination));
    // Starling premultiplies the colours too, whatever the factors.
    const bool starling = runtime == DesignerRuntime::starling;
    emitter.blend = starling && match.blend == Blend::premultiplied ? Blend::alpha : match.blend;
    const std::string pair = fmt::format("{} and {}", describe(written_source), describe(written_destination));
    constexpr std::string_view modes[] = {"opaque", "alpha", "additive", "premultiplied", "multiply"};
    if (!match.exact)
        settings.warn(fmt::format("the blend factors {} have no exact equivalent; the nearest, {}, is used", pair,
                                  modes[size_t(emitter.blend)]));
    if (!starling && match.blend == Blend::additive && source != src_alpha && set_channel(emitter, &Color::a, 1))
        settings.warn(fmt::format("the blend factors {} ignore the colours' alpha, so it is set to 1", pair));
    if (match.blend == Blend::alpha && source == zero)
        for (float Color::*channel : {&Color::r, &Color::g, &Color::b}) set_channel(emitter, channel, 0);

    // Hibana's modes apply the texture's alpha once, and the colour's once unless they are opaque or premultiplied.
    if (starling && (source == src_alpha || match.blend == Blend::opaque)) dim_by_alpha(settings, emitter);
    if (!texture) return;
    if (!is_premultiplied_on_load(*texture, runtime)) emitter.texture_premultiplied = source != src_alpha;
    else if (source == src_alpha) darken_by_alpha(*texture);
}

} // namespace hibana
