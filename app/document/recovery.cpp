#include "app/document/recovery.hpp"

#include "app/common/output_file.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <random>
#include <sstream>
#include <system_error>

namespace hibana {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view origin_extension = ".origin";
constexpr std::string_view base_label = "base:";

// The content of NAME.origin. Each member ends with a zero byte, and the remains of a longer content may follow.
struct Origin {
    fs::path file;
    fs::path folder;
    std::optional<uint64_t> base; // 1.0 did not write it
};

std::string origin_bytes(const Document& document) {
    return fmt::format("{1}{0}{2}{0}{3}{4:016x}{0}", '\0', utf8_of(document.file()), utf8_of(document.folder()),
                       base_label, document.base_fingerprint());
}

Origin parse_origin(const std::string& bytes) {
    std::istringstream stream(bytes);
    std::string file, folder, base;
    for (std::string* member : {&file, &folder, &base}) std::getline(stream, *member, '\0');
    Origin origin{path_from_utf8(file), path_from_utf8(folder)};
    if (base.starts_with(base_label))
        std::from_chars(base.data() + base_label.size(), base.data() + base.size(), origin.base.emplace(), 16);
    return origin;
}

} // namespace

RecoveryCopy::RecoveryCopy(const fs::path& folder) {
    fs::create_directories(folder);
    try {
        for (std::random_device random; !lock_;) {
            origin_file_ = folder / fmt::format("unsaved-{:08x}{}", random(), origin_extension);
            lock_ = LockedFile::create(origin_file_);
        }
    } catch (const std::system_error& error) {
        throw std::system_error(error.code(), "cannot write in " + utf8_of(folder));
    }
}

RecoveryCopy::RecoveryCopy(fs::path origin_file, std::unique_ptr<LockedFile> lock)
    : origin_file_(std::move(origin_file)), lock_(std::move(lock)) {}

RecoveryCopy::~RecoveryCopy() {
    std::error_code ignored;
    if (!fs::exists(preset_file(), ignored)) fs::remove(origin_file_, ignored);
}

fs::path RecoveryCopy::preset_file() const { return fs::path(origin_file_).replace_extension(".json"); }

std::unique_ptr<RecoveryCopy> RecoveryCopy::find_abandoned(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> origins;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
        if (entry.path().extension() == origin_extension) origins.emplace_back(entry.last_write_time(ignored), entry);
    std::sort(origins.rbegin(), origins.rend());

    for (const auto& origin : origins) {
        std::unique_ptr<LockedFile> lock = LockedFile::open(origin.second);
        if (!lock) continue;
        std::unique_ptr<RecoveryCopy> copy(new RecoveryCopy(origin.second, std::move(lock)));
        if (copy->restore()) return copy;
    }
    return nullptr;
}

void RecoveryCopy::keep(const Document& document) {
    lock_->write(origin_bytes(document));
    write_file(preset_file(), write_preset(document.desc()));
}

void RecoveryCopy::discard() {
    std::error_code ignored;
    fs::remove(preset_file(), ignored);
}

std::optional<Document> RecoveryCopy::restore() const {
    const Preset kept = read_preset_file(preset_file());
    if (!kept.ok()) return {};
    const auto [file, folder, base] = parse_origin(read_file(origin_file_, 4 * max_path_bytes).bytes);

    const Preset saved = read_preset_file(file);
    Document document(saved.ok() ? saved.desc : EffectDesc{}, file, folder);
    document.edit(kept.desc);
    document.end_gesture();
    if (base) document.set_base_fingerprint(*base);
    else if (FileStamp(file).written > FileStamp(preset_file()).written) document.set_base_fingerprint(0);
    return document;
}

} // namespace hibana
