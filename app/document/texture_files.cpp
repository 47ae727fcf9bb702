#include "app/document/texture_files.hpp"

#include "app/common/error.hpp"
#include "app/common/image.hpp"
#include "core/platform/files.hpp"
#include "core/preset/limits.hpp"

#include <utility>

namespace hibana {
namespace {

FileBytes read_texture_file(const std::string& path) { return read_file(path_from_utf8(path), Limits{}.texture_bytes); }

std::string fault_in(const FileBytes& file) {
    if (!file.error.empty()) return file.error;
    try {
        decode_image(file.bytes, Limits{}.texture_side);
        return {};
    } catch (const InputError& error) {
        return error.what();
    }
}

} // namespace

std::optional<std::string> TextureFiles::read(const std::string& path) {
    const bool is_new = files_.count(path) == 0;
    File& file = files_[path];
    file.used = true;
    if (is_new) {
        file.stamp = FileStamp(path_from_utf8(path));
        if (FileBytes found = read_texture_file(path); found.error.empty()) file.bytes = std::move(found.bytes);
    }
    return file.bytes;
}

void TextureFiles::forget_unused() {
    for (auto it = files_.begin(); it != files_.end();)
        it = std::exchange(it->second.used, false) ? std::next(it) : files_.erase(it);
}

bool TextureFiles::check_disk() {
    bool changed = false;
    for (auto& [path, file] : files_) {
        const FileStamp stamp(path_from_utf8(path));
        if (std::exchange(file.stamp, stamp) == stamp) continue;
        changed = true;
        FileBytes found = read_texture_file(path);
        file.error = fault_in(found);
        if (file.error.empty()) file.bytes = std::move(found.bytes);
    }
    return changed;
}

Problems TextureFiles::warnings() const {
    Problems problems;
    for (const auto& [path, file] : files_)
        if (!file.error.empty() && file.bytes)
            problems.push_back({ProblemCode::texture_replaced, "",
                                path + ": " + file.error + ". The scene keeps the image as it was."});
    return problems;
}

} // namespace hibana
