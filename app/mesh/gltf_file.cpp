#include "app/mesh/gltf_file.hpp"

#include "core/preset/wording.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cstring>

namespace hibana {
namespace {

constexpr size_t max_gltf_depth = 64;

[[noreturn]] void throw_old_gltf() {
    throw MeshError(ProblemCode::mesh_damaged, "it is glTF 1; export it as glTF 2.0");
}

// Of a .glb file, or all of a .gltf file.
std::string_view gltf_json_text(std::string_view bytes) {
    if (!bytes.starts_with("glTF")) return bytes;
    struct {
        uint32_t magic, version, length, json_length, json_type;
    } header{};
    std::memcpy(&header, bytes.data(), std::min(bytes.size(), sizeof header));
    if (header.version == 1) throw_old_gltf();
    if (bytes.size() < sizeof header || bytes.size() < header.length) throw_damaged_mesh("it is cut short");
    return bytes.substr(sizeof header, header.json_length);
}

// What tinygltf would crash on, or refuse without naming the cause.
void check_gltf_json(std::string_view text) {
    const nlohmann::json root = nlohmann::json::parse(text, nullptr, false);
    if (!root.is_object()) throw_damaged_mesh("it is not glTF, or is cut short");
    for (std::vector<std::pair<const nlohmann::json*, size_t>> open{{&root, 1}}; !open.empty();) {
        const auto [value, depth] = open.back();
        open.pop_back();
        if (depth > max_gltf_depth)
            throw MeshError(ProblemCode::limit,
                            fmt::format("its JSON nests deeper than the limit of {}", max_gltf_depth));
        for (const nlohmann::json& inner : *value)
            if (inner.is_structured()) open.emplace_back(&inner, depth + 1);
    }
    if (root.contains("meshes") && root["meshes"].is_object()) throw_old_gltf();
    for (const nlohmann::json& extension : root.value("extensionsRequired", nlohmann::json::array()))
        if (extension.is_string() && extension.get<std::string>().ends_with("_compression"))
            throw MeshError(ProblemCode::mesh_damaged, fmt::format("it needs {}; export it without compression",
                                                                   in_quotes(extension.get<std::string>())));
}

bool is_image_path(std::string_view path) {
    const std::string_view extension = path.substr(std::min(path.rfind('.'), path.size()));
    for (const char* image : {".png", ".jpg", ".jpeg", ".webp", ".ktx2", ".dds", ".avif"})
        if (equal_ignoring_case(extension, image)) return true;
    return path.starts_with("data:image/");
}

struct GltfSideFiles {
    const ReadSideFile& read;
    std::optional<MeshError> failure;

    static bool read_whole(std::vector<uint8_t>* bytes, std::string* /*error*/, const std::string& path, void* user) {
        if (is_image_path(path)) return false;
        GltfSideFiles& files = *static_cast<GltfSideFiles*>(user);
        const FileBytes file = files.read(path);
        if (!file.error.empty())
            files.failure.emplace(file.too_large ? ProblemCode::limit : ProblemCode::mesh_missing,
                                  fmt::format("its data is in {}, and {}; keep the two files together, or export .glb",
                                              in_quotes(path), file.error));
        bytes->assign(file.bytes.begin(), file.bytes.end());
        return file.error.empty();
    }
};

} // namespace

tinygltf::Model parse_gltf(std::string_view bytes, const ReadSideFile& read_side_file) {
    check_gltf_json(gltf_json_text(bytes));

    GltfSideFiles side_files{read_side_file};
    tinygltf::TinyGLTF parser;
    tinygltf::FsCallbacks files{};
    files.FileExists = [](const std::string&, void*) { return true; };
    files.ExpandFilePath = [](const std::string& path, void*) { return path; };
    files.ReadWholeFile = GltfSideFiles::read_whole;
    // From 2.9 on, tinygltf ignores the whole set if any is missing. read_whole() limits the size.
    files.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
        return false;
    };
    [](auto& callbacks) {
        if constexpr (requires { callbacks.GetFileSizeInBytes; })
            callbacks.GetFileSizeInBytes = [](size_t* size, std::string*, const std::string&, void*) {
                *size = 0;
                return true;
            };
    }(files);
    files.user_data = &side_files;
    parser.SetFsCallbacks(files);
    parser.SetImageLoader([](auto...) { return true; }, nullptr);

    // tinygltf lets a damaged binary chunk reach eight bytes past the end.
    const std::string padded = std::string(bytes).append(8, '\0');
    const auto size = static_cast<unsigned>(bytes.size());
    tinygltf::Model model;
    std::string error, warning;
    try {
        if (bytes.starts_with("glTF")
                ? parser.LoadBinaryFromMemory(&model, &error, &warning, reinterpret_cast<const uint8_t*>(padded.data()),
                                              size)
                : parser.LoadASCIIFromString(&model, &error, &warning, padded.data(), size, ""))
            return model;
    } catch (const std::out_of_range&) {
        error = "a buffer is empty";
    }
    if (side_files.failure) throw MeshError(*side_files.failure);
    throw_damaged_mesh(fmt::format("it is not valid glTF 2.0 ({})", in_quotes(error.substr(0, error.find('\n')))));
}

} // namespace hibana
