#include "app/export/bake/bake_export.hpp"

#include "app/export/bake/animated_webp.hpp"
#include "app/export/bake/sprite_sheet.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hibana {
namespace {

namespace fs = std::filesystem;

fs::path atlas_of(const BakeSettings& settings, const fs::path& sheet) {
    return settings.atlas.empty() ? atlas_beside(sheet) : settings.atlas;
}

fs::path sheet_seen_from(const fs::path& atlas, const fs::path& sheet) {
    if (atlas.parent_path() == sheet.parent_path()) return sheet.filename();
    return fs::relative(fs::absolute(sheet).parent_path(), fs::absolute(atlas).parent_path()) / sheet.filename();
}

// Tried before any drawing, so that a file that cannot be written is reported at once.
void check_writable(const fs::path& file) {
    std::error_code ignored;
    if (!fs::is_other(file, ignored)) OutputFile{file}; // closing a pipe would end its reader
}

void check_outputs(const BakeSettings& settings, uint32_t frames, const fs::path& file) {
    if (settings.format != BakeFormat::sequence) check_writable(file);
    if (settings.format == BakeFormat::sheet) check_writable(atlas_of(settings, file));
    if (settings.format == BakeFormat::sequence)
        for (uint32_t i = 0; i < frames; ++i) check_writable(numbered(file, i));
}

void write_outputs(OutputBatch& outputs, const fs::path& file, const BakedFrames& baked, const BakePlan& plan,
                   const BakeSettings& settings, const ExportJob& job) {
    if (settings.format == BakeFormat::webp) {
        outputs.add(file).write(encode_animated_webp(baked.frames, plan.fps(), settings.quality, job));
    } else if (settings.format == BakeFormat::sequence) {
        std::atomic<int> done = 0;
        job.pool.for_each(plan.frames, [&](uint32_t i) {
            OutputFile& frame = outputs.add(numbered(file, i));
            frame.write(encode_png(baked.frames[i]));
            frame.close();
            job.report(++done / static_cast<double>(plan.frames));
        });
    } else {
        const SheetLayout layout(settings, plan.frames);
        const fs::path atlas = atlas_of(settings, file);
        write_sheet(outputs.add(file), layout, baked.frames, job);
        outputs.add(atlas).write(
            atlas_json(sheet_seen_from(atlas, file), layout, baked, plan.fps(), settings.chosen_alpha()));
    }
}

void describe_webp(ExportReport& report, double fps) {
    constexpr int shortest_milliseconds = 11;
    if (1000 / fps < shortest_milliseconds)
        report.warnings.push_back(fmt::format(
            "browsers play WebP frames under {} ms as 100 ms, so {:.4g} fps will crawl there; bake at {} fps or less",
            shortest_milliseconds, fps, 1000 / shortest_milliseconds));
}

void describe_sheet(ExportReport& report, const BakeSettings& settings, uint32_t frames, const fs::path& file) {
    constexpr uint32_t safe_side = 4096;
    const SheetLayout layout(settings, frames);
    const fs::path atlas = atlas_of(settings, file);
    if (holds_other_than_an_atlas(atlas))
        throw InputError(utf8_of(atlas) + ": is not an atlas, so it is not replaced; choose another name");
    report.summary += fmt::format(", in a grid of {}x{} on a {}x{} sheet; its atlas is {}", layout.grid.columns,
                                  layout.grid.rows(), layout.width, layout.height, utf8_of(atlas.filename()));
    if (std::max(layout.width, layout.height) > safe_side)
        report.warnings.push_back(fmt::format("some phones cannot load a sheet over {} pixels a side", safe_side));
}

void describe_sequence(ExportReport& report, uint32_t frames, const fs::path& file) {
    const auto name = [&](uint32_t frame) { return utf8_of(numbered(file, frame).filename()); };
    report.summary += fmt::format(", as {} to {}", name(0), name(frames - 1));
    std::error_code ignored;
    if (fs::exists(numbered(file, frames), ignored))
        report.warnings.push_back("the frames from " + name(frames) + " on are left over from a longer bake");
}

} // namespace

void check_bake_settings(const BakeSettings& settings, const fs::path& file) {
    const bool webp = settings.format == BakeFormat::webp;
    if (extension_of(file) != (webp ? ".webp" : ".png"))
        throw BadSettings("cannot write " + in_quotes(utf8_of(file.filename())) +
                          "; end the name in .png for a sheet or numbered frames, or in .webp for an animation");
    if (webp && settings.chosen_alpha() == BakeAlpha::premultiplied)
        throw BadSettings("WebP cannot hold premultiplied alpha; choose straight or opaque");
    if (!settings.atlas.empty() && extension_of(settings.atlas) != ".json")
        throw BadSettings("end the name of the atlas in .json");
    if (settings.supersample < 1 || settings.supersample > max_supersample || settings.padding > max_padding)
        throw BadSettings(
            fmt::format("the limits are 1 to {} for supersampling and {} for padding", max_supersample, max_padding));
    if (std::min(settings.width, settings.height) == 0 ||
        uint64_t{std::max(settings.width, settings.height)} * settings.supersample > max_frame_side)
        throw BadSettings(fmt::format("frames of {}x{} are impossible: with {}x supersampling the limit is 1 to {} "
                                      "pixels a side",
                                      settings.width, settings.height, settings.supersample,
                                      max_frame_side / settings.supersample));
}

ExportReport check_bake(const BakePlan& plan, const BakeSettings& settings, const fs::path& file) {
    check_bake_settings(settings, file);
    ExportReport report{fmt::format("{} frame{} of {}x{} at {:.4g} fps", plan.frames, plan.frames == 1 ? "" : "s",
                                    settings.width, settings.height, plan.fps()),
                        plan.warnings};
    if (settings.format == BakeFormat::sheet) describe_sheet(report, settings, plan.frames, file);
    if (settings.format == BakeFormat::sequence) describe_sequence(report, plan.frames, file);
    if (settings.format == BakeFormat::webp && plan.frames > 1) describe_webp(report, plan.fps());
    if (const uint64_t pixels = uint64_t{settings.width} * settings.height * plan.frames; pixels > max_bake_pixels)
        throw BadSettings(fmt::format("{} frames of {}x{} are {} pixels, and the limit is {}; bake them in parts",
                                      plan.frames, settings.width, settings.height, pixels, max_bake_pixels));
    return report;
}

ExportReport export_bake(const EffectDesc& desc, const BakeSettings& settings, const fs::path& file,
                         const ExportJob& job) {
    check_bake_settings(settings, file);
    const BakePlan plan = plan_bake(desc, settings, job);
    ExportReport report = check_bake(plan, settings, file);
    check_outputs(settings, plan.frames, file);

    const BakedFrames baked = bake_frames(plan, settings, job.part(0, 0.8));
    report.warnings.insert(report.warnings.end(), baked.warnings.begin(), baked.warnings.end());
    OutputBatch outputs;
    write_outputs(outputs, file, baked, plan, settings, job.part(0.8, 1));
    job.report(1);
    outputs.commit();
    return report;
}

} // namespace hibana
