#include "app/export/export_request.hpp"

#include "app/common/output_file.hpp"
#include "app/export/bake/bake_export.hpp"
#include "app/export/bake/bake_frames.hpp"
#include "app/export/noise/noise_export.hpp"
#include "app/export/noise/wave_export.hpp"
#include "app/export/pack.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

namespace hibana {
namespace {

namespace fs = std::filesystem;

constexpr uint32_t noise_preview_side = 512;
constexpr uint32_t frame_preview_side = 256;
constexpr uint64_t most_preview_pixels = 4'000'000; // a longer bake is previewed at a lower frame rate

const WaveDesc& wave_of(const ExportRequest& request) { return part_named(request.desc.waves, request.wave, "wave"); }

std::string shader_of(const ExportRequest& request) {
    return field_shader(part_named(request.desc.fields, request.noise.field, "field"), request.desc.fields,
                        request.dialect);
}

EffectDesc effect_to_bake(const ExportRequest& request) {
    EffectDesc desc = request.desc;
    desc.preview.camera = request.camera.value_or(desc.preview.camera);
    return desc;
}

ExportPreview preview_bake(const ExportRequest& request, const fs::path& file, const ExportJob& job) {
    BakeSettings settings = request.bake;
    check_bake_settings(settings, file);
    BakePlan plan = plan_bake(effect_to_bake(request), settings, job);
    ExportPreview preview{check_bake(plan, settings, file)};

    // Sprites that are sized in pixels would look too large in a smaller frame.
    const auto in_pixels = [](const EmitterDesc& emitter) { return emitter.size_unit == SizeUnit::pixels; };
    const uint32_t longer = std::max(settings.width, settings.height);
    if (longer >= frame_preview_side) settings.supersample = 1;
    if (longer > frame_preview_side && std::none_of(plan.desc.emitters.begin(), plan.desc.emitters.end(), in_pixels))
        for (uint32_t* side : {&settings.width, &settings.height})
            *side = std::max(*side * frame_preview_side / longer, 1u);
    plan.frames = std::clamp<uint64_t>(most_preview_pixels / settings.width / settings.height, 1, plan.frames);

    BakedFrames baked = bake_frames(plan, settings, job);
    preview.report.warnings.insert(preview.report.warnings.end(), baked.warnings.begin(), baked.warnings.end());
    preview.frames = std::move(baked.frames);
    preview.fps = plan.fps();
    preview.premultiplied = settings.chosen_alpha() == BakeAlpha::premultiplied;
    return preview;
}

ExportPreview preview_pack(const ExportRequest& request, const ExportJob& job) {
    ExportPreview preview;
    build_for_export(request.desc, job.build, preview.report.warnings);
    const std::vector<std::string> files = asset_files(request.desc);
    for (const std::string& file : files) preview.text += file + "\n";
    preview.report.summary = files.empty() ? "the preset uses no other files, so it already loads from anywhere"
                                           : "one JSON file, with these files inside";
    return preview;
}

std::string_view suffix_of(const NoiseSettings& noise) {
    if (noise.map == NoiseMap::set) return "_color"; // its first file, which the file dialog can ask about replacing
    if (noise.sheet != NoiseSheet::none) return noise.sheet == NoiseSheet::volume ? "_volume" : "_frames";
    return noise.map == NoiseMap::normal ? "_normal" : noise.map == NoiseMap::color ? "_color" : "";
}

} // namespace

fs::path ExportRequest::suggested_name(const std::string& stem) const {
    const auto with_part = [&](const std::string& part) {
        return part.empty() || part == stem ? stem : stem + "_" + part;
    };
    std::string name = stem;
    switch (kind) {
    case ExportKind::effect:
        name += bake.format == BakeFormat::sheet ? "_sheet.png" : bake.format == BakeFormat::webp ? ".webp" : ".png";
        break;
    case ExportKind::noise:
        name = with_part(noise.map == NoiseMap::packed ? "channels" : noise.field).append(suffix_of(noise));
        name += noise_extension;
        break;
    case ExportKind::wave: name = with_part(wave) + wave_extension; break;
    case ExportKind::shader: name = with_part(noise.field) + ".glsl"; break;
    case ExportKind::pack: name += "_packed.json"; break;
    }
    std::replace(name.begin(), name.end(), '/', '_');
    return path_from_utf8(name);
}

ExportPreview preview_export(const ExportRequest& request, const fs::path& file, const ExportJob& job) {
    switch (request.kind) {
    case ExportKind::effect: return preview_bake(request, file, job);
    case ExportKind::noise:
        return {.report = check_noise(request.desc, request.noise, file),
                .frames = {preview_noise(request.desc, request.noise, noise_preview_side, job)}};
    case ExportKind::wave:
        return {.report = check_wave(wave_of(request), file), .curve = wave_values(wave_of(request))};
    case ExportKind::shader: return {.report = {"a function that needs nothing else"}, .text = shader_of(request)};
    case ExportKind::pack: break;
    }
    return preview_pack(request, job);
}

ExportReport run_export(const ExportRequest& request, const fs::path& file, const ExportJob& job) {
    ProtectedInputs inputs;
    if (request.kind != ExportKind::pack) inputs.add(request.source, "the preset"); // which may be packed in place
    protect_assets(inputs, request.desc, job.build.folder);
    switch (request.kind) {
    case ExportKind::effect: return export_bake(effect_to_bake(request), request.bake, file, job);
    case ExportKind::noise: return export_noise(request.desc, request.noise, file, job);
    case ExportKind::wave: return export_wave(wave_of(request), file);
    case ExportKind::shader: write_file(file, shader_of(request)); return {};
    case ExportKind::pack: break;
    }
    return export_pack(request.desc, file, job.build);
}

} // namespace hibana
