#include "app/document/texture_files.hpp"

#include "app/common/error.hpp"
#include "app/common/image.hpp"
#include "app/mesh/mesh_import.hpp"
#include "core/assets/mesh_file.hpp"
#include "core/assets/texture.hpp"
#include "core/platform/files.hpp"

#include <algorithm>
#include <utility>

namespace hibana {
namespace {

// Why these bytes cannot take the place of the old ones, as when a program is still writing them; empty if they can.
std::string fault_in(std::string_view bytes, std::string_view old_bytes) {
    if (Mesh mesh; is_mesh_file(old_bytes)) return decode_mesh(bytes, mesh).reason;
    try {
        if (image_size(old_bytes).width > 0) decode_image(bytes, Limits{}.texture_side);
        return {};
    } catch (const InputError& error) {
        return error.what();
    }
}

ConvertedFile read_again(const std::string& path, std::string_view old_bytes) {
    FileBytes found = read_file(path_from_utf8(path), Limits{}.texture_bytes);
    const std::string fault = found.error.empty() ? fault_in(found.bytes, old_bytes) : found.error;
    if (fault.empty()) return {std::move(found.bytes)};
    return {.refusal = Refusal{ProblemCode::texture_damaged, path + ": " + fault}};
}

} // namespace

BuildOptions reading_through(const std::shared_ptr<TextureFiles>& files, BuildOptions options) {
    options.read_texture = [files](const std::string& path) { return files->read(path); };
    options.convert_mesh = [files](const std::filesystem::path& path) { return files->convert_mesh(path); };
    return options;
}

ConvertedFile TextureFiles::convert_mesh(const std::filesystem::path& path) {
    const File& file = use(utf8_of(path), true);
    return file.bytes ? ConvertedFile{*file.bytes} : ConvertedFile{.refusal = file.refusal};
}

std::optional<std::string> TextureFiles::read(const std::string& path) { return use(path, false).bytes; }

TextureFiles::File& TextureFiles::use(const std::string& path, bool converted) {
    File& file = files_[path];
    if (file.sources.empty() || file.converted != converted) refresh(path, file = {.converted = converted});
    file.used = true;
    return file;
}

void TextureFiles::refresh(const std::string& path, File& file) {
    const std::filesystem::path source = path_from_utf8(path);
    file.sources = {{source, FileStamp(source)}};
    std::vector<std::filesystem::path> side_files;
    ConvertedFile found =
        file.converted ? convert_mesh_file(source, side_files) : read_again(path, file.bytes.value_or(""));
    for (const std::filesystem::path& side : side_files) file.sources.emplace(side, side);
    file.refusal = std::move(found.refusal);
    if (!file.refusal) file.bytes = std::move(found.bytes);
}

void TextureFiles::forget_unused() {
    for (auto it = files_.begin(); it != files_.end();)
        it = std::exchange(it->second.used, false) ? std::next(it) : files_.erase(it);
}

bool TextureFiles::check_disk() {
    const auto is_unchanged = [](const auto& source) { return FileStamp(source.first) == source.second; };
    bool changed = false;
    for (auto& [path, file] : files_) {
        if (std::all_of(file.sources.begin(), file.sources.end(), is_unchanged)) continue;
        changed = true;
        refresh(path, file);
    }
    return changed;
}

Problems TextureFiles::warnings() const {
    Problems problems;
    for (const auto& [path, file] : files_) {
        if (!file.refusal || !file.bytes) continue;
        const bool is_mesh = is_mesh_file(*file.bytes);
        problems.push_back(
            {is_mesh ? ProblemCode::mesh_replaced : ProblemCode::texture_replaced, "",
             file.refusal->message + ". The scene keeps the " + (is_mesh ? "mesh" : "image") + " as it was."});
    }
    return problems;
}

} // namespace hibana
