#include "core/preset/table_builder.hpp"

namespace hibana {
namespace {

constexpr std::string_view export_kinds[] = {"frames", "noise", "wave", "shader", "pack"};
constexpr std::string_view frame_formats[] = {"sheet", "sequence", "webp"};
constexpr std::string_view framings[] = {"auto", "camera"};
constexpr std::string_view export_alphas[] = {"auto", "premultiplied", "straight", "opaque"};
constexpr std::string_view noise_maps[] = {"height", "color", "normal", "packed", "set"};
constexpr std::string_view normal_conventions[] = {"opengl", "directx"};
constexpr std::string_view noise_formats[] = {"png", "png16", "exr", "r16", "f32", "csv"};
constexpr std::string_view export_levels[] = {"fixed", "peak"};
constexpr std::string_view noise_sheets[] = {"none", "animation", "volume"};
constexpr std::string_view wave_formats[] = {"svg", "csv"};
constexpr std::string_view shader_dialects[] = {"glsl330", "es300"};

constexpr double most_sheet_frames = 4096;
constexpr double widest_noise = 65536;

} // namespace

// clang-format off
template <> const Table& table_of<FramesExportDesc>() {
    using D = FramesExportDesc;
    static const Table table = make_table<D>("frames-export", {
        row<&D::format>("format", "Format", "A sprite sheet, numbered frames or an animated WebP.").one_of(frame_formats),
        row<&D::quality>("quality", "Quality", "Of a WebP. 100 is lossless.").within(0, 100),
        row<&D::loop>("loop", "Loop", "Repeat births and noise, so that the frames loop exactly."),
        row<&D::start>("start", "Start", "How long to play before the first frame.").in("s").within(0, 600),
        row<&D::duration>("duration", "Duration", "0 is until the effect ends, or a period that suits it.").in("s").within(0, 600),
        row<&D::count>("count", "Frames", "How many span the duration. 0 follows the frame rate.").within(0, most_sheet_frames),
        row<&D::fps>("fps", "Frame rate", "0 is 30, or follows the number of frames.").in("frames/s").within(0, 240),
        row<&D::width>("width", "Width", "Of a frame.").in("px").within(1, 8192),
        row<&D::height>("height", "Height", "Of a frame.").in("px").within(1, 8192),
        row<&D::own_camera>("own_camera", "Own camera", "Look through the camera below, and not the preview's."),
        row<&D::camera>("camera", "Camera", "The view to export.").when([](const D& d) { return d.own_camera; }),
        row<&D::framing>("framing", "Framing", "Fit the whole effect, or keep the camera's view.").one_of(framings),
        row<&D::zoom>("zoom", "Zoom", "Magnifies after framing.").in("×").within(0.1, 20),
        row<&D::supersample>("supersample", "Supersample", "Samples across each pixel.").within(1, 8),
        row<&D::alpha>("alpha", "Alpha", "Auto is premultiplied, and for WebP opaque.").one_of(export_alphas),
        row<&D::bloom>("bloom", "Bloom", "Include the preview's bloom."),
        row<&D::columns>("columns", "Columns", "Of the sheet. 0 makes it nearly square.").within(0, most_sheet_frames),
        row<&D::padding>("padding", "Padding", "Round each frame of the sheet.").in("px").within(0, 64),
        row<&D::power_of_two>("power_of_two", "Power of two", "Round the sheet's sides up to powers of two."),
    });
    return table;
}

template <> const Table& table_of<NoiseExportDesc>() {
    using D = NoiseExportDesc;
    static const Table table = make_table<D>("noise-export", {
        row<&D::field>("field", "Field", "The field to export, as a shader too. Empty is the first.").holds(TextRole::field).optional(),
        row<&D::content>("content", "Content", "What the pixels hold.").one_of(noise_maps),
        row<&D::red>("red", "Red", "The field packed into this channel.").holds(TextRole::field).optional(),
        row<&D::green>("green", "Green", "The field packed into this channel.").holds(TextRole::field).optional(),
        row<&D::blue>("blue", "Blue", "The field packed into this channel.").holds(TextRole::field).optional(),
        row<&D::alpha>("alpha", "Alpha", "The field packed into this channel.").holds(TextRole::field).optional(),
        row<&D::convention>("convention", "Convention", "Of normals: green points up (opengl) or down.").one_of(normal_conventions),
        row<&D::strength>("strength", "Strength", "Of normals: how many cells high a value of 1 stands.").within(-100, 100),
        row<&D::format>("format", "Format", "The kind of file, and a PNG's bits.").one_of(noise_formats),
        row<&D::levels>("levels", "Grey levels", "From -1 to 1 (fixed), or scaled to the largest value (peak).").one_of(export_levels),
        row<&D::width>("width", "Width", "Across all the field's cells.").in("px").within(1, widest_noise),
        row<&D::height>("height", "Height", "Down all the field's cells.").in("px").within(1, widest_noise),
        row<&D::crop_x>("crop_x", "Crop left", "Where the crop begins.").in("px").within(0, widest_noise),
        row<&D::crop_y>("crop_y", "Crop top", "Where the crop begins.").in("px").within(0, widest_noise),
        row<&D::crop_width>("crop_width", "Crop width", "0 is no crop.").in("px").within(0, widest_noise),
        row<&D::crop_height>("crop_height", "Crop height", "0 is no crop.").in("px").within(0, widest_noise),
        row<&D::shared_edge>("shared_edge", "Shared edge", "Add the next tile's first row and column."),
        row<&D::time>("time", "Time", "The moment of an animated field.").in("s").within(0, 1e6),
        row<&D::sheet>("sheet", "Sheet", "One picture, the field's animation, or slices through it.").one_of(noise_sheets),
        row<&D::frames>("frames", "Frames", "How many the sheet holds.").within(1, most_sheet_frames),
        row<&D::columns>("columns", "Columns", "Of the sheet. 0 makes it nearly square.").within(0, most_sheet_frames),
        row<&D::duration>("duration", "Duration", "Of an animation. 0 is the field's period.").in("s").within(0, 3600),
        row<&D::loop>("loop", "Loop", "Make the animation loop, even if the field does not."),
    });
    return table;
}

template <> const Table& table_of<ExportDesc>() {
    using D = ExportDesc;
    static const Table table = make_table<D>("export", {
        row<&D::kind>("kind", "Kind", "What is exported.").one_of(export_kinds),
        row<&D::frames>("frames", "Effect frames", "For a sprite sheet, numbered frames or a WebP."),
        row<&D::noise>("noise", "Noise texture", "For a field's picture or values."),
        row<&D::wave>("wave", "Wave", "The wave to export. Empty is the first.").holds(TextRole::wave).optional(),
        row<&D::wave_format>("wave_format", "Wave format", "A drawing, or a table.").one_of(wave_formats),
        row<&D::dialect>("dialect", "Shader language", "GLSL 3.30, or GLSL ES 3.00.").one_of(shader_dialects),
    });
    return table;
}
// clang-format on

} // namespace hibana
