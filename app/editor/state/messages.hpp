// What the editor has to tell or ask the user. Any pane adds to it; the shell shows it.
#pragma once

#include "app/common/deadline.hpp"

#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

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

struct Messages {
    Notice notice; // in the status line
    std::deque<Prompt> prompts;
    std::optional<FileRequest> file_request;

    void tell(std::string text) { notice = {std::move(text), false, milliseconds_from_now(5000)}; }
    void warn(std::string text) { notice = {std::move(text), true, milliseconds_from_now(10000)}; }
};

} // namespace hibana
