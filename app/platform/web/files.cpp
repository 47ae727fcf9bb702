// Files are in memory, with no links, devices or owners. Whatever is written for the user becomes a download.
#include "app/platform/files.hpp"

#include "app/platform/locations.hpp"
#include "app/platform/web/page.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <utility>
#include <vector>

namespace hibana {
namespace {

namespace fs = std::filesystem;

// Files that were committed together.
using Download = std::vector<std::string>;

thread_local Download unfinished_download;
std::mutex downloads_mutex;
std::vector<Download> finished_downloads;

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

} // namespace

fs::path follow_links(fs::path path) { return path; }

std::FILE* open_unless_replaceable(const fs::path& path) {
    if (fs::is_directory(path)) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    return nullptr;
}

std::FILE* create_unnamed_file(const fs::path& /*folder*/) { return nullptr; }
void name_file(std::FILE* /*unnamed*/, const fs::path& /*name*/) {}
void copy_permissions(const fs::path& /*from*/, std::FILE* /*to*/) {}
void sync_file(std::FILE* /*file*/) {}

std::FILE* create_new_file(const fs::path& path) {
    if (std::FILE* file = std::fopen(path.c_str(), "wbx")) return file;
    throw_errno();
}

void replace_file(const fs::path& from, const fs::path& to) {
    fs::rename(from, to);
    if (!to.string().starts_with((config_folder() / "").string())) unfinished_download.push_back(fs::absolute(to));
}

// Every commit ends with this.
void sync_folder(const fs::path& /*folder*/) noexcept {
    const std::lock_guard lock(downloads_mutex);
    if (!unfinished_download.empty()) finished_downloads.push_back(std::exchange(unfinished_download, {}));
}

void download_finished_files() {
    std::unique_lock lock(downloads_mutex);
    const std::vector<Download> downloads = std::exchange(finished_downloads, {});
    lock.unlock();
    for (const Download& files : downloads) page().call<void>("download", emscripten::val::array(files));
}

std::unique_ptr<LockedFile> LockedFile::create(const fs::path& path) {
    if (fs::exists(path)) return nullptr;
    std::fclose(create_new_file(path));
    return open(path);
}

std::unique_ptr<LockedFile> LockedFile::open(const fs::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDWR);
    if (descriptor < 0) return nullptr;
    std::unique_ptr<LockedFile> file(new LockedFile(descriptor));
    return page().call<bool>("lock", path.string(), descriptor) ? std::move(file) : nullptr;
}

LockedFile::~LockedFile() {
    page().call<void>("unlock", static_cast<int>(handle_));
    close(static_cast<int>(handle_));
}

void LockedFile::write(std::string_view bytes) {
    if (pwrite(static_cast<int>(handle_), bytes.data(), bytes.size(), 0) < 0) throw_errno();
}

} // namespace hibana
