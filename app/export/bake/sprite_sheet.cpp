#include "app/export/bake/sprite_sheet.hpp"

#include "app/export/common/png_strips.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <bit>

namespace hibana {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

void copy_cell_row(const SheetLayout& layout, const Image& frame, uint32_t row, uint8_t* out) {
    const uint32_t y = std::clamp(row, layout.padding, layout.padding + frame.height - 1) - layout.padding;
    for (uint32_t i = 0; i < layout.padding; ++i) out = std::copy_n(frame.pixel(0, y), 4, out);
    out = std::copy_n(frame.pixel(0, y), size_t{frame.width} * 4, out);
    for (uint32_t i = 0; i < layout.padding; ++i) out = std::copy_n(frame.pixel(frame.width - 1, y), 4, out);
}

double rounded(double value) { return std::round(value * 1e5) / 1e5; }

} // namespace

SheetLayout::SheetLayout(const BakeSettings& settings, uint32_t frames)
    : padding(settings.padding), cell_width(settings.width + 2 * padding), cell_height(settings.height + 2 * padding) {
    grid = sheet_grid(frames, settings.columns, cell_width, cell_height);
    uint64_t across = uint64_t{cell_width} * grid.columns, down = uint64_t{cell_height} * grid.rows();
    if (settings.power_of_two) {
        across = std::bit_ceil(across);
        down = std::bit_ceil(down);
    }
    if (std::max(across, down) > max_bake_sheet_side)
        throw BadSettings(fmt::format("{} frames make a sheet of {}x{}, and the limit is {} pixels a side; use fewer "
                                      "or smaller frames, or numbered files",
                                      frames, across, down, max_bake_sheet_side));
    width = static_cast<uint32_t>(across);
    height = static_cast<uint32_t>(down);
}

void write_sheet(OutputFile& file, const SheetLayout& layout, const std::vector<Image>& frames, const ExportJob& job) {
    write_png_strips(file, {layout.width, layout.height, 4, 8}, job, [&](Strip strip) {
        Image rows(layout.width, strip.rows);
        for (uint32_t y = 0; y < strip.rows; ++y) {
            const size_t leftmost = size_t{(strip.first + y) / layout.cell_height} * layout.grid.columns;
            for (uint32_t column = 0; column < layout.grid.columns && leftmost + column < frames.size(); ++column)
                copy_cell_row(layout, frames[leftmost + column], (strip.first + y) % layout.cell_height,
                              rows.pixel(column * layout.cell_width, y));
        }
        return std::move(rows.rgba);
    });
}

fs::path numbered(const fs::path& file, uint32_t frame) {
    fs::path name = file.stem();
    name += fmt::format("_{:04}", frame);
    name += file.extension();
    return file.parent_path() / name;
}

bool holds_other_than_an_atlas(const fs::path& file) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) return false;
    const std::string text = read_file(file, Limits().preset_bytes).bytes;
    const Json json = Json::parse(text, nullptr, false);
    return !(json.is_object() && json.contains("frames") && json.contains("meta"));
}

fs::path atlas_beside(const fs::path& sheet) {
    const fs::path usual = fs::path(sheet).replace_extension(".json");
    return holds_other_than_an_atlas(usual) ? fs::path(sheet).replace_extension(".atlas.json") : usual;
}

std::string atlas_json(const fs::path& image, const SheetLayout& layout, const BakedFrames& baked, double fps,
                       BakeAlpha alpha) {
    const uint32_t width = baked.frames.front().width, height = baked.frames.front().height;
    const Json pivot = {{"x", rounded(baked.pivot.x)}, {"y", rounded(baked.pivot.y)}};
    Json frames, names;
    for (uint32_t i = 0; i < layout.grid.frames; ++i) {
        const std::string name = utf8_of(numbered(image.filename(), i).stem());
        const uint32_t x = i % layout.grid.columns * layout.cell_width + layout.padding;
        const uint32_t y = i / layout.grid.columns * layout.cell_height + layout.padding;
        names.push_back(name);
        frames[name] = {{"frame", {{"x", x}, {"y", y}, {"w", width}, {"h", height}}},
                        {"rotated", false},
                        {"trimmed", false},
                        {"spriteSourceSize", {{"x", 0}, {"y", 0}, {"w", width}, {"h", height}}},
                        {"sourceSize", {{"w", width}, {"h", height}}},
                        {"anchor", pivot},
                        {"duration", rounded(1000 / fps)}};
    }
    Json atlas;
    atlas["frames"] = std::move(frames);
    atlas["animations"][utf8_of(image.stem())] = std::move(names);
    atlas["meta"] = {{"app", "Hibana"},
                     {"version", "1.0"},
                     {"image", utf8_of(image)},
                     {"format", "RGBA8888"},
                     {"size", {{"w", layout.width}, {"h", layout.height}}},
                     {"scale", "1"},
                     {"premultipliedAlpha", alpha == BakeAlpha::premultiplied},
                     {"fps", rounded(fps)},
                     {"loop", baked.loops},
                     {"columns", layout.grid.columns},
                     {"rows", layout.grid.rows()},
                     {"padding", layout.padding}};
    return atlas.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace hibana
