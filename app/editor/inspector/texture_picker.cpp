#include "app/editor/inspector/texture_picker.hpp"

#include "app/editor/widgets/widgets.hpp"
#include "app/preview/texture_image.hpp"
#include "core/assets/builtin.hpp"
#include "core/base/hash.hpp"
#include "core/platform/files.hpp"

namespace hibana {
namespace {

const ImVec2 cell{84, 78};

// Takes the same way as a sprite's texture, so it shows what would be drawn.
Image load_texture(const std::string& texture, const FieldDesc* field, const BuildOptions& options) {
    EffectDesc lone;
    if (field) lone.fields = {*field};
    lone.emitters = {with_drawing({.name = "lone"}, {.texture = texture})};
    const BuiltEffect built = build_effect(lone, options);
    const hibana_texture* loaded = hibana_effect_texture(built.effect.get(), 0);
    try {
        return loaded ? decode_texture(loaded) : Image{};
    } catch (const std::runtime_error&) {
        return {1, 1}; // the scene reports a damaged image
    }
}

std::string short_name(const std::string& texture) {
    if (texture.starts_with(builtin_prefix)) return texture.substr(builtin_prefix.size());
    if (texture.starts_with(field_prefix)) return texture.substr(field_prefix.size());
    return texture.starts_with(data_prefix) ? "Embedded image" : texture.substr(texture.rfind('/') + 1);
}

void use_grid(FlipbookDesc* flipbook, uint32_t columns, uint32_t rows) {
    if (!flipbook) return;
    flipbook->columns = static_cast<int>(columns);
    flipbook->rows = static_cast<int>(rows);
    flipbook->frames = 0;
}

} // namespace

std::string texture_path(const std::filesystem::path& file, const std::filesystem::path& folder) {
    return utf8_of(std::filesystem::absolute(file).lexically_proximate(folder));
}

void TexturePicker::draw_thumbnail(const Workspace& workspace, const std::string& texture, const Box& box) {
    const bool of_field = texture.starts_with(field_prefix);
    const int index = of_field ? index_of(workspace.draft.fields, short_name(texture)) : -1;
    const FieldDesc* field = index >= 0 ? &workspace.draft.fields[index] : nullptr;
    const uint64_t revision = texture.starts_with(builtin_prefix) ? 0 : workspace.preview.texture_revision();

    Thumbnail& thumbnail = thumbnails_[Hasher().text(texture).value()];
    if (thumbnail.revision != revision || (field && thumbnail.field != *field)) {
        if (std::chrono::steady_clock::now() < deadline_) {
            thumbnail.picture.upload(load_texture(texture, field, workspace.preview.build), Picture::Filter::reduced);
            thumbnail.revision = revision;
            if (field) thumbnail.field = *field;
        } else {
            unfinished_frame_ = ImGui::GetFrameCount();
        }
    }
    fill_box(box, palette::gap, 3);
    thumbnail.picture.draw_fitted(box.inset(1));
}

bool TexturePicker::choice(const Workspace& workspace, const std::string& texture, std::string_view help,
                           bool current) {
    const Area hit = area("texture." + texture, cell);
    if (current || hit.hovered) fill_box(hit.box, current ? palette::selected : palette::hovered, 4);
    draw_thumbnail(workspace, texture, hit.box.inset(15, 4, 15, 20));
    draw_text_in(hit.box.inset(1, cell.y - 20, 1, 0), short_name(texture), palette::text, 0.5f);
    tooltip(help, texture);
    if (hit.clicked) ImGui::CloseCurrentPopup();
    return hit.clicked;
}

void TexturePicker::draw_choices(Workspace& workspace, const std::string& path, std::string& texture,
                                 FlipbookDesc* flipbook) {
    constexpr int columns = 6;
    int count = 0;
    const auto next_cell = [&] {
        if (count++ % columns != 0) ImGui::SameLine(0, 0);
    };
    if (button("texture.file", "Image file…")) {
        ImGui::CloseCurrentPopup();
        workspace.messages.file_request = {"Choose a texture",
                                           workspace.document.folder(),
                                           {".png", ".jpg", ".jpeg"},
                                           false,
                                           [&workspace, path](const std::filesystem::path& file) {
                                               set_text(workspace.draft, path,
                                                        texture_path(file, workspace.document.folder()));
                                           }};
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text("or drop a PNG or JPEG on the window", palette::muted);
    for (const BuiltinTexture& builtin : builtin_textures()) {
        const std::string name = std::string(builtin_prefix).append(builtin.name);
        next_cell();
        if (!choice(workspace, name, builtin.help, name == texture)) continue;
        texture = name;
        use_grid(flipbook, builtin.columns, builtin.rows);
    }
    if (!workspace.draft.fields.empty()) text("Fields", palette::muted);
    count = 0;
    for (const FieldDesc& field : workspace.draft.fields) {
        const std::string name = std::string(field_prefix) + field.name;
        next_cell();
        if (!choice(workspace, name, "This effect's noise field, through its gradient.", name == texture)) continue;
        texture = name;
        use_grid(flipbook, 1, 1);
    }
}

void TexturePicker::draw(Workspace& workspace, const std::string& path, std::string& texture, FlipbookDesc* flipbook,
                         float width) {
    deadline_ = milliseconds_from_now(25);
    const Area hit = area(path, {width, 40});
    fill_box(hit.box, hit.hovered ? palette::hovered : palette::control, 4);
    draw_thumbnail(workspace, texture, Box::around(hit.box.min + ImVec2(20, 20), 17));
    draw_text_in(hit.box.inset(44, 0, 18, 0), short_name(texture), palette::text);
    draw_text_in(hit.box.inset(3), icon::open.text(), palette::muted, 1);
    if (!texture.starts_with(data_prefix)) tooltip(texture);
    if (!begin_dropdown(path, hit.clicked)) return;
    draw_choices(workspace, path, texture, flipbook);
    ImGui::EndPopup();
}

} // namespace hibana
