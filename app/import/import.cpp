#include "app/import/import.hpp"

#include "app/import/converters.hpp"
#include "core/platform/files.hpp"
#include "core/preset/preset.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

namespace hibana {
namespace {

constexpr uint64_t max_file_bytes = 64u << 20;

// File names and old XML need not be UTF-8, but a preset must be.
std::string as_title(std::string text) {
    if (!is_utf8(text))
        std::ranges::replace_if(
            text, [](char c) { return static_cast<uint8_t>(c) > 127; }, '?');
    std::ranges::replace_if(
        text, [](char c) { return static_cast<uint8_t>(c) < ' '; }, ' ');
    text.resize(std::min(text.size(), max_name_bytes));
    while (!is_utf8(text)) text.pop_back();
    return text;
}

const char* name_of(SourceFormat format) {
    switch (format) {
    case SourceFormat::pex: return "Particle Designer .pex";
    case SourceFormat::plist: return "Cocos .plist";
    case SourceFormat::xna: break;
    }
    return "XNA ParticleSettings";
}

void replace_emission(EmitterDesc& emitter, const ImportOptions& options) {
    if (!options.rate && !options.burst) return;
    emitter.rate = options.rate.value_or(0);
    emitter.bursts.clear();
    if (options.burst) emitter.bursts.push_back({.count = *options.burst});
    // The file's pool was sized for another emission, and would drop what was asked for.
    constexpr double most_particles = 1e6;
    const double needed = double(emitter.rate) * emitter.lifetime.max + options.burst.value_or(0);
    emitter.capacity = std::max(emitter.capacity, int(std::min(std::ceil(needed), most_particles)));
}

} // namespace

bool is_foreign_effect(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return false;
    char start[1024];
    std::ifstream stream(file, std::ios::binary);
    stream.read(start, sizeof start);
    return starts_like_settings({start, static_cast<size_t>(stream.gcount())});
}

Imported import_file(const std::filesystem::path& file, const ImportOptions& options) {
    const FileBytes read = read_file(file, max_file_bytes);
    if (!read.error.empty()) throw InputError(utf8_of(file) + ": cannot be read: " + read.error);
    return import_bytes(read.bytes, file, options);
}

Imported import_bytes(std::string_view bytes, const std::filesystem::path& file, const ImportOptions& options) {
    SourceSettings settings = read_settings(bytes, file);
    const bool xna = settings.format == SourceFormat::xna;
    EmitterDesc emitter = xna ? convert_xna(settings, options) : convert_designer(settings, options);
    emitter.name = "particles";
    replace_emission(emitter, options);

    Imported result{.format = name_of(settings.format)};
    EffectDesc& desc = result.desc;
    const std::string title = settings.text("configName");
    desc.name = as_title(title.empty() ? file.stem().string() : title);
    desc.description = "Imported from " + result.format + ".";
    desc.mode = xna ? EffectMode::spatial : EffectMode::flat;
    desc.emitters.push_back(std::move(emitter));
    settings.warn_of_unread();
    result.warnings = std::move(settings.warnings);

    clamp_to_limits(desc, result.warnings);
    if (options.frame && !frame_preview(desc, options.scale))
        result.warnings.emplace_back("nothing is seen when it plays: the lifespan, size or alpha is 0 or missing");
    clamp_to_limits(desc, result.warnings);
    if (const Problems problems = validate(desc); status_of(problems) != HIBANA_OK)
        throw InputError(describe(problems, utf8_of(file)));
    return result;
}

} // namespace hibana
