// A wave as a table or a drawing.
#pragma once

#include "app/export/common/export.hpp"

namespace hibana {

// The wave's `samples` points in each of its segments; point i lies at x = i / samples.
std::vector<float> wave_values(const WaveDesc& wave);

// Throws BadSettings unless the file ends in .csv or .svg.
ExportReport check_wave(const WaveDesc& wave, const std::filesystem::path& file);

ExportReport export_wave(const WaveDesc& wave, const std::filesystem::path& file);

} // namespace hibana
