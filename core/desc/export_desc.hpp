// The Export window's settings as a preset keeps them. They mean nothing to a game.
// core/preset/export_tables.cpp explains each member. A count or a time of 0 is left for the export to choose.
#pragma once

#include "core/desc/preview_desc.hpp"

#include <string>

namespace hibana {

enum class ExportKind : uint8_t { effect, noise, wave, shader, pack };
enum class BakeFormat : uint8_t { sheet, sequence, webp };
enum class Framing : uint8_t { automatic, camera };
enum class NoiseMap : uint8_t { height, color, normal, packed, set };
enum class NormalConvention : uint8_t { opengl, directx }; // green points up, or down
enum class NoiseSheet : uint8_t { none, animation, volume };
enum class ShaderDialect : uint8_t { glsl330, es300 };
enum class ExportAlpha : uint8_t { automatic, premultiplied, straight, opaque };
enum class NoiseFormat : uint8_t { png, png16, exr, r16, f32, csv };
enum class WaveFormat : uint8_t { svg, csv };

struct FramesExportDesc {
    BakeFormat format = BakeFormat::sheet;
    int quality = 90;
    bool loop = false;
    double start = 0;
    double duration = 0;
    int count = 0;
    double fps = 0;
    int width = 256;
    int height = 256;
    bool own_camera = false;
    CameraDesc camera;
    Framing framing = Framing::automatic;
    double zoom = 1;
    int supersample = 2;
    ExportAlpha alpha = ExportAlpha::automatic;
    bool bloom = true;
    int columns = 0;
    int padding = 2;
    bool power_of_two = false;

    bool operator==(const FramesExportDesc&) const = default;
};

struct NoiseExportDesc {
    std::string field;
    NoiseMap content = NoiseMap::height;
    std::string red, green, blue, alpha;
    NormalConvention convention = NormalConvention::opengl;
    float strength = 0.5f;
    NoiseFormat format = NoiseFormat::png;
    Levels levels = Levels::fixed;
    int width = 512;
    int height = 512;
    int crop_x = 0, crop_y = 0, crop_width = 0, crop_height = 0;
    bool shared_edge = false;
    double time = 0;
    NoiseSheet sheet = NoiseSheet::none;
    int frames = 16;
    int columns = 0;
    double duration = 0;
    bool loop = false;

    bool operator==(const NoiseExportDesc&) const = default;
};

struct ExportDesc {
    ExportKind kind = ExportKind::effect;
    FramesExportDesc frames;
    NoiseExportDesc noise;
    std::string wave;
    WaveFormat wave_format = WaveFormat::svg;
    ShaderDialect dialect = ShaderDialect::glsl330;

    bool operator==(const ExportDesc&) const = default;
};

} // namespace hibana
