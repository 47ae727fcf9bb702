// Answers the workspace's file request: with the desktop's dialog where there is one, and else a built-in one.
#pragma once

#include "app/editor/state/workspace.hpp"
#include "app/platform/file_dialog.hpp"

#include <memory>

namespace hibana {

class FileDialog {
public:
    // True while a request is being served.
    bool draw(Workspace& workspace);

    // True when the desktop's dialog has closed, so that a frame is due.
    bool poll() { return system_ && system_->poll() != SystemFileDialog::State::showing; }

private:
    struct Entry {
        bool is_file;
        std::string name;

        auto operator<=>(const Entry&) const = default;
    };

    void begin(Workspace& workspace);
    void enter(const std::filesystem::path& folder);
    void draw_system_state();
    void draw_entries();
    void draw_browser();
    void accept_name();

    std::optional<FileRequest> request_;
    std::unique_ptr<SystemFileDialog> system_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string name_;
    std::string problem_;
    std::filesystem::path replacing_; // the file that the user has been warned about
    std::filesystem::path chosen_;
    bool open_ = false;
    int frames_until_focus_ = 0;
};

} // namespace hibana
