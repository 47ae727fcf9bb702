#include "app/export/noise/wave_export.hpp"

#include "app/common/output_file.hpp"
#include "core/noise/noise_colors.hpp"
#include "core/noise/noise_wave.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <sstream>

namespace hibana {
namespace {

constexpr double svg_width = 800, svg_height = 300, svg_margin = 16;

std::string wave_csv(const WaveDesc& wave) {
    const std::vector<float> values = wave_values(wave);
    std::string text = "x,value\n";
    // Adding zero turns -0 into 0.
    for (size_t i = 0; i < values.size(); ++i)
        text += fmt::format("{},{}\n", static_cast<double>(i) / wave.samples, values[i] + 0.0f);
    return text;
}

pugi::xml_node add(pugi::xml_node parent, const char* name,
                   std::initializer_list<std::pair<const char*, std::string>> attributes) {
    pugi::xml_node node = parent.append_child(name);
    for (const auto& [key, value] : attributes) node.append_attribute(key) = value.c_str();
    return node;
}

// The curve fills the height, over a line at zero that has a tick for each knot.
std::string wave_svg(const WaveDesc& wave) {
    const std::vector<float> values = wave_values(wave);
    const float peak = peak_of(values);
    const double middle = svg_height / 2, rise = peak > 0 ? (middle - svg_margin) / peak : 0;
    const auto x_at = [&](double segments) {
        return svg_margin + (svg_width - 2 * svg_margin) * segments / wave.segments;
    };

    std::string axis = fmt::format("M{} {}H{}", x_at(0), middle, x_at(wave.segments));
    for (int knot = 0; knot <= wave.segments; ++knot) axis += fmt::format("M{:.3f} {}v10", x_at(knot), middle - 5);
    std::string points;
    for (size_t i = 0; i < values.size(); ++i)
        points += fmt::format("{}{:.3f},{:.3f}", i ? " " : "", x_at(static_cast<double>(i) / wave.samples),
                              middle - values[i] * rise);

    pugi::xml_document document;
    const pugi::xml_node svg = add(document, "svg",
                                   {{"xmlns", "http://www.w3.org/2000/svg"},
                                    {"width", number_text(svg_width)},
                                    {"height", number_text(svg_height)},
                                    {"viewBox", fmt::format("0 0 {} {}", svg_width, svg_height)}});
    add(svg, "title", {}).text() = wave.name.c_str();
    add(svg, "desc", {}).text() = fmt::format("x from 0 to {}, values within ±{}", wave.segments, peak).c_str();
    add(svg, "path", {{"id", "axis"}, {"fill", "none"}, {"stroke", "#9aa0a8"}, {"d", axis}});
    add(svg, "polyline",
        {{"id", "wave"},
         {"fill", "none"},
         {"stroke", "#e8641b"},
         {"stroke-width", "2"},
         {"stroke-linejoin", "round"},
         {"points", points}});
    std::ostringstream text;
    document.save(text, "  ");
    return std::move(text).str();
}

} // namespace

std::vector<float> wave_values(const WaveDesc& wave) {
    const NoiseWave sampler(wave);
    std::vector<float> values(static_cast<size_t>(wave.segments) * wave.samples);
    for (size_t i = 0; i < values.size(); ++i) values[i] = sampler.at(static_cast<double>(i) / wave.samples);
    return values;
}

ExportReport check_wave(const WaveDesc& wave, const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    if (extension != ".csv" && extension != ".svg")
        throw BadSettings("cannot tell the format of " + in_quotes(utf8_of(file.filename())) +
                          "; end the name in .svg or .csv");
    return {fmt::format("{} points", int64_t{wave.segments} * wave.samples), {}};
}

ExportReport export_wave(const WaveDesc& wave, const std::filesystem::path& file) {
    ExportReport report = check_wave(wave, file);
    write_file(file, extension_of(file) == ".csv" ? wave_csv(wave) : wave_svg(wave));
    return report;
}

} // namespace hibana
