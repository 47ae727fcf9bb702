#include "app/import/xna/xna.hpp"

#include "app/import/common/numbers.hpp"
#include "app/import/common/single_emitter.hpp"
#include "app/import/common/texture.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace hibana {
namespace {

SourceSettings xna_settings(SourceFile& source) {
    if (!source.is_xml())
        source.refuse("this is compiled XNA content (.xnb); import the XML file that it was built from");
    constexpr std::string_view wanted = "ParticleSettings";
    const pugi::xml_node asset = child_named(source.xml_root(), "Asset");
    const std::string type =
        asset.find_attribute([](const pugi::xml_attribute& a) { return equal_ignoring_case(a.name(), "Type"); })
            .value();
    const std::string name = trimmed(std::string_view(type).substr(0, type.find(','))); // less any assembly
    if (name.size() < wanted.size() || !equal_ignoring_case(name.substr(name.size() - wanted.size()), wanted))
        source.refuse(fmt::format("this is XNA content of type {}, not ParticleSettings", in_quotes(type)));
    SourceSettings settings(source);
    for (const pugi::xml_node& node : asset.children()) {
        if (node.type() != pugi::node_element) continue;
        // <Gravity><X>0</X>...</Gravity>, as XmlSerializer writes it, reads as "0 ...".
        std::string text;
        for (const pugi::xml_node& part : node.children())
            text.append(part.type() == pugi::node_element ? part.child_value() : part.value()).append(" ");
        settings.add(node.name(), text, node);
    }
    return settings;
}

// An asset's name has no extension, and starts at the top of the Content folder, which may be the one above.
TextureAttempt read_asset_texture(SourceFile& source, const std::string& name) {
    std::vector<std::string> candidates;
    for (const std::string& stem : {with_subfolders(name), without_folders(name), "../" + with_subfolders(name)})
        for (const char* ending : {".png", ".jpg", ".jpeg", ".tif", ".tiff", "", ".tga", ".bmp", ".dds"})
            candidates.push_back(stem + ending);
    return read_side_texture(source, name, candidates);
}

// ISO 8601, as in PT1M2.5S.
std::optional<double> to_seconds(std::string_view text) {
    if (!text.starts_with('P') || text.ends_with('P') || text.ends_with('T')) return std::nullopt;
    double seconds = 0;
    bool in_time = false;
    for (text.remove_prefix(1); !text.empty();) {
        if (text.starts_with('T')) {
            in_time = true;
            text.remove_prefix(1);
        }
        const size_t end = text.find_first_of(in_time ? "HMS" : "D");
        const std::optional<double> count = to_number(text.substr(0, end));
        if (end == text.npos || !count) return std::nullopt;
        seconds += *count * (text[end] == 'D' ? 86400 : text[end] == 'H' ? 3600 : text[end] == 'M' ? 60 : 1);
        text.remove_prefix(end + 1);
    }
    return seconds;
}

double read_duration(SourceSettings& settings) {
    const std::string text = settings.text("Duration");
    if (text.empty()) return 1;
    const std::optional<double> seconds = text.starts_with('P') ? to_seconds(text) : to_number(text);
    if (!seconds || *seconds < 1e-6) settings.fail("Duration", "a time above 0 such as PT2S or PT0.5S");
    return *seconds;
}

// Numbers separated by white space. Empty when any is not a number.
std::vector<double> to_numbers(std::string_view text) {
    constexpr std::string_view separators = " \t\r\n";
    std::vector<double> numbers;
    for (size_t start = 0; start < text.size();) {
        const size_t end = text.find_first_of(separators, start);
        const std::optional<double> number = to_number(text.substr(start, end - start));
        if (!number) return {};
        numbers.push_back(*number);
        start = text.find_first_not_of(separators, end);
    }
    return numbers;
}

glm::dvec3 read_gravity(SourceSettings& settings) {
    const std::string text = settings.text("Gravity");
    if (text.empty()) return glm::dvec3(0);
    const std::vector<double> parts = to_numbers(text);
    if (parts.size() != 3) settings.fail("Gravity", "three numbers such as 0 -9.8 0");
    return {parts[0], parts[1], parts[2]};
}

Color read_color(SourceSettings& settings, std::string_view key) {
    const std::string text = settings.text(key);
    if (text.empty()) return {};
    const std::string_view digits = std::string_view(text).substr(text.starts_with('#') ? 1 : 0);
    uint32_t argb = 0;
    if (digits.size() != 8 || std::from_chars(digits.data(), digits.data() + 8, argb, 16).ptr != digits.data() + 8)
        settings.fail(key, "eight hexadecimal digits, AARRGGBB");
    const auto byte = [&](int shift) { return float(argb >> shift & 255) / 255; };
    return {byte(16), byte(8), byte(0), byte(24)};
}

Blend read_blend(SourceSettings& settings) {
    constexpr std::pair<std::string_view, Blend> states[] = {{"", Blend::alpha},
                                                             {"NonPremultiplied", Blend::alpha},
                                                             {"Additive", Blend::additive},
                                                             {"AlphaBlend", Blend::premultiplied},
                                                             {"Opaque", Blend::opaque}};
    const std::string text = settings.text("BlendState");
    for (const auto& [name, blend] : states)
        if (equal_ignoring_case(text, name)) return blend;
    settings.warn(fmt::format("BlendState {} is not known; alpha blending is used", in_quotes(text)));
    return Blend::alpha;
}

// The shader's fixed 6.7 n (1 - n)^2, with keys closer together where it is faint and bends most.
Gradient fade_in_and_out() {
    constexpr int steps = 40;
    Gradient fade;
    for (int step = 0; step <= steps; step += step >= 4 && step < 24 ? 2 : 1) {
        const double n = double(step) / steps;
        fade.keys.push_back({round_for_file(n), {1, 1, 1, round_for_file(6.7 * n * (1 - n) * (1 - n))}});
    }
    return fade;
}

// MinNAME to MaxNAME.
Range read_range(SourceSettings& settings, const std::string& name, double factor, double missing = 0) {
    return range_between(settings.number("Min" + name, missing) * factor,
                         settings.number("Max" + name, missing) * factor);
}

void convert_motion(SourceSettings& settings, const ImportOptions& options, double duration, EmitterDesc& emitter) {
    // A particle ages k times as fast, for k from 1 to 1 + DurationRandomness, and covers the same path sooner.
    const double randomness = settings.number("DurationRandomness");
    if (randomness <= -1) settings.fail("DurationRandomness", "a number above -1");
    emitter.lifetime = range_between(duration / (1 + randomness), duration);
    emitter.keep_reach = randomness != 0;
    const double pace = std::min(1.0, 1 + randomness); // of the longest-lived

    const double y_sign = options.y_axis == YAxis::down ? -1 : 1;
    const double speed_scale = options.scale * pace;
    emitter.shape = {.type = ShapeType::ring, .radius = 0};
    emitter.aim = Aim::outward;
    emitter.speed = read_range(settings, "HorizontalVelocity", speed_scale);
    const Range vertical = read_range(settings, "VerticalVelocity", speed_scale * y_sign);
    emitter.velocity.y = round_for_file((vertical.min + vertical.max) / 2);
    emitter.velocity_spread.y = round_for_file((vertical.max - vertical.min) / 2);
    emitter.inherit_velocity = round_for_file(settings.number("EmitterVelocitySensitivity", 1) * pace);
    if (const float end = round_for_file(settings.number("EndVelocity", 1)); end != 1)
        emitter.speed_over_life = {{{0, 1}, {1, end}}};

    // "Gravity" is no acceleration: over a whole life it moves a particle by Gravity * Duration.
    const glm::dvec3 gravity = read_gravity(settings) * (2 * pace * pace / duration * options.scale);
    emitter.gravity = {round_for_file(gravity.x), round_for_file(gravity.y * y_sign), round_for_file(gravity.z)};
    emitter.spin = read_range(settings, "RotateSpeed", pace * 180 / std::numbers::pi);
}

void convert_looks(SourceSettings& settings, double scale, EmitterDesc& emitter) {
    constexpr double default_size = 100;
    emitter.size = read_range(settings, "StartSize", scale, default_size);
    emitter.size_end = read_range(settings, "EndSize", scale, default_size);
    emitter.size_end_linked = emitter.size.varies() && emitter.size_end->varies();
    emitter.color = {read_color(settings, "MinColor"), read_color(settings, "MaxColor")};
    emitter.color_over_life = fade_in_and_out();
    emitter.blend = read_blend(settings);
}

} // namespace

Conversion convert_xna(SourceFile& source, const ImportOptions& options) {
    SourceSettings settings = xna_settings(source);
    EmitterDesc emitter;
    const double duration = read_duration(settings);
    emitter.capacity = convert_capacity(settings);
    emitter.rate = round_for_file(emitter.capacity / duration);
    if (!options.rate && !options.burst)
        settings.warn(fmt::format("XNA files store no emission, so this emits {:g} a second from a point, which fills "
                                  "MaxParticles; --rate and --burst choose otherwise",
                                  emitter.rate));
    convert_motion(settings, options, duration, emitter);
    convert_looks(settings, options.scale, emitter);
    const TextureAttempt found = read_asset_texture(source, settings.text("TextureName"));
    if (found.texture) emitter.texture = found.texture->data_uri();
    else warn_of_no_texture(source, found.failure);
    return single_emitter_effect(std::move(emitter), EffectMode::spatial, settings, options);
}

} // namespace hibana
