#include "app/common/output_file.hpp"

#include "app/common/error.hpp"
#include "app/platform/process.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <random>
#include <set>
#include <utility>
#include <vector>

namespace hibana {
namespace {

namespace fs = std::filesystem;

// What all threads' outputs share. An interrupt takes the mutex and keeps it, so whatever holds it is never cut short.
struct OutputState {
    std::recursive_mutex mutex;
    std::set<fs::path> temporaries;
    std::set<const ProtectedInputs*> protections;
};

OutputState& output_state() {
    static OutputState* const state = new OutputState; // never destroyed: an interrupt may come while the program exits
    return *state;
}

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

// The caller holds the mutex until it has created the file.
fs::path temporary_beside(const fs::path& target) {
    std::random_device random;
    fs::path name = folder_of(target) / fmt::format(".hibana-{:08x}{:08x}.tmp", random(), random());
    output_state().temporaries.insert(name);
    return name;
}

void remove_temporary(const fs::path& name) {
    const std::lock_guard lock(output_state().mutex);
    std::error_code ignored;
    fs::remove(name, ignored);
    output_state().temporaries.erase(name);
}

std::error_code errno_code() { return {errno, std::generic_category()}; }

// Replaces files, and unless keep() is called, puts the old ones back when it is destroyed.
class UndoableReplacements {
public:
    ~UndoableReplacements() {
        for (const Step& step : steps_) {
            std::error_code error;
            if (step.done && step.backup.empty()) fs::remove(step.target, error);
            else if (step.done) fs::rename(step.backup, step.target, error);
            if (error) output_state().temporaries.erase(step.backup); // it is the only copy, and so stays
            else if (!step.backup.empty()) remove_temporary(step.backup);
        }
    }

    void replace(const fs::path& temporary, const fs::path& target) {
        Step& step = steps_.emplace_back(Step{target});
        if (fs::exists(target)) {
            step.backup = temporary_beside(target);
            std::error_code no_links;
            fs::create_hard_link(target, step.backup, no_links);
            if (no_links) fs::copy_file(target, step.backup);
        }
        replace_file(temporary, target);
        step.done = true;
    }

    void keep() {
        for (Step& step : steps_) step.done = false;
    }

private:
    struct Step {
        fs::path target;
        fs::path backup; // empty when there was no old file
        bool done = false;
    };
    std::vector<Step> steps_;
};

} // namespace

ProtectedInputs::ProtectedInputs() {
    const std::lock_guard lock(output_state().mutex);
    output_state().protections.insert(this);
}

ProtectedInputs::~ProtectedInputs() {
    const std::lock_guard lock(output_state().mutex);
    output_state().protections.erase(this);
}

void ProtectedInputs::add(const fs::path& file, std::string role) {
    const std::lock_guard lock(output_state().mutex);
    if (const auto identity = file_identity(file)) inputs_.try_emplace(*identity, Input{file, std::move(role)});
}

void ProtectedInputs::check(const fs::path& output, const fs::path& edited) {
    const std::optional<FileIdentity> identity = file_identity(output);
    if (!identity || identity == file_identity(edited)) return;
    const std::lock_guard lock(output_state().mutex);
    for (const ProtectedInputs* protection : output_state().protections) {
        const auto found = protection->inputs_.find(*identity);
        // A removed file's identity may have gone to another.
        if (found == protection->inputs_.end() || file_identity(found->second.file) != identity) continue;
        const auto& [file, role] = found->second;
        const std::string other_name = file.filename() == output.filename() ? "" : " (" + utf8_of(file) + ")";
        throw InputError(
            fmt::format("{}: is {}{}, so it is not replaced; choose another name", utf8_of(output), role, other_name));
    }
}

OutputFile::OutputFile(const fs::path& path, fs::path edited) : path_(path), edited_(std::move(edited)) {
    if (path.empty()) throw InputError("the name of the file to write is empty");
    ProtectedInputs::check(path_, edited_);
    try {
        stream_ = open_unless_replaceable(path);
        if (stream_) return;
        target_ = follow_links(path);
        stream_ = create_unnamed_file(folder_of(target_));
        if (!stream_) {
            const std::lock_guard lock(output_state().mutex);
            temporary_ = temporary_beside(target_);
            stream_ = create_new_file(temporary_);
        }
        copy_permissions(target_, stream_);
    } catch (const std::system_error& error) {
        fail(error.code());
    }
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::write(const void* bytes, size_t size) {
    if (!stream_) fail(std::make_error_code(std::errc::bad_file_descriptor));
    if (size > 0 && std::fwrite(bytes, 1, size, stream_) != size) fail(errno_code());
}

void OutputFile::close() {
    if (!stream_) return;
    if (std::fflush(stream_) != 0) fail(errno_code());
    try {
        if (!target_.empty()) sync_file(stream_);
        if (!target_.empty() && temporary_.empty()) {
            const std::lock_guard lock(output_state().mutex);
            temporary_ = temporary_beside(target_);
            name_file(stream_, temporary_);
        }
    } catch (const std::system_error& error) {
        fail(error.code());
    }
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(errno_code());
}

void OutputFile::commit() {
    close();
    if (target_.empty()) return;
    ProtectedInputs::check(path_, edited_);
    try {
        replace_file(temporary_, target_);
    } catch (const std::system_error& error) {
        fail(error.code());
    }
    sync_folder(folder_of(target_));
    discard();
}

void OutputFile::discard() noexcept {
    if (stream_) std::fclose(std::exchange(stream_, nullptr));
    if (!temporary_.empty()) remove_temporary(std::exchange(temporary_, {}));
}

void OutputFile::fail(std::error_code cause) {
    discard();
    std::string why = cause.message();
    if (cause == std::errc::no_such_file_or_directory)
        why = "there is no folder " + utf8_of(folder_of(follow_links(path_)));
    if (cause == std::errc::is_a_directory) why = "it is a folder; name a file inside it";
    if (cause == std::errc::device_or_resource_busy) why = "another program is keeping it open; close it there";
    throw InputError(utf8_of(path_) + ": cannot be written: " + why);
}

OutputFile& OutputBatch::add(const fs::path& path) {
    const std::lock_guard lock(mutex_);
    return files_.emplace_back(path);
}

void OutputBatch::commit() {
    std::vector<OutputFile*> staged;
    std::set<fs::path> targets, folders;
    for (OutputFile& file : files_) {
        file.close();
        if (file.temporary_.empty()) continue; // written directly, or it failed and the caller went on without it
        ProtectedInputs::check(file.path_);
        const fs::path folder = *folders.insert(fs::weakly_canonical(folder_of(file.target_))).first;
        if (!targets.insert(folder / file.target_.filename()).second)
            throw InputError(utf8_of(file.path_) + ": leads to the same file as another output; remove the link");
        staged.push_back(&file);
    }
    {
        const std::lock_guard uninterrupted(output_state().mutex);
        UndoableReplacements replacements;
        for (OutputFile* file : staged) {
            try {
                replacements.replace(file->temporary_, file->target_);
            } catch (const std::system_error& error) {
                file->fail(error.code());
            }
        }
        replacements.keep();
    }
    for (const fs::path& folder : folders) sync_folder(folder);
    files_.clear();
}

void write_file(const fs::path& path, std::string_view bytes, const fs::path& edited) {
    OutputFile file(path, edited);
    file.write(bytes);
    file.commit();
}

void remove_unfinished_files_on_interrupt() {
    on_interrupt([] {
        output_state().mutex.lock(); // for good, so that no other file is begun
        std::error_code ignored;
        for (const fs::path& name : output_state().temporaries) fs::remove(name, ignored);
    });
}

} // namespace hibana
