// Noise textures as files.
#pragma once

#include "app/common/image.hpp"
#include "app/export/noise/noise_image.hpp"

namespace hibana {

// An EXR is put together in memory, unlike the other formats.
inline constexpr uint64_t max_exr_samples = uint64_t{1} << 28;

// The description with the pixels of its image patterns. Throws InputError, and adds to `warnings`.
EffectDesc with_field_images(EffectDesc desc, const BuildOptions& options, std::vector<std::string>& warnings);

// Says what export_noise would write, or throws what it would throw for these settings. Takes no time.
ExportReport check_noise(const EffectDesc& desc, const NoiseSettings& settings, const std::filesystem::path& file);

// The file's extension picks the format: .png, .exr, .f32, .r16, .raw or .csv. A set's files are all written, or none.
ExportReport export_noise(const EffectDesc& desc, const NoiseSettings& settings, const std::filesystem::path& file,
                          const ExportJob& job);

// The same picture at about `side` pixels on its longer side, or less if that is all it has. A set's maps lie two by
// two.
Image preview_noise(const EffectDesc& desc, const NoiseSettings& settings, uint32_t side, const ExportJob& job);

} // namespace hibana
