#include "core/noise/noise_rules.hpp"

#include "core/base/math.hpp"
#include "core/noise/graph/compile.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr double shortest_period = 0.01;
constexpr double longest_period = 3600;
constexpr double most_segments = 4096;
constexpr double fastest_wave = 1000;

bool is_whole(float x) { return x == std::floor(x); }

std::string count_text(float x) { return std::to_string(static_cast<int>(nearest_count(std::min(x, 1e6f)))); }

std::string quoted_name(std::string_view name) { return '"' + std::string(name) + '"'; }
std::string type_name(const FieldDesc& field) {
    return std::string(noise_type_names[std::min(static_cast<size_t>(field.type), std::size(noise_type_names) - 1)]);
}

struct FieldReference {
    std::string key;
    const FieldDesc* field;
    bool counts; // false in a muted layer, or a warp of no strength
};

std::vector<FieldReference> references_in(const FieldDesc& field, FieldList fields) {
    std::vector<FieldReference> found;
    const auto add = [&](std::string key, const std::string& name, bool counts) {
        if (const FieldDesc* named = name.empty() ? nullptr : find_field(fields, name))
            found.push_back({std::move(key), named, counts});
    };
    add("warp.field", field.warp.field, field.warp.strength != 0);
    for (size_t i = 0; field.type == NoiseType::layers && i < field.layers.size(); ++i) {
        const LayerDesc& layer = field.layers[i];
        add("layers." + std::to_string(i) + ".field", layer.field, layer.enabled);
        add("layers." + std::to_string(i) + ".mask", layer.mask, layer.enabled);
    }
    return found;
}

// The names from `field` to the one called `name`, joined by arrows; empty when there is no way.
std::string route_to(const FieldDesc& field, std::string_view name, FieldList fields,
                     std::vector<const FieldDesc*>& seen) {
    if (field.name == name) return quoted_name(name);
    if (std::find(seen.begin(), seen.end(), &field) != seen.end()) return {};
    seen.push_back(&field);
    for (const FieldReference& reference : references_in(field, fields))
        if (const std::string rest = route_to(*reference.field, name, fields, seen); !rest.empty())
            return quoted_name(field.name) + " -> " + rest;
    return {};
}

bool is_nearly_whole(double x) { return std::abs(x - std::floor(x + 0.5)) < 2e-3; }

void check_tiling(const FieldDesc& field, FieldList fields, std::vector<Conflict>& found) {
    const auto report = [&](std::string key, const std::string& message) {
        found.push_back({std::move(key), message + ", or turn tile off"});
    };
    const NoiseBasis& basis = basis_of(field.type);
    if (!basis.spans_picture && field.type != NoiseType::layers) {
        if (!is_whole(field.cells.x) || !is_whole(field.cells.y))
            report("cells", "only a whole number of cells can tile; set cells to [" + count_text(field.cells.x) + ", " +
                                count_text(field.cells.y) + "]");
        if (field.dimensions == 3 && !is_whole(field.depth))
            report("depth", "only a whole number of cells can tile; set depth to " + count_text(field.depth));
    }
    if (basis.tiling == NoiseBasis::Tiling::impossible && field.mirror != FieldMirror::both)
        report("tile",
               "the type " + quoted_name(type_name(field)) + " differs at opposite edges; set mirror to \"both\"");
    if (field.polar) report("polar", "a polar map cannot tile; turn polar off");
    glm::dvec2 rows[2];
    rotation_rows(field, rows);
    const auto is_whole_row = [](const glm::dvec2& row) {
        return row.x == std::floor(row.x) && row.y == std::floor(row.y);
    };
    if (!field.polar && field.mirror != FieldMirror::both && !(is_whole_row(rows[0]) && is_whole_row(rows[1])))
        report("rotation",
               "only half turns tile, and quarter turns of a field with as many cells down as across; use one");
    for (int axis = 0; axis < 2; ++axis) {
        if (std::abs(field.stretch[axis]) <= 1 &&
            is_nearly_whole(1 / std::max<double>(std::abs(field.stretch[axis]), min_stretch)))
            continue;
        report("stretch", "only a stretch of 1, 1/2, 1/3 and so on can tile; change the cells instead");
        break;
    }
    if (field.mirror == FieldMirror::both) return; // opposite edges are then the same, whatever the sources
    for (const FieldReference& reference : references_in(field, fields)) {
        const FieldDesc& source = *reference.field;
        if (!reference.counts || tiles(source, fields)) continue;
        std::string blamed = quoted_name(source.name) + " does not tile";
        const FieldDesc* cause = &source;
        for (const FieldDesc* inner : sources_of(source, fields))
            if (source.type == NoiseType::layers && inner->type != NoiseType::layers && !tiles(*inner, fields) &&
                cause == &source)
                cause = inner;
        if (cause != &source) blamed += ", because " + quoted_name(cause->name) + " does not";
        report(reference.key, blamed + "; set tile on " + quoted_name(cause->name) + " too");
    }
}

} // namespace

bool is_composite(const FieldDesc& field) {
    return field.type == NoiseType::layers || (field.warp.strength != 0 && !is_builtin_warp(field.warp));
}

std::vector<const FieldDesc*> sources_of(const FieldDesc& field, FieldList fields) {
    std::vector<const FieldDesc*> found{&field};
    for (size_t i = 0; i < found.size(); ++i)
        for (const FieldReference& reference : references_in(*found[i], fields))
            if (reference.counts && std::find(found.begin(), found.end(), reference.field) == found.end())
                found.push_back(reference.field);
    found.erase(found.begin());
    return found;
}

bool tiles(const FieldDesc& field, FieldList fields) {
    // A stack that only combines needs no `tile` of its own: it tiles when its sources do.
    const auto passes_on = [](const FieldDesc& f) {
        return f.type == NoiseType::layers && f.rotation == 0 && f.stretch == glm::vec2(1) &&
               f.mirror == FieldMirror::none && !f.polar && (f.warp.strength == 0 || !f.warp.field.empty());
    };
    std::vector<const FieldDesc*> open{&field};
    for (size_t i = 0; i < open.size(); ++i) {
        if (open[i]->tile || basis_of(open[i]->type).tiling == NoiseBasis::Tiling::always) continue;
        if (!passes_on(*open[i])) return false;
        for (const FieldReference& reference : references_in(*open[i], fields))
            if (reference.counts && std::find(open.begin(), open.end(), reference.field) == open.end())
                open.push_back(reference.field);
    }
    return true;
}

bool leads_to(const FieldDesc& field, std::string_view name, FieldList fields) {
    std::vector<const FieldDesc*> seen;
    return !route_to(field, name, fields, seen).empty();
}

double sample_cost(const FieldDesc& field, FieldList fields) {
    return compile_field(field, fields, {.counts_only = true}).cost;
}

double curl_cost(const FieldDesc& field, FieldList fields) {
    const CompiledField compiled =
        compile_field(field, fields, {.in_space = true, .shapes_root = false, .counts_only = true});
    return compiled.analytic ? compiled.cost : 4 * compiled.cost; // two differences of two values for each channel
}

std::vector<Conflict> conflicts(const FieldDesc& field, FieldList fields) {
    std::vector<Conflict> found;
    if (basis_of(field.type).planar && field.dimensions == 3)
        found.push_back({"dimensions", "the type " + quoted_name(type_name(field)) +
                                           " has two dimensions; set dimensions to 2, or type to \"perlin\""});
    if (std::min(std::abs(field.stretch.x), std::abs(field.stretch.y)) < static_cast<float>(min_stretch))
        found.push_back({"stretch", "a stretch must be at least 0.01 either side of 0; 1 leaves the picture as it is"});
    if (field.type == NoiseType::layers && (field.speed != 0 || field.scroll != glm::vec2(0)))
        found.push_back(
            {field.speed != 0 ? "speed" : "scroll", "a stack moves as its sources do; set this on them instead"});
    if (field.type != NoiseType::layers && !field.layers.empty())
        found.push_back({"layers", "only the type \"layers\" has layers; set the type, or remove them"});
    if (field.tile) check_tiling(field, fields, found);

    std::vector<const FieldDesc*> seen;
    for (const FieldReference& reference : references_in(field, fields)) {
        const std::string route = route_to(*reference.field, field.name, fields, seen);
        if (route.empty()) continue;
        found.push_back({reference.key,
                         "the cycle " + quoted_name(field.name) + " -> " + route +
                             " would never end; use a field that does not lead back to this one",
                         Conflict::Kind::cycle});
        return found;
    }
    // In space, where a warp has three copies of its source, a graph is at its largest.
    if (is_composite(field) && compile_field(field, fields, {.in_space = true, .counts_only = true}).too_large)
        found.push_back({field.type == NoiseType::layers ? "layers" : "warp.field",
                         "with all that it uses, this field passes the limit of " + std::to_string(max_graph_steps) +
                             " steps, or of " + std::to_string(max_graph_registers) +
                             " values held at once; use fewer layers, or fewer warps inside warps",
                         Conflict::Kind::too_large});
    return found;
}

std::vector<Conflict> conflicts(const WaveDesc& wave, std::span<const WaveDesc> /*waves*/) {
    const size_t knots = static_cast<size_t>(wave.segments) + 1;
    // A loop's last knot is its first, so it may go without a slope of its own.
    if (wave.slopes.empty() || wave.slopes.size() == knots || (wave.loop && wave.slopes.size() + 1 == knots)) return {};
    return {{"slopes", std::to_string(wave.segments) + " segments have " + std::to_string(knots) + " knots, but " +
                           std::to_string(wave.slopes.size()) +
                           " slopes are given; give one for each knot, or none to draw them from the seed"}};
}

float period_within(const FieldDesc& field, double seconds) {
    const double loops =
        std::max(field.loop ? nearest_count(seconds / field.period) : 1, std::ceil(seconds / longest_period));
    return static_cast<float>(std::max(seconds / loops, shortest_period));
}

FieldDesc repeating(FieldDesc field, double period) {
    if (!(period >= shortest_period)) {
        field.speed = 0;
        field.scroll = {0, 0};
        return field;
    }
    if (field.speed == 0 && field.scroll == glm::vec2(0) && !is_composite(field)) return field;
    field.period = period_within(field, period);
    field.loop = true;
    return field;
}

WaveDesc repeating(WaveDesc wave, double period) {
    if (!(period * fastest_wave >= 1)) wave.speed = 0;
    if (wave.speed == 0) return wave;
    const double travelled = std::min(nearest_count(wave.speed * period), std::floor(fastest_wave * period));
    // A wave keeps its shape if the period has room for it, and is otherwise cut short.
    const bool keeps_shape = (wave.loop || !wave.slopes.empty()) && travelled >= wave.segments;
    if (!keeps_shape) wave.segments = static_cast<int>(std::min(travelled, most_segments));
    if (!wave.slopes.empty()) wave.slopes.resize(static_cast<size_t>(wave.segments) + 1, wave.slopes.front());
    double loops = nearest_count(travelled / wave.segments);
    if (loops * wave.segments > fastest_wave * period) loops -= 1;
    wave.loop = true;
    wave.speed = static_cast<float>(loops * wave.segments / period);
    return wave;
}

} // namespace hibana
