#include "app/import/effekseer/resources.hpp"

#include "app/import/common/texture.hpp"
#include "app/import/effekseer/model.hpp"
#include "core/assets/mesh_file.hpp"
#include "core/base/base64.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>

namespace hibana::effekseer {
namespace {

// Packs are often unpacked without the folders of their author's machine.
std::vector<std::string> places_for(const std::string& path) { return {path, without_folders(path)}; }

Resource read_image(SourceFile& source, const std::string& path) {
    const TextureAttempt attempt = read_side_texture(source, path, places_for(path));
    if (!attempt.texture) return {.failure = attempt.failure};
    return {.uri = attempt.texture->data_uri(),
            .pixels = {attempt.texture->image.width, attempt.texture->image.height}};
}

// An effect names the .fbx or other file that its author chose, and Effekseer keeps an .efkmodel beside that.
Resource read_model_beside(SourceFile& source, const std::string& named) {
    const std::string path = named.substr(0, named.rfind('.')) + ".efkmodel";
    for (const std::string& place : places_for(path)) {
        const std::optional<std::filesystem::path> file = source.find_side_file(place);
        if (!file) continue;
        try {
            const Model model = read_model(source.read_side_file(*file, max_model_bytes));
            if (model.frames > 1) source.warn(fmt::format("the model {} keeps its first frame", in_quotes(path)));
            return {.uri = fmt::format("data:{};base64,{}", mesh_media_type, encode_base64(encode_mesh(model.mesh))),
                    .triangles = static_cast<int>(model.mesh.triangle_count())};
        } catch (const InputError& error) {
            return {.failure = fmt::format("the model {} cannot be used: {}", in_quotes(path), error.what())};
        }
    }
    return {.failure = fmt::format("the model {} is not beside the file", in_quotes(path))};
}

} // namespace

const Resource& Resources::image(const std::string& path) {
    if (!images_.contains(path)) images_[path] = read_image(source_, path);
    return counted(images_[path]);
}

const Resource& Resources::model(const std::string& path) {
    if (!models_.contains(path)) models_[path] = read_model_beside(source_, path);
    return counted(models_[path]);
}

const Resource& Resources::counted(const Resource& resource) {
    if ((embedded_bytes_ += resource.uri.size()) > max_embedded_bytes)
        throw InputError(fmt::format("its nodes' images and models add up to more than {} MB; scale some down",
                                     max_embedded_bytes >> 20));
    return resource;
}

} // namespace hibana::effekseer
