// Noise textures as files.
#pragma once

#include "app/common/image.hpp"
#include "app/export/noise/noise_image.hpp"

namespace hibana {

// An EXR is put together in memory, unlike the other formats.
inline constexpr uint64_t max_exr_samples = uint64_t{1} << 28;

// Says what export_noise would write, or throws what it would throw for these settings. Takes no time.
ExportReport check_noise(const EffectDesc& desc, const NoiseSettings& settings, const std::filesystem::path& file);

// The file's extension picks the format: .png, .exr, .f32, .r16, .raw or .csv.
ExportReport export_noise(const EffectDesc& desc, const NoiseSettings& settings, const std::filesystem::path& file,
                          const ExportJob& job);

// The same picture at about `side` pixels on its longer side, or less if that is all it has.
Image preview_noise(const EffectDesc& desc, NoiseSettings settings, uint32_t side, const ExportJob& job);

} // namespace hibana
