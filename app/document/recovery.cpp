#include "app/document/recovery.hpp"

#include "app/platform/output_file.hpp"
#include "core/platform/files.hpp"

#include <algorithm>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace hibana {

namespace fs = std::filesystem;

namespace {
constexpr std::string_view origin_extension = ".origin";
}

RecoveryCopy::RecoveryCopy(const fs::path& folder) {
    fs::create_directories(folder);
    std::string pattern = (folder / "unsaved-XXXXXX").string().append(origin_extension);
    lock_ = mkostemps(pattern.data(), static_cast<int>(origin_extension.size()), O_CLOEXEC);
    if (lock_ < 0) throw std::system_error(errno, std::generic_category(), "cannot write in " + utf8_of(folder));
    flock(lock_, LOCK_EX);
    origin_file_ = pattern;
}

RecoveryCopy::RecoveryCopy(fs::path origin_file, int lock) : origin_file_(std::move(origin_file)), lock_(lock) {}

RecoveryCopy::~RecoveryCopy() {
    std::error_code ignored;
    if (!fs::exists(preset_file(), ignored)) fs::remove(origin_file_, ignored);
    close(lock_);
}

fs::path RecoveryCopy::preset_file() const { return fs::path(origin_file_).replace_extension(".json"); }

std::unique_ptr<RecoveryCopy> RecoveryCopy::find_abandoned(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> origins;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
        if (entry.path().extension() == origin_extension) origins.emplace_back(entry.last_write_time(ignored), entry);
    std::sort(origins.rbegin(), origins.rend());

    for (const auto& origin : origins) {
        const int lock = open(origin.second.c_str(), O_RDWR | O_CLOEXEC);
        if (lock < 0) continue;
        if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
            close(lock);
            continue;
        }
        std::unique_ptr<RecoveryCopy> copy(new RecoveryCopy(origin.second, lock));
        if (copy->restore()) return copy;
    }
    return nullptr;
}

void RecoveryCopy::keep(const Document& document) {
    // Written in place, since replacing the file would lose its lock. Each path ends with a zero byte.
    const std::string origin = document.file().string() + '\0' + document.folder().string() + '\0';
    if (pwrite(lock_, origin.data(), origin.size(), 0) != static_cast<ssize_t>(origin.size()))
        throw std::system_error(errno, std::generic_category(), "cannot write " + utf8_of(origin_file_));
    write_file(preset_file(), write_preset(document.desc()));
}

void RecoveryCopy::discard() {
    std::error_code ignored;
    fs::remove(preset_file(), ignored);
}

std::optional<Document> RecoveryCopy::restore() const {
    const Preset kept = read_preset_file(preset_file());
    if (!kept.ok()) return {};
    const std::string origin = read_file(origin_file_, 4 * max_path_bytes).bytes;
    const fs::path file = origin.substr(0, origin.find('\0'));
    const fs::path folder = origin.c_str() + std::min(origin.size(), file.native().size() + 1);

    const Preset saved = read_preset_file(file);
    Document document(saved.ok() ? saved.desc : EffectDesc{}, file, folder);
    document.edit(kept.desc);
    document.end_gesture();
    return document;
}

} // namespace hibana
