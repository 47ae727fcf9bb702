#include "app/export/saved_export.hpp"

#include <algorithm>

namespace hibana {
namespace {

// In the order of NoiseFormat.
constexpr std::pair<std::string_view, uint32_t> noise_files[] = {{".png", 0}, {".png", 16}, {".exr", 0},
                                                                 {".r16", 0}, {".f32", 0},  {".csv", 0}};

// Calls pair(saved, used) for each setting that needs no more than a change of type.
template <class Saved, class Request, class Pair>
void for_each_plain_setting(Saved& saved, Request& request, const Pair& pair) {
    pair(saved.kind, request.kind);
    pair(saved.wave, request.wave);
    pair(saved.dialect, request.dialect);

    auto& frames = saved.frames;
    auto& bake = request.bake;
    pair(frames.format, bake.format);
    pair(frames.quality, bake.quality);
    pair(frames.loop, bake.loop);
    pair(frames.start, bake.start);
    pair(frames.width, bake.width);
    pair(frames.height, bake.height);
    pair(frames.framing, bake.framing);
    pair(frames.zoom, bake.zoom);
    pair(frames.supersample, bake.supersample);
    pair(frames.bloom, bake.bloom);
    pair(frames.columns, bake.columns);
    pair(frames.padding, bake.padding);
    pair(frames.power_of_two, bake.power_of_two);

    auto& picture = saved.noise;
    auto& noise = request.noise;
    pair(picture.content, noise.map);
    pair(picture.red, noise.channels[0]);
    pair(picture.green, noise.channels[1]);
    pair(picture.blue, noise.channels[2]);
    pair(picture.alpha, noise.channels[3]);
    pair(picture.field, noise.field);
    pair(picture.convention, noise.convention);
    pair(picture.strength, noise.strength);
    pair(picture.levels, noise.levels);
    pair(picture.width, noise.width);
    pair(picture.height, noise.height);
    pair(picture.shared_edge, noise.shared_edge);
    pair(picture.time, noise.time);
    pair(picture.sheet, noise.sheet);
    pair(picture.frames, noise.frames);
    pair(picture.columns, noise.columns);
    pair(picture.duration, noise.duration);
    pair(picture.loop, noise.loop);
}

template <class Number>
std::optional<Number> unless_zero(Number value) {
    return value > 0 ? std::optional(value) : std::nullopt;
}

} // namespace

ExportRequest saved_request(const EffectDesc& desc) {
    ExportRequest request{.desc = desc};
    for_each_plain_setting(desc.exports, request,
                           []<class Used>(const auto& saved, Used& used) { used = static_cast<Used>(saved); });

    const FramesExportDesc& frames = desc.exports.frames;
    request.bake.duration = unless_zero(frames.duration);
    request.bake.frames = unless_zero(static_cast<uint32_t>(frames.count));
    request.bake.fps = unless_zero(frames.fps);
    if (frames.alpha != ExportAlpha::automatic)
        request.bake.alpha = static_cast<BakeAlpha>(static_cast<int>(frames.alpha) - 1);
    if (frames.own_camera) request.camera = frames.camera;

    const NoiseExportDesc& noise = desc.exports.noise;
    std::tie(request.noise_extension, request.noise.depth) = noise_files[static_cast<size_t>(noise.format)];
    if (noise.crop_width > 0 && noise.crop_height > 0)
        request.noise.crop = PixelRect{uint32_t(noise.crop_x), uint32_t(noise.crop_y), uint32_t(noise.crop_width),
                                       uint32_t(noise.crop_height)};
    request.wave_extension = desc.exports.wave_format == WaveFormat::csv ? ".csv" : ".svg";
    return request;
}

ExportDesc settings_to_save(const ExportRequest& request) {
    ExportDesc saved;
    for_each_plain_setting(saved, request,
                           []<class Kept>(Kept& kept, const auto& used) { kept = static_cast<Kept>(used); });

    FramesExportDesc& frames = saved.frames;
    frames.duration = request.bake.duration.value_or(0);
    frames.count = static_cast<int>(request.bake.frames.value_or(0));
    frames.fps = request.bake.fps.value_or(0);
    if (request.bake.alpha) frames.alpha = static_cast<ExportAlpha>(static_cast<int>(*request.bake.alpha) + 1);
    frames.own_camera = request.camera.has_value();
    frames.camera = request.camera.value_or(CameraDesc{});

    NoiseExportDesc& noise = saved.noise;
    for (size_t i = 0; i < std::size(noise_files); ++i)
        if (noise_files[i].first == request.noise_extension && noise_files[i].second == request.noise.depth)
            noise.format = static_cast<NoiseFormat>(i);
    const PixelRect crop = request.noise.crop.value_or(PixelRect{});
    std::tie(noise.crop_x, noise.crop_y, noise.crop_width, noise.crop_height) =
        std::tuple<int, int, int, int>(crop.x, crop.y, crop.width, crop.height);
    saved.wave_format = request.wave_extension == ".csv" ? WaveFormat::csv : WaveFormat::svg;

    // An empty name means the first, and keeps the file short.
    if (index_of(request.desc.fields, noise.field) <= 0) noise.field.clear();
    if (index_of(request.desc.waves, saved.wave) <= 0) saved.wave.clear();
    return saved;
}

} // namespace hibana
