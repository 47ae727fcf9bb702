// The desktop's own file dialog, by way of zenity or kdialog. It runs beside the editor, which keeps drawing.
#pragma once

#include "app/editor/state/workspace.hpp"

#include <sys/types.h>

namespace hibana {

class SystemFileDialog {
public:
    enum class State : uint8_t { showing, chosen, cancelled, unavailable };

    explicit SystemFileDialog(const FileRequest& request);
    ~SystemFileDialog(); // closes a dialog that is still showing
    SystemFileDialog(const SystemFileDialog&) = delete;
    SystemFileDialog& operator=(const SystemFileDialog&) = delete;

    State poll();
    std::filesystem::path chosen() const { return output_; }

private:
    bool start(std::vector<std::string> arguments);

    State state_ = State::unavailable;
    pid_t process_ = 0;
    int pipe_ = -1;
    std::string output_;
};

} // namespace hibana
