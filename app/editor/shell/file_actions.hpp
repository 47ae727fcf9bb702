// Opening, saving, reloading and recovering, with the questions that keep work from being lost.
#pragma once

#include "app/common/output_file.hpp"
#include "app/document/recovery.hpp"
#include "app/editor/state/workspace.hpp"

namespace hibana {

class FileActions {
public:
    using Next = std::function<void()>;

    explicit FileActions(Workspace& workspace) : workspace_(workspace) {}

    // These replace the document at once. Both throw std::runtime_error, and then change nothing.
    void load(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});
    void load_copy(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

    // These ask about unsaved work first, and report failures themselves.
    void new_document();
    void choose_and_open();
    void open(const std::filesystem::path& file);
    void open_copy(const std::filesystem::path& file);
    void revert();
    void take_dropped(const std::filesystem::path& file);
    void confirm_discard(const Next& next);

    void save(const Next& next = {});
    void save_as(const Next& next = {});

    // Runs `act`, and shows what it throws.
    bool attempt(const std::string& failure, const Next& act);

    void offer_recovery();

    // A few times a second: reloads what has changed on disk, and autosaves. True when a frame is due.
    bool poll();

    // On leaving by the user's wish.
    void drop_recovery_copy();

private:
    void import(const std::filesystem::path& file);
    void save_to(const std::filesystem::path& file, const Next& next);
    bool follow_disk();
    bool autosave();
    std::filesystem::path usual_folder() const;

    Workspace& workspace_;
    std::shared_ptr<RecoveryCopy> recovery_;
    std::pair<uint64_t, uint64_t> kept_; // the document, and its revision, that recovery_ stands for
    Deadline next_autosave_;
    std::unique_ptr<ProtectedInputs> import_sources_; // of the last import
};

} // namespace hibana
