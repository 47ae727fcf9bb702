// What a format must provide to be imported. Each has a folder beside this one, and a row in ../importers.cpp.
#pragma once

#include "app/import/common/source_file.hpp"
#include "core/desc/effect_desc.hpp"

namespace hibana {

// Which way +y points on screen in the file's own numbers.
enum class YAxis : uint8_t { automatic, up, down };

struct ImportOptions {
    float scale = 1; // world units for each of the file's own
    YAxis y_axis = YAxis::automatic;

    // Either replaces the emission of a format that holds one emitter.
    std::optional<float> rate;
    std::optional<int> burst;

    bool frame = true; // plays the effect, to aim the preview camera at it
};

// What framing the preview needs to know of an effect.
struct FramingHints {
    double seconds = 1; // until it is over or, if it is endless, until it has filled out
    bool endless = false;
    double screen_size = 0;    // in world units: what flies far past this is left out of the frame. 0 for no limit
    bool has_geometry = false; // it draws more than square sprites, so its triangles are measured
};

struct Conversion {
    // Numbers may lie outside their parameters' limits, and are then clamped with a warning. An empty name becomes the
    // file's. Textures and meshes are embedded, so that the preset can be saved anywhere.
    EffectDesc desc;
    std::optional<FramingHints> framing; // without it, desc.preview is kept as it is
};

struct Importer {
    std::string_view name;                    // as in "Imported from Cocos .plist."
    std::vector<std::string_view> extensions; // for file dialogs and folders; a file's content decides its format
    std::string_view xml_root;                // the root element's name, if it has an XML form
    std::vector<std::string_view> signatures; // what its binary forms start with

    // Throws InputError, or NotAnEffect. All that is not carried over exactly goes to source.warn().
    Conversion (*convert)(SourceFile& source, const ImportOptions& options);
};

} // namespace hibana
