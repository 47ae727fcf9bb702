// Runs programs from tests, without a shell.
#pragma once

#include "tests/support/temp_folder.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <optional>
#include <ostream>
#include <vector>

namespace hibana::testing {

struct RunOptions {
    std::filesystem::path folder;                                  // the working directory; empty keeps ours
    std::map<std::string, std::optional<std::string>> environment; // changes to ours; nullopt unsets
};

struct RunResult {
    int status = -1; // 128 plus the number, after a signal
    std::string out;
    std::string err;

    friend std::ostream& operator<<(std::ostream& stream, const RunResult& result) {
        return stream << "status " << result.status << "\n" << result.out.substr(0, 8000) << result.err;
    }
};

// A running program, which is killed if the test ends without waiting for it.
class Process {
public:
    explicit Process(std::vector<std::string> command, const RunOptions& options = {}) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (logs_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (logs_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
        if (!options.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
        std::vector<std::string> variables = environment_for(options);
        const int error = posix_spawnp(&pid_, command.front().c_str(), &actions, nullptr, pointers(command).data(),
                                       pointers(variables).data());
        posix_spawn_file_actions_destroy(&actions);
        if (error) throw std::system_error(error, std::generic_category(), "cannot run " + command.front());
    }
    ~Process() {
        if (pid_ == 0) return;
        signal(SIGKILL);
        waitpid(pid_, nullptr, 0);
    }

    pid_t pid() const { return pid_; }
    void signal(int number) const {
        if (pid_ != 0) kill(pid_, number);
    }

    // What it has printed so far.
    std::string out() const { return read_text(logs_ / "out"); }
    std::string err() const { return read_text(logs_ / "err"); }

    RunResult wait() {
        int status = 0;
        if (pid_ == 0 || waitpid(pid_, &status, 0) < 0) throw std::runtime_error("there is no process to wait for");
        pid_ = 0;
        return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
    }

private:
    static std::vector<char*> pointers(std::vector<std::string>& strings) {
        std::vector<char*> list;
        for (std::string& text : strings) list.push_back(text.data());
        list.push_back(nullptr);
        return list;
    }

    static std::vector<std::string> environment_for(const RunOptions& options) {
        std::vector<std::string> variables;
        for (char** entry = environ; *entry; ++entry) {
            const std::string text = *entry;
            if (!options.environment.contains(text.substr(0, text.find('=')))) variables.push_back(text);
        }
        for (const auto& [name, value] : options.environment)
            if (value) variables.push_back(name + "=" + *value);
        return variables;
    }

    TempFolder logs_;
    pid_t pid_ = 0;
};

inline RunResult run_program(std::vector<std::string> command, const RunOptions& options = {}) {
    return Process(std::move(command), options).wait();
}

// HIBANA_PROGRAM is defined for test suites that link hibana_program.
#ifdef HIBANA_PROGRAM
// Runs without a display, unless the options give it one. HIBANA_STAND_IN names another build to test instead.
inline RunResult run_hibana(std::vector<std::string> arguments, RunOptions options = {}) {
    const char* stand_in = std::getenv("HIBANA_STAND_IN");
    arguments.insert(arguments.begin(), stand_in ? stand_in : HIBANA_PROGRAM);
    options.environment.insert({{"DISPLAY", std::nullopt}, {"WAYLAND_DISPLAY", std::nullopt}});
    return run_program(std::move(arguments), options);
}
#endif

} // namespace hibana::testing
