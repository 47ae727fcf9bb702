#include "app/cli/export_runner.hpp"

#include "app/cli/command.hpp"
#include "app/platform/process.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

#include <chrono>

namespace hibana {
namespace {

// Rewrites one line on a terminal; elsewhere prints a line for each change.
class ProgressLine {
public:
    ProgressLine(const Progress& progress, std::string name, bool terminal)
        : progress_(progress), name_(std::move(name)), terminal_(terminal), thread_([this] { watch(); }) {}

    ~ProgressLine() {
        {
            const std::lock_guard lock(mutex_);
            finished_ = true;
        }
        wake_.notify_one();
        thread_.join();
    }

private:
    void watch() {
        using namespace std::chrono_literals;
        int shown = -1;
        std::unique_lock lock(mutex_);
        while (!wake_.wait_for(lock, 200ms, [this] { return finished_; })) {
            const int percent = static_cast<int>(progress_.fraction() * 100);
            if (std::exchange(shown, percent) == percent) continue;
            write_standard(Stream::errors, terminal_ ? fmt::format("\r{:3}%  Ctrl+C cancels", percent)
                                                     : fmt::format("{}: {}%\n", name_, percent));
        }
        if (terminal_ && shown >= 0) write_standard(Stream::errors, fmt::format("\r{:20}\r", ""));
    }

    const Progress& progress_;
    std::string name_;
    bool terminal_;
    std::mutex mutex_;
    std::condition_variable wake_;
    bool finished_ = false;
    std::thread thread_;
};

} // namespace

void ExportRunner::declare(Options& options, std::string output_help) {
    options.path("-o,--output", output, std::move(output_help)).required();
    options.flag("--progress", progress_, "Report progress even when not on a terminal");
}

void ExportRunner::run(PresetArguments& preset, bool summarize,
                       const std::function<ExportReport(const ExportJob&)>& work) const {
    const std::string name = utf8_of(output);
    Progress progress;
    ExportReport outcome;
    try {
        const bool terminal = stderr_is_terminal();
        std::optional<ProgressLine> line;
        if (terminal || progress_) line.emplace(progress, name, terminal);
        outcome = work({preset.pool(), progress, preset.build_options()});
    } catch (const BadSettings& error) {
        throw UsageError(error.what());
    }
    for (const std::string& warning : outcome.warnings) print_message(name + ": warning: " + warning);
    if (summarize) print_message(name + ": " + outcome.summary);
}

} // namespace hibana
