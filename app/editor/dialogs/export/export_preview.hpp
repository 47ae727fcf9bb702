// The Export window's preview, made in the background whenever the request has changed.
#pragma once

#include "app/editor/widgets/picture.hpp"
#include "app/export/common/background_export.hpp"
#include "app/export/export_request.hpp"

namespace hibana {

class ExportPreviewPane {
public:
    // `file` is where the export would go by default.
    void update(const ExportRequest& request, const std::filesystem::path& file, const BuildOptions& build,
                ThreadPool& pool);

    // Leaves the processor to others. The next update starts afresh.
    void stop();

    void clear() { preview_ = {}, error_.clear(), wanted_.reset(); }

    // Fills the current window.
    void draw();

    // The request as it stands cannot be exported.
    bool refused() const { return !stale_ && !making_.running() && !error_.empty(); }
    bool busy() const { return stale_ || making_.running(); }
    bool is_playing() const { return preview_.frames.size() > 1; }

private:
    enum class Backdrop : uint8_t { black, grey, white, checks };

    void draw_frame(const Box& room);
    void draw_backdrops(const Box& room);
    void draw_source(float height);
    void draw_notes() const;

    BackgroundExport<ExportPreview> making_;
    std::optional<ExportRequest> wanted_;
    double changed_at_ = 0;
    bool stale_ = false;

    ExportPreview preview_;
    std::string error_;
    Picture picture_;
    Backdrop backdrop_ = Backdrop::checks;
    std::optional<std::pair<size_t, Backdrop>> uploaded_; // and the frame's number
};

// A message from an export, as a sentence.
std::string sentence(std::string message);

} // namespace hibana
