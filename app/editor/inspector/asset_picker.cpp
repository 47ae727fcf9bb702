#include "app/editor/inspector/asset_picker.hpp"

#include "app/document/starters.hpp"
#include "app/editor/inspector/row_actions.hpp"
#include "app/editor/state/asset_actions.hpp"
#include "app/editor/widgets/widgets.hpp"
#include "core/assets/builtin.hpp"
#include "core/assets/mesh_builtin.hpp"

namespace hibana {
namespace {

std::string short_name(const std::string& reference) {
    if (reference.empty()) return "None";
    if (reference.starts_with(builtin_prefix)) return reference.substr(builtin_prefix.size());
    if (reference.starts_with(field_prefix)) return reference.substr(field_prefix.size());
    return reference.starts_with(data_prefix) ? "Embedded" : reference.substr(reference.find_last_of("/\\") + 1);
}

// It tiles, as a texture is likely to scroll.
void use_new_field(Workspace& workspace, const std::string& path) {
    EffectDesc& effect = workspace.draft;
    FieldDesc& field = effect.fields[add_part(effect, PartKind::field).index];
    field.tile = field.full_range = true;
    edit_together(workspace, [&] { set_text(effect, path, std::string(field_prefix) + field.name); });
}

// The contents of a picker's dropdown.
class AssetChoices {
public:
    AssetChoices(Workspace& workspace, AssetThumbnails& thumbnails, const Param& param, const Group& owner)
        : workspace_(workspace), thumbnails_(thumbnails), param_(param),
          reference_(*std::get<std::string*>(param.in(owner.object))), emitter_(emitter_textured_by(param, owner)),
          // The pixels of a shape's or a field's image are needed before any field exists.
          takes_fields_(owner.table != &table_of<ShapeDesc>() && owner.table != &table_of<FieldDesc>()) {}

    void draw_meshes(const std::string& path) {
        draw_file_button(path, "Mesh file…", "glTF (.glb, .gltf) or OBJ");
        for (const BuiltinMesh& builtin : builtin_meshes()) choice(builtin_prefix, builtin.name, builtin.help);
    }

    void draw_textures(const std::string& path) {
        draw_file_button(path, "Image file…", "PNG or JPEG. TGA, BMP, WebP and TIFF become a PNG");
        for (const BuiltinTexture& builtin : builtin_textures())
            if (choice(builtin_prefix, builtin.name, builtin.help)) use_grid(builtin.columns, builtin.rows);
        if (!takes_fields_) return;
        ImGui::AlignTextToFramePadding();
        text("Fields", palette::muted);
        ImGui::SameLine();
        if (button(control_name("new_field"), "New noise")) {
            ImGui::CloseCurrentPopup();
            use_grid(1, 1);
            workspace_.later([&workspace = workspace_, path] { use_new_field(workspace, path); });
        }
        cells_ = 0;
        for (const FieldDesc& field : workspace_.draft.fields)
            if (choice(field_prefix, field.name, "This effect's noise field, through its gradient.")) use_grid(1, 1);
    }

private:
    void draw_file_button(const std::string& path, std::string_view label, std::string_view formats) {
        if (param_.may_be_empty) {
            if (button(control_name("none"), "None")) choose({});
            ImGui::SameLine();
        }
        if (button(control_name("file"), label)) {
            ImGui::CloseCurrentPopup();
            ask_for_asset_file(workspace_, param_.role, path);
        }
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        text(formats, palette::muted);
    }

    // True when it is picked.
    bool choice(std::string_view prefix, std::string_view name, std::string_view help) {
        constexpr int columns = 6;
        const ImVec2 cell{84, 78};
        const std::string reference = std::string(prefix).append(name);
        if (cells_++ % columns != 0) ImGui::SameLine(0, 0);
        const Area hit = area(control_name(reference), cell);
        const bool current = reference == reference_;
        if (current || hit.hovered) fill_box(hit.box, current ? palette::selected : palette::hovered, 4);
        thumbnails_.draw(workspace_, param_.role, reference, hit.box.inset(15, 4, 15, 20));
        draw_text_in(hit.box.inset(1, cell.y - 20, 1, 0), name, palette::text, 0.5f);
        tooltip(help, reference);
        if (hit.clicked) choose(reference);
        return hit.clicked;
    }

    void choose(const std::string& reference) {
        reference_ = reference;
        ImGui::CloseCurrentPopup();
    }

    void use_grid(uint32_t columns, uint32_t rows) const {
        if (emitter_) set_flipbook_grid(*emitter_, columns, rows);
    }

    std::string control_name(const std::string& item) const {
        return (param_.role == TextRole::mesh ? "mesh." : "texture.") + item;
    }

    Workspace& workspace_;
    AssetThumbnails& thumbnails_;
    const Param& param_;
    std::string& reference_;
    EmitterDesc* emitter_;
    bool takes_fields_;
    int cells_ = 0;
};

} // namespace

void AssetPicker::draw(Workspace& workspace, const Param& param, const Group& owner, const std::string& path,
                       float width) {
    const std::string& reference = *std::get<std::string*>(param.in(owner.object));
    const Area hit = area(path, {width, reference.empty() ? ImGui::GetFrameHeight() : 40});
    fill_box(hit.box, hit.hovered ? palette::hovered : palette::control, 4);
    if (!reference.empty())
        thumbnails_.draw(workspace, param.role, reference, Box::around(hit.box.min + ImVec2(20, 20), 17));
    draw_text_in(hit.box.inset(reference.empty() ? 6 : 44, 0, 18, 0), short_name(reference), palette::text);
    draw_text_in(hit.box.inset(3), icon::open.text(), palette::muted, 1);
    if (!reference.empty() && !reference.starts_with(data_prefix)) tooltip(reference);
    // Later, as the flipbook's rows are yet to be drawn.
    if (const EmitterDesc* emitter = emitter_textured_by(param, owner))
        workspace.later([&workspace, name = emitter->name] { keep_aspect_of_frame(workspace, name); });

    if (!begin_dropdown(path, hit.clicked)) return;
    AssetChoices choices(workspace, thumbnails_, param, owner);
    if (param.role == TextRole::mesh) choices.draw_meshes(path);
    else choices.draw_textures(path);
    ImGui::EndPopup();
}

} // namespace hibana
