// Any one export as a value, so that the Export dialog can preview it and run it in the background.
#pragma once

#include "app/common/image.hpp"
#include "app/export/bake/bake_settings.hpp"
#include "app/export/noise/noise_image.hpp"
#include "app/export/shader/shader.hpp"

namespace hibana {

struct ExportRequest {
    ExportKind kind = ExportKind::effect;
    EffectDesc desc;
    std::filesystem::path source; // the file that desc came from, if any
    BakeSettings bake;
    std::optional<CameraDesc> camera; // for the frames, in place of the preview's
    NoiseSettings noise;              // its field is the shader's too
    std::string noise_extension = ".png";
    std::string wave;
    std::string wave_extension = ".svg";
    ShaderDialect dialect = ShaderDialect::glsl330;

    // Such as "campfire_sheet.png", for a preset called `stem`.
    std::filesystem::path suggested_name(const std::string& stem) const;

    bool operator==(const ExportRequest&) const = default;
};

struct ExportPreview {
    ExportReport report;
    std::vector<Image> frames; // smaller than the export's
    double fps = 0;
    bool premultiplied = false;
    std::vector<float> curve;
    std::string text;
};

// Both throw as the export itself does, and need a thread that has no OpenGL context.
ExportPreview preview_export(const ExportRequest& request, const std::filesystem::path& file, const ExportJob& job);
ExportReport run_export(const ExportRequest& request, const std::filesystem::path& file, const ExportJob& job);

} // namespace hibana
