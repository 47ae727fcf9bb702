// The desktop's own file dialog. It runs beside the editor, which keeps drawing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace hibana {

class SystemFileDialog {
public:
    enum class State : uint8_t { showing, chosen, cancelled, unavailable };

    struct Request {
        std::string title;
        std::filesystem::path start;         // a folder to open from, or the file to suggest for saving
        std::vector<std::string> extensions; // such as ".json"; empty for all files
        bool saving = false;                 // the dialog then asks before it returns a file that exists
    };

    explicit SystemFileDialog(const Request& request);
    ~SystemFileDialog(); // closes a dialog that is still showing

    State poll();
    const std::filesystem::path& chosen() const { return chosen_; }

private:
    struct Running;

    std::unique_ptr<Running> running_;
    State state_ = State::unavailable;
    std::filesystem::path chosen_;
};

} // namespace hibana
