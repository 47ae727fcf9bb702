#include "app/editor/dialogs/system_file_dialog.hpp"

#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hibana {

SystemFileDialog::SystemFileDialog(const FileRequest& request) {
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
    if (start(zenity) || start(kdialog)) state_ = State::showing;
}

SystemFileDialog::~SystemFileDialog() {
    if (state_ == State::showing) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
    if (pipe_ >= 0) close(pipe_);
}

bool SystemFileDialog::start(std::vector<std::string> arguments) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    std::vector<char*> pointers;
    for (std::string& argument : arguments) pointers.push_back(argument.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const bool started = posix_spawnp(&process_, pointers[0], &actions, nullptr, pointers.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (!started) {
        close(ends[0]);
        return false;
    }
    pipe_ = ends[0];
    fcntl(pipe_, F_SETFL, O_NONBLOCK);
    return true;
}

SystemFileDialog::State SystemFileDialog::poll() {
    if (state_ != State::showing) return state_;
    int status = 0;
    const bool ended = waitpid(process_, &status, WNOHANG) != 0;
    char buffer[4096];
    for (ssize_t count = 0; (count = read(pipe_, buffer, sizeof buffer)) > 0;)
        output_.append(buffer, static_cast<size_t>(count));
    if (!ended) return state_;

    if (output_.ends_with('\n')) output_.pop_back();
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return state_ = code == 0 && !output_.empty() ? State::chosen
                    : code == 0 || code == 1      ? State::cancelled
                                                  : State::unavailable;
}

} // namespace hibana
