#include "app/editor/state/asset_actions.hpp"

#include "app/common/error.hpp"
#include "app/document/asset_paths.hpp"
#include "app/document/numbers.hpp"
#include "app/document/starters.hpp"
#include "app/import/image_conversion.hpp"
#include "core/assets/mesh_file.hpp"
#include "core/assets/texture.hpp"
#include "core/load/asset_file.hpp"
#include "core/platform/files.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>

namespace hibana {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> asset_extensions(TextRole role) {
    if (role == TextRole::mesh) return {".glb", ".gltf", ".obj", std::string(mesh_extension)};
    std::vector<std::string> extensions{".png", ".jpg", ".jpeg"};
    for (const std::string_view extension : convertible_image_extensions) extensions.emplace_back(extension);
    return extensions;
}

bool is_asset_file(const fs::path& file, TextRole role) {
    const std::vector<std::string> extensions = asset_extensions(role);
    return std::any_of(extensions.begin(), extensions.end(), [&](const std::string& extension) {
        return equal_ignoring_case(utf8_of(file.extension()), extension);
    });
}

ImageSize size_of_image(const fs::path& file) { return image_size(read_file(file, Limits().texture_bytes).bytes); }

// Of one flipbook cell within the part of the image that is used.
float frame_aspect(const EmitterDesc& emitter, ImageSize image) {
    const double width = double{emitter.uv.rect_size.x} * image.width / std::max(emitter.flipbook.columns, 1);
    const double height = double{emitter.uv.rect_size.y} * image.height / std::max(emitter.flipbook.rows, 1);
    const Interval limits = table_of<EmitterDesc>().find("aspect")->limits;
    const double aspect = emitter.uv.swap ? height / width : width / height;
    return static_cast<float>(std::clamp(round_to_digits(aspect, 4), limits.min, limits.max));
}

// Before the emitter's texture changes to this file.
void fit_to_image(EmitterDesc& emitter, const fs::path& file) {
    if (emitter.texture.starts_with(builtin_prefix)) set_flipbook_grid(emitter, 1, 1); // that grid was the built-in's
    const ImageSize image = size_of_image(file);
    if (image.width > 0 && emitter.draws_quads()) emitter.aspect = frame_aspect(emitter, image);
}

// False after telling the user why not.
bool use_asset_file(Workspace& workspace, const std::string& path, const fs::path& chosen) {
    fs::path file = chosen;
    try {
        if (is_convertible_image(chosen)) file = convert_to_png(chosen);
    } catch (const InputError& error) {
        workspace.messages.warn(error.what());
        return false;
    }
    const std::string reference = reference_to(file, workspace.document.folder());
    for_each_param(group_of(workspace.draft), [&](const Param& param, const Group& owner, const std::string& at) {
        if (at != path) return;
        if (EmitterDesc* emitter = emitter_textured_by(param, owner)) fit_to_image(*emitter, file);
        *std::get<std::string*>(param.in(owner.object)) = reference;
    });
    if (file != chosen) workspace.messages.tell("Converted " + utf8_of(chosen.filename()) + " to " + reference);
    return true;
}

} // namespace

void ask_for_asset_file(Workspace& workspace, TextRole role, const std::string& path) {
    workspace.messages.file_request = {
        .title = role == TextRole::mesh ? "Choose a mesh" : "Choose a texture",
        .start = workspace.document.folder(),
        .extensions = asset_extensions(role),
        .chosen = [&workspace, path](const fs::path& file) { use_asset_file(workspace, path, file); }};
}

bool take_dropped_asset(Workspace& workspace, const fs::path& file) {
    const bool is_mesh = is_asset_file(file, TextRole::mesh);
    if (!is_mesh && !is_asset_file(file, TextRole::texture)) return false;
    if (!workspace.selected_emitter()) workspace.selection.select(add_part(workspace.draft, PartKind::emitter));
    EmitterDesc& emitter = *workspace.selected_emitter();
    const std::string key = is_mesh ? "mesh" : "texture";
    if (!use_asset_file(workspace, "emitters." + emitter.name + "." + key, file)) return true;
    if (is_mesh) emitter.draw = DrawAs::mesh;
    if (is_mesh && emitter.texture == EmitterDesc().texture)
        emitter.texture = "builtin:square"; // a glow would leave holes
    workspace.messages.tell("The " + key + " of " + emitter.name + " is now " +
                            (is_mesh ? emitter.mesh : emitter.texture));
    return true;
}

void keep_aspect_of_frame(Workspace& workspace, const std::string& name) {
    const EffectDesc& before = workspace.document.desc();
    const int old_index = index_of(before.emitters, name), index = index_of(workspace.draft.emitters, name);
    if (old_index < 0 || index < 0) return;
    const EmitterDesc& old = before.emitters[static_cast<size_t>(old_index)];
    EmitterDesc& emitter = workspace.draft.emitters[static_cast<size_t>(index)];
    const bool reframed = emitter.flipbook.columns != old.flipbook.columns ||
                          emitter.flipbook.rows != old.flipbook.rows || emitter.uv.rect_size != old.uv.rect_size ||
                          emitter.uv.swap != old.uv.swap;
    if (!reframed || emitter.texture != old.texture || emitter.aspect != old.aspect || !names_a_file(old.texture))
        return;
    const ImageSize image = size_of_image(workspace.document.folder() / path_of_reference(old.texture));
    if (image.width > 0 && old.aspect == frame_aspect(old, image)) emitter.aspect = frame_aspect(emitter, image);
}

EmitterDesc* emitter_textured_by(const Param& param, const Group& owner) {
    const bool is_own = owner.table == &table_of<EmitterDesc>() && param.key == "texture";
    return is_own ? static_cast<EmitterDesc*>(owner.object) : nullptr;
}

void set_flipbook_grid(EmitterDesc& emitter, uint32_t columns, uint32_t rows) {
    emitter.flipbook.columns = static_cast<int>(columns);
    emitter.flipbook.rows = static_cast<int>(rows);
    emitter.flipbook.first = 0;
    emitter.flipbook.frames = 0;
}

} // namespace hibana
