// The Export window. It fills the same settings as the commands do, and runs the same code.
#pragma once

#include "core/api/effect_builder.hpp"

#include <filesystem>
#include <functional>
#include <memory>

namespace hibana {

struct ExportContext {
    using Chosen = std::function<void(const std::filesystem::path&)>;

    const EffectDesc& desc;
    BuildOptions build;
    std::filesystem::path file; // empty when untitled
    uint64_t document;          // changes when another is opened
    std::string field;          // the selected ones, if any
    std::string wave;
    std::function<void(const std::filesystem::path& suggested, Chosen chosen)> choose_file;
};

class ExportDialog {
public:
    ExportDialog();
    ~ExportDialog(); // cancels an export that is under way

    void open(const ExportContext& context);

    // Each frame, outside other windows. The preview follows edits to the document.
    void draw(const ExportContext& context);

    bool is_open() const;
    bool busy() const;         // the preview is behind the settings
    bool is_animating() const; // the preview plays, or the progress bar moves

private:
    class Window;
    std::unique_ptr<Window> window_; // made when first opened, as it starts threads
};

} // namespace hibana
