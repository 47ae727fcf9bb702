// Runs zenity or kdialog, which print the chosen path.
#include "app/platform/file_dialog.hpp"

#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hibana {

struct SystemFileDialog::Running {
    pid_t process = 0; // 0 once it has ended
    int output = -1;
    std::string printed;

    bool start(std::vector<std::string> arguments);

    ~Running() {
        if (process != 0) {
            kill(process, SIGKILL);
            waitpid(process, nullptr, 0);
        }
        if (output >= 0) close(output);
    }
};

SystemFileDialog::SystemFileDialog(const Request& request) : running_(std::make_unique<Running>()) {
    std::string patterns;
    for (const std::string& extension : request.extensions) patterns += (patterns.empty() ? "*" : " *") + extension;
    if (patterns.empty()) patterns = "*";
    const std::string first = std::filesystem::absolute(request.saving ? request.start : request.start / "").string();

    std::vector<std::string> zenity = {"zenity",
                                       "--file-selection",
                                       "--title=" + request.title,
                                       "--filename=" + first,
                                       "--file-filter=" + patterns,
                                       "--file-filter=*"};
    if (request.saving) zenity.insert(zenity.end(), {"--save", "--confirm-overwrite"});
    std::vector<std::string> kdialog = {"kdialog",     "--title",
                                        request.title, request.saving ? "--getsavefilename" : "--getopenfilename",
                                        first,         patterns};
    const char* desktop = std::getenv("XDG_CURRENT_DESKTOP");
    if (desktop && std::string_view(desktop).find("KDE") != std::string_view::npos) std::swap(zenity, kdialog);
    if (running_->start(zenity) || running_->start(kdialog)) state_ = State::showing;
}

SystemFileDialog::~SystemFileDialog() = default;

bool SystemFileDialog::Running::start(std::vector<std::string> arguments) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    std::vector<char*> pointers;
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const bool started = posix_spawnp(&process, pointers[0], &actions, nullptr, pointers.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (!started) {
        process = 0;
        close(ends[0]);
        return false;
    }
    output = ends[0];
    fcntl(output, F_SETFL, O_NONBLOCK);
    return true;
}

SystemFileDialog::State SystemFileDialog::poll() {
    if (state_ != State::showing) return state_;
    int status = 0;
    const bool ended = waitpid(running_->process, &status, WNOHANG) != 0;
    char buffer[4096];
    for (ssize_t count = 0; (count = read(running_->output, buffer, sizeof buffer)) > 0;)
        running_->printed.append(buffer, static_cast<size_t>(count));
    if (!ended) return state_;

    running_->process = 0;
    if (running_->printed.ends_with('\n')) running_->printed.pop_back();
    chosen_ = running_->printed;
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return state_ = code == 0 && !chosen_.empty() ? State::chosen
                    : code == 0 || code == 1      ? State::cancelled
                                                  : State::unavailable;
}

} // namespace hibana
