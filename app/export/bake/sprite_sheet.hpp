// Frames laid out on one picture, and the JSON atlas that says where they are.
#pragma once

#include "app/common/output_file.hpp"
#include "app/export/bake/bake_frames.hpp"

namespace hibana {

// A regular grid, so that engines which read no atlas can cut it up too.
struct SheetLayout {
    SheetLayout(const BakeSettings& settings, uint32_t frames); // throws BadSettings when it is too large

    SheetGrid grid;
    uint32_t padding;
    uint32_t cell_width; // with the padding on both sides
    uint32_t cell_height;
    uint32_t width = 0;
    uint32_t height = 0;
};

// Padding repeats each frame's outermost pixels, so that filtering never reads a neighbour.
void write_sheet(OutputFile& file, const SheetLayout& layout, const std::vector<Image>& frames, const ExportJob& job);

// "fire.png" gives "fire_0007.png".
std::filesystem::path numbered(const std::filesystem::path& file, uint32_t frame);

// The sheet's name with .json; or with .atlas.json when that would replace something else, such as the preset.
std::filesystem::path atlas_beside(const std::filesystem::path& sheet);
bool holds_other_than_an_atlas(const std::filesystem::path& file);

// TexturePacker's "JSON (Hash)" form. `image` is the sheet's path as seen from the atlas.
std::string atlas_json(const std::filesystem::path& image, const SheetLayout& layout, const BakedFrames& baked,
                       double fps, BakeAlpha alpha);

} // namespace hibana
