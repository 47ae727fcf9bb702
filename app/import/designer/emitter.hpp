// From the settings of a .pex or .plist to an emitter.
#pragma once

#include "app/import/common/importer.hpp"
#include "app/import/common/settings.hpp"
#include "app/import/common/texture.hpp"

namespace hibana {

// The program that a file was made for. They play the same settings a little differently.
enum class DesignerRuntime : uint8_t { designer, starling, cocos };

// The texture beside the file, or else the embedded one. Warns of whatever is not as the file's author meant it.
std::optional<SourceTexture> choose_texture(SourceFile& source, const std::string& name, TextureAttempt beside,
                                            TextureAttempt embedded);

Conversion convert_designer(SourceSettings& settings, DesignerRuntime runtime, std::optional<SourceTexture> texture,
                            const ImportOptions& options);

// Sets the blend mode nearest to the file's two OpenGL factors. The emitter's colours, which must be set already, and
// the texture, which may be null, are adjusted to give the same light as they did.
void convert_blending(SourceSettings& settings, DesignerRuntime runtime, EmitterDesc& emitter, SourceTexture* texture);

} // namespace hibana
