#include "app/export/noise/noise_export.hpp"

#include "app/export/common/png_strips.hpp"
#include "app/export/noise/texture_set.hpp"
#include "core/load/field_images.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>
#include <tinyexr.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

namespace hibana {
namespace {

static_assert(std::endian::native == std::endian::little, "raw files are written as they lie in memory");

enum class Format : uint8_t { png, raw, exr, f32, csv };

struct Encoding {
    Format format;
    uint32_t depth; // 32 for floats
};

Encoding encoding_for(const std::filesystem::path& file, uint32_t depth) {
    if (depth != 0 && depth != 8 && depth != 16) throw BadSettings("the depth must be 8 or 16 bits");
    const std::string extension = extension_of(file);
    if (extension == ".r16" && depth == 8) throw BadSettings("an .r16 file has 16 bits; name it .raw for 8");
    if (extension == ".png") return {Format::png, depth ? depth : 8};
    if (extension == ".r16" || extension == ".raw") return {Format::raw, depth ? depth : 16};
    if (extension == ".exr") return {Format::exr, 32};
    if (extension == ".f32") return {Format::f32, 32};
    if (extension == ".csv") return {Format::csv, 32};
    throw BadSettings("cannot tell the format of " + in_quotes(utf8_of(file.filename())) +
                      "; end the name in .png, .exr, .f32, .r16, .raw or .csv");
}

bool is_height(NoiseMap map) { return map == NoiseMap::height || map == NoiseMap::packed; }

bool needs_peaks(const NoiseSettings& settings, uint32_t depth) {
    return settings.levels == Levels::peak &&
           (settings.map == NoiseMap::color || (is_height(settings.map) && depth < 32));
}

size_t row_samples(const NoiseImage& image) { return size_t{image.width()} * image.channels(); }

std::vector<uint8_t> level_bytes(const NoiseImage& image, Strip strip, uint32_t depth, std::endian order) {
    const std::vector<uint16_t> levels = image.levels(strip, depth == 8 ? 255 : 65535);
    if (depth == 8) return {levels.begin(), levels.end()};
    std::vector<uint8_t> bytes(levels.size() * 2);
    const size_t high = order == std::endian::big ? 0 : 1;
    for (size_t i = 0; i < levels.size(); ++i) {
        bytes[2 * i + high] = static_cast<uint8_t>(levels[i] >> 8);
        bytes[2 * i + 1 - high] = static_cast<uint8_t>(levels[i]);
    }
    return bytes;
}

std::string csv_lines(const std::vector<float>& values, size_t per_line) {
    std::string text;
    char digits[32];
    for (size_t i = 0; i < values.size(); ++i) {
        // Adding zero turns -0 into 0.
        text.append(digits, std::to_chars(std::begin(digits), std::end(digits), values[i] + 0.0f).ptr);
        text += (i + 1) % per_line == 0 ? '\n' : ',';
    }
    return text;
}

template <class Encode>
void write_headerless(OutputFile& file, const NoiseImage& image, const ExportJob& job, const Encode& encode) {
    for_each_strip(image.height(), row_samples(image), job, encode,
                   [&](const auto& items) { file.write(items.data(), items.size() * sizeof items[0]); });
}

std::vector<std::vector<float>> planes_of(const NoiseImage& image, const ExportJob& job) {
    std::vector<std::vector<float>> planes(image.channels());
    for (std::vector<float>& plane : planes) plane.reserve(size_t{image.width()} * image.height());
    const auto spread = [&](const std::vector<float>& values) {
        for (size_t channel = 0; channel < planes.size(); ++channel)
            for (size_t i = channel; i < values.size(); i += planes.size()) planes[channel].push_back(values[i]);
    };
    for_each_strip(
        image.height(), row_samples(image), job, [&](Strip strip) { return image.values(strip); }, spread);
    return planes;
}

// Colour in an EXR is linear and premultiplied, where a gradient's is sRGB with straight alpha.
void make_linear_and_premultiplied(std::vector<std::vector<float>>& planes) {
    const bool has_alpha = planes.size() == 4;
    for (size_t i = 0; i < planes.front().size(); ++i) {
        if (has_alpha) planes[3][i] = std::clamp(planes[3][i], 0.0f, 1.0f);
        for (size_t channel = 0; channel < 3; ++channel) {
            float& value = planes[channel][i];
            value = value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
            if (has_alpha) value *= planes[3][i];
        }
    }
}

// Uncompressed: the low bits of float noise hardly shrink, and trying cannot be cancelled.
void write_exr(OutputFile& file, const NoiseImage& image, const ExportJob& job) {
    std::vector<std::vector<float>> planes = planes_of(image, job);
    if (image.holds_color()) make_linear_and_premultiplied(planes);
    const int count = static_cast<int>(planes.size());
    EXRChannelInfo channels[4] = {};
    unsigned char* data[4] = {};
    int types[4] = {};
    for (int i = 0; i < count; ++i) {
        const int channel = count - 1 - i; // the format wants them in alphabetical order
        channels[i].name[0] = count == 1 ? 'Y' : "RGBA"[channel];
        data[i] = reinterpret_cast<unsigned char*>(planes[channel].data());
        types[i] = TINYEXR_PIXELTYPE_FLOAT;
    }
    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = count;
    header.channels = channels;
    header.pixel_types = header.requested_pixel_types = types;
    header.compression_type = TINYEXR_COMPRESSIONTYPE_NONE;
    EXRImage picture;
    InitEXRImage(&picture);
    picture.num_channels = count;
    picture.images = data;
    picture.width = static_cast<int>(image.width());
    picture.height = static_cast<int>(image.height());

    unsigned char* bytes = nullptr;
    const size_t size = SaveEXRImageToMemory(&picture, &header, &bytes, nullptr);
    const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
    if (size == 0) throw std::runtime_error("tinyexr could not encode the picture");
    file.write(bytes, size);
}

void write_image(OutputFile& file, const NoiseImage& image, Encoding encoding, const ExportJob& job) {
    const auto levels_in = [&](std::endian order) {
        return [&, order](Strip strip) { return level_bytes(image, strip, encoding.depth, order); };
    };
    switch (encoding.format) {
    case Format::png:
        return write_png_strips(file, {image.width(), image.height(), image.channels(), encoding.depth}, job,
                                levels_in(std::endian::big));
    case Format::raw: return write_headerless(file, image, job, levels_in(std::endian::little));
    case Format::exr: return write_exr(file, image, job);
    case Format::f32: return write_headerless(file, image, job, [&](Strip strip) { return image.values(strip); });
    case Format::csv:
        return write_headerless(file, image, job,
                                [&](Strip strip) { return csv_lines(image.values(strip), row_samples(image)); });
    }
}

std::string summary_of(const NoiseImage& image, const NoiseSettings& settings) {
    const SheetGrid& grid = image.grid();
    const std::string size = fmt::format("{}x{}", image.width(), image.height());
    if (settings.sheet == NoiseSheet::none) return size;
    const std::string cells = fmt::format("a grid of {}x{}", grid.columns, grid.rows());
    if (settings.sheet == NoiseSheet::volume) return fmt::format("{}, {} slices in {}", size, grid.frames, cells);
    return fmt::format("{}, {} frames at {:.4g} fps in {}", size, grid.frames, grid.frames / image.duration(), cells);
}

ExportReport check_file(const EffectDesc& desc, const NoiseSettings& settings, const std::filesystem::path& file) {
    const Encoding encoding = encoding_for(file, settings.depth);
    const NoiseImage image(desc, settings);
    if (encoding.format == Format::exr && row_samples(image) * image.height() > max_exr_samples)
        throw BadSettings(fmt::format("the limit for EXR is {} values (16384x16384, or 8192x8192 in four channels); "
                                      "export crops, or an .f32 file",
                                      max_exr_samples));
    ExportReport report{summary_of(image, settings), image.warnings()};
    if (encoding.depth == 32 && is_height(settings.map) && settings.levels == Levels::peak)
        report.warnings.emplace_back("this format holds raw values, so peak levels do not apply");
    if (encoding.depth == 32 && settings.depth != 0)
        report.warnings.emplace_back("this format holds 32-bit floats, so the depth does not apply");
    return report;
}

// The maps of a set take the length of their animation from its field, and not from a packed one.
NoiseSettings with_shared_duration(const EffectDesc& desc, NoiseSettings settings) {
    if (settings.map == NoiseMap::set && settings.duration == 0)
        settings.duration = NoiseField(part_named(desc.fields, settings.field, "field"), desc.fields).period();
    return settings;
}

Image preview_map(const EffectDesc& desc, NoiseSettings settings, uint32_t side, const ExportJob& job) {
    const NoiseImage full(desc, settings);
    const double scale = std::min(1.0, static_cast<double>(side) / std::max(full.width(), full.height()));
    const auto shrink = [scale](uint32_t& pixels, uint32_t least) {
        pixels = std::max(static_cast<uint32_t>(pixels * scale), least);
    };
    shrink(settings.width, 1);
    shrink(settings.height, 1);
    if (auto& crop = settings.crop) {
        shrink(crop->width, 1);
        shrink(crop->height, 1);
        crop->x = std::min(static_cast<uint32_t>(crop->x * scale), settings.width - crop->width);
        crop->y = std::min(static_cast<uint32_t>(crop->y * scale), settings.height - crop->height);
    }
    settings.columns = full.grid().columns;

    NoiseImage image(desc, settings, job.build.simd);
    if (needs_peaks(settings, 8)) image.find_peaks(job.part(0, 0.5));
    Image preview(image.width(), image.height());
    uint8_t* out = preview.rgba.data();
    const size_t channels = image.channels();
    const auto expand = [&](const std::vector<uint16_t>& levels) {
        for (size_t i = 0; i < levels.size(); i += channels) {
            for (size_t c = 0; c < 3; ++c) *out++ = static_cast<uint8_t>(levels[i + (channels == 1 ? 0 : c)]);
            *out++ = channels == 4 ? static_cast<uint8_t>(levels[i + 3]) : 255;
        }
    };
    for_each_strip(
        image.height(), row_samples(image), job.part(0.5, 1), [&](Strip strip) { return image.levels(strip, 255); },
        expand);
    return preview;
}

} // namespace

EffectDesc with_field_images(EffectDesc desc, const BuildOptions& options, std::vector<std::string>& warnings) {
    Problems problems;
    load_field_images(desc.fields, options, problems);
    if (status_of(problems) != HIBANA_OK) throw InputError(describe(problems, ""));
    for (const Problem& problem : problems) warnings.push_back(problem.path + ": " + problem.message);
    return desc;
}

ExportReport check_noise(const EffectDesc& desc, const NoiseSettings& settings, const std::filesystem::path& file) {
    ExportReport report;
    std::string names;
    for (const NoiseFile& each : noise_files(with_shared_duration(desc, settings), file)) {
        const ExportReport own = check_file(desc, each.settings, each.path);
        report.summary = own.summary;
        names += (names.empty() ? ": " : ", ") + utf8_of(each.path.filename());
        for (const std::string& warning : own.warnings)
            if (std::ranges::find(report.warnings, warning) == report.warnings.end())
                report.warnings.push_back(warning);
    }
    if (settings.map == NoiseMap::set) report.summary += names;
    return report;
}

ExportReport export_noise(const EffectDesc& desc, const NoiseSettings& settings, const std::filesystem::path& file,
                          const ExportJob& job) {
    ExportReport report = check_noise(desc, settings, file);
    const EffectDesc loaded = with_field_images(desc, job.build, report.warnings);
    const std::vector<NoiseFile> files = noise_files(with_shared_duration(desc, settings), file);
    const auto count = static_cast<double>(files.size());
    OutputBatch batch;
    double done = 0;
    for (const NoiseFile& each : files) {
        const ExportJob share = job.part(done / count, (done + 1) / count);
        const Encoding encoding = encoding_for(each.path, each.settings.depth);
        NoiseImage image(loaded, each.settings, job.build.simd);
        OutputFile& output = batch.add(each.path);
        const double peaks_share = needs_peaks(each.settings, encoding.depth) ? 0.3 : 0;
        if (peaks_share > 0) image.find_peaks(share.part(0, peaks_share));
        write_image(output, image, encoding, share.part(peaks_share, 1));
        ++done;
    }
    job.report(1);
    batch.commit();
    return report;
}

Image preview_noise(const EffectDesc& desc, const NoiseSettings& settings, uint32_t side, const ExportJob& job) {
    std::vector<std::string> unheard;
    const EffectDesc loaded = with_field_images(desc, job.build, unheard);
    if (settings.map != NoiseMap::set) return preview_map(loaded, settings, side, job);
    Image sheet;
    uint32_t index = 0;
    for (const NoiseFile& each : noise_files(with_shared_duration(desc, settings), {})) {
        const Image map = preview_map(loaded, each.settings, side / 2, job.part(index / 4.0, (index + 1) / 4.0));
        if (index == 0) sheet = Image(2 * map.width, 2 * map.height);
        for (uint32_t y = 0; y < map.height; ++y)
            std::copy_n(map.pixel(0, y), size_t{4} * map.width,
                        sheet.pixel(index % 2 * map.width, index / 2 * map.height + y));
        ++index;
    }
    return sheet;
}

} // namespace hibana
