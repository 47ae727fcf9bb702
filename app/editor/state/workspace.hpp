// What the panes of one window share.
#pragma once

#include "app/document/document.hpp"
#include "app/document/parts.hpp"
#include "app/document/settings.hpp"
#include "app/document/texture_files.hpp"
#include "app/preview/player.hpp"

#include <functional>
#include <set>
#include <utility>

namespace hibana {

// A question that must be answered before work goes on. Closing it gives no answer.
struct Prompt {
    struct Answer {
        std::string label;
        std::function<void()> act;
    };
    std::string title;
    std::string message;
    std::vector<Answer> answers; // the recommended one first
};

struct FileRequest {
    std::string title;
    std::filesystem::path start;         // a folder to open from, or the file to suggest for saving
    std::vector<std::string> extensions; // such as ".json"; empty for all files
    bool saving = false;
    std::function<void(const std::filesystem::path&)> chosen;
};

struct Notice {
    std::string text;
    bool is_error = false;
    Deadline until;
};

Deadline milliseconds_from_now(int milliseconds);

class Workspace {
public:
    Workspace(Settings remembered, BuildOptions options) : settings(std::move(remembered)), build(std::move(options)) {}

    Settings settings;
    BuildOptions build;
    Document document;
    Player player;

    // Panes change this freely; commit() then makes that an edit of the document, or takes it back.
    EffectDesc draft;

    std::set<std::string> hidden; // emitters; like solo, this is never saved
    std::string solo;
    std::vector<float> slice_profile; // along the noise pane's slice line; empty without one
    double slice_length = 0;          // in cells

    Problems build_problems;
    Notice notice;
    std::deque<Prompt> prompts;
    std::optional<FileRequest> file_request;

    void open(Document opened);
    uint64_t documents_opened() const { return documents_opened_; }

    Part selection() const { return selection_; }
    void select(Part part);
    EmitterDesc* selected_emitter();

    // What the noise and wave panes show: the one selected last. Null when the effect has none.
    FieldDesc* shown_field();
    WaveDesc* shown_wave();

    // For changes to the draft that would move what a pane is still looking at. They run in commit().
    void later(std::function<void()> change) { pending_.push_back(std::move(change)); }
    void commit();

    // Gives the player the document's present effect, if that or a texture file has changed.
    void rebuild();
    bool check_textures(); // true when a file has changed
    uint64_t texture_revision() const { return texture_revision_; }

    bool is_visible(const std::string& emitter) const {
        return solo.empty() ? !hidden.count(emitter) : emitter == solo;
    }

    void rename(Part part, const std::string& name);
    void tell(std::string text);
    void warn(std::string text);

private:
    Part selection_;
    size_t field_ = 0;
    size_t wave_ = 0;
    std::vector<std::function<void()>> pending_;
    std::optional<uint64_t> built_revision_;
    TextureFiles texture_files_;
    uint64_t texture_revision_ = 0;
    uint64_t documents_opened_ = 0;
};

} // namespace hibana
