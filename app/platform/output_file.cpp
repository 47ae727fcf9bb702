#include "app/platform/output_file.hpp"

#include "app/common/error.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <random>
#include <tuple>
#include <utility>

namespace hibana {
namespace {

namespace fs = std::filesystem;

// A signal handler reads these, so there is no lock.
std::atomic<const char*> unfinished_names[64];

void swap_unfinished(const char* from, const char* to) {
    for (std::atomic<const char*>& slot : unfinished_names) {
        const char* expected = from;
        if (slot.compare_exchange_strong(expected, to)) return;
    }
}

void remove_unfinished_and_die(int signal_number) {
    for (const std::atomic<const char*>& slot : unfinished_names)
        if (const char* name = slot.load()) unlink(name);
    std::signal(signal_number, SIG_DFL);
    std::raise(signal_number);
}

// Unlike fs::canonical, also follows a link to a file that is not there yet.
fs::path follow_links(fs::path path) {
    constexpr int max_links = 40;
    std::error_code error;
    for (int i = 0; i < max_links && fs::is_symlink(path, error); ++i)
        path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

bool names_a_descriptor(const fs::path& path) { return path == "/dev/stdout" || path.parent_path() == "/dev/fd"; }

// Makes a rename survive a power cut. Not every file system can, and the file is in place either way.
void sync_folder(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

} // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
    if (path.empty()) throw InputError("the name of the file to write is empty");
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) fail(errno);
    if (exists && access(path.c_str(), W_OK) != 0) fail(errno);

    const bool direct = exists && (!S_ISREG(old.st_mode) || names_a_descriptor(path));
    if (!direct) target_ = follow_links(path);
    const int descriptor = direct ? open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC) : open_beside_target();
    if (descriptor < 0) fail(errno);
    if (exists && !direct) {
        // Only root may give a file away; for others the group is the most that can be kept.
        if (fchown(descriptor, old.st_uid, old.st_gid) != 0)
            std::ignore = fchown(descriptor, static_cast<uid_t>(-1), old.st_gid);
        fchmod(descriptor, old.st_mode & 0777);
    }
    stream_ = fdopen(descriptor, "wb");
    if (!stream_) {
        close(descriptor);
        fail(ENOMEM);
    }
}

OutputFile::~OutputFile() { discard(); }

int OutputFile::open_beside_target() {
#ifdef O_TMPFILE
    // A file without a name leaves nothing behind however the program ends. Naming it later needs /proc.
    if (access("/proc/self/fd", X_OK) == 0) {
        const int descriptor = open(folder_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
        if (descriptor >= 0) return descriptor;
    }
#endif
    choose_temporary_name();
    return open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

void OutputFile::choose_temporary_name() {
    std::random_device random;
    temporary_ = folder_of(target_) / (".hibana-" + std::to_string(random()) + std::to_string(random()) + ".tmp");
    swap_unfinished(nullptr, temporary_.c_str());
}

void OutputFile::write(const void* bytes, size_t size) {
    if (!stream_) fail(EBADF);
    if (size > 0 && std::fwrite(bytes, 1, size, stream_) != size) fail(errno);
}

void OutputFile::flush() {
    if (!stream_) fail(EBADF);
    if (std::fflush(stream_) != 0) fail(errno);
}

void OutputFile::commit() {
    flush();
    if (target_.empty()) return discard();

    if (fsync(fileno(stream_)) != 0 && errno != EINVAL) fail(errno);
    if (temporary_.empty()) {
        choose_temporary_name();
        const std::string unnamed = "/proc/self/fd/" + std::to_string(fileno(stream_));
        if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail(errno);
    }
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(errno);
    if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
    sync_folder(folder_of(target_));
    discard();
}

void OutputFile::discard() noexcept {
    if (stream_) std::fclose(std::exchange(stream_, nullptr));
    if (temporary_.empty()) return;
    unlink(temporary_.c_str());
    swap_unfinished(temporary_.c_str(), nullptr);
    temporary_.clear();
}

void OutputFile::fail(int error_number) {
    discard();
    std::string cause = std::generic_category().message(error_number);
    if (error_number == ENOENT) cause = "there is no folder " + folder_of(follow_links(path_)).string();
    if (error_number == EISDIR) cause = "it is a folder; name a file inside it";
    throw InputError(path_.string() + ": cannot be written: " + cause);
}

void write_file(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void remove_unfinished_files_on_signals() {
    for (const int signal_number : {SIGINT, SIGTERM, SIGHUP})
        if (std::signal(signal_number, remove_unfinished_and_die) == SIG_IGN) std::signal(signal_number, SIG_IGN);
    // A write past the user's size limit then fails with a message, like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace hibana
