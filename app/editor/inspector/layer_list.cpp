#include "app/editor/inspector/layer_list.hpp"

#include "app/document/field_edits.hpp"
#include "app/document/numbers.hpp"
#include "app/editor/state/field_preview.hpp"
#include "app/editor/widgets/widgets.hpp"
#include "core/noise/noise_rules.hpp"

namespace hibana {
namespace {

constexpr float thumbnail_side = 40;
constexpr int thumbnail_milliseconds = 4; // for all of them, in each frame

std::string layer_summary(const LayerDesc& layer) {
    std::string text = caption(table_of<LayerDesc>().find("blend")->choices[static_cast<size_t>(layer.blend)]);
    if (layer.amount != 1) text += " × " + format_number(layer.amount, 2);
    return layer.mask.empty() ? text : text + ", by " + layer.mask;
}

// Where a layer ends up when the one at `from` moves to `to`.
size_t index_after_move(size_t index, size_t from, size_t to) {
    if (index == from) return to;
    const size_t closed_up = index > from ? index - 1 : index;
    return closed_up >= to ? closed_up + 1 : closed_up;
}

// True when a layer is to be added.
bool add_layer_menu(Workspace& workspace, const FieldDesc& stack, const std::string& path) {
    if (!begin_dropdown(path + ".menu", button(path + ".add", "Add a layer", ImGui::GetContentRegionAvail().x)))
        return false;
    EffectDesc& draft = workspace.draft;
    const auto index = static_cast<size_t>(index_of(draft.fields, stack.name));
    bool added = false;
    const auto add_later = [&](const auto& source) {
        workspace.later([&draft, index, source] { add_layer(draft, index, source); });
        added = true;
    };
    for (const FieldDesc& field : draft.fields)
        if (!leads_to(field, stack.name, draft.fields) &&
            menu_item("choice." + field.name, field.name, caption(noise_type_names[static_cast<size_t>(field.type)])))
            add_later(field.name);
    if (draft.fields.size() > 1) ImGui::Separator();
    for (const FieldStarter& starter : field_starters())
        if (menu_item("new." + std::string(starter.name), "New " + std::string(starter.name))) add_later(starter);
    ImGui::EndPopup();
    return added;
}

void draw_tiling_note(Workspace& workspace, const FieldDesc& stack, const std::string& path) {
    EffectDesc& draft = workspace.draft;
    const std::vector<const FieldDesc*> sources = sources_of(stack, draft.fields);
    const auto breaks_tiling = [&](const FieldDesc* source) {
        return source->type != NoiseType::layers && !tiles(*source, draft.fields);
    };
    const auto blamed = std::find_if(sources.begin(), sources.end(), breaks_tiling);
    if (stack.tile || blamed == sources.end()) return;
    constexpr float button_width = 64;
    const Box line =
        area(path + ".seams", {ImGui::GetContentRegionAvail().x - button_width, ImGui::GetFrameHeight()}).box;
    const std::string note = "\"" + (*blamed)->name + "\" does not tile";
    draw_text_in(line.inset(2, 0, 4, 0), note, palette::faint);
    tooltip(note + ", so neither does this stack.");
    ImGui::SameLine(0, 0);
    if (button(path + ".tile_all", "Tile all", button_width))
        workspace.later([&draft, index = index_of(draft.fields, stack.name)] {
            tile_with_sources(draft, static_cast<size_t>(index));
        });
    tooltip("Turn Tile on for this stack, and for every field that it uses.");
}

} // namespace

void LayerList::draw_thumbnail(Workspace& workspace, const std::string& name, const Box& box) {
    const FieldDesc* field = find_field(workspace.draft.fields, name);
    if (!field || !ImGui::IsRectVisible(box.min, box.max)) return;
    FieldThumbnail& thumbnail = thumbnails_[name];
    if (std::chrono::steady_clock::now() < deadline_) {
        PlaneRequest request = previewed_field(workspace, *field);
        request.size = glm::uvec2(static_cast<uint32_t>(thumbnail_side * ImGui::GetIO().DisplayFramebufferScale.x));
        if (thumbnail.sampler.refine(request, deadline_))
            thumbnail.picture.upload(plane_image(thumbnail.sampler.samples(), {}, Levels::fixed));
    }
    if (!thumbnail.picture || !thumbnail.sampler.complete()) unfinished_frame_ = ImGui::GetFrameCount();
    thumbnail.picture.draw(box, 3);
}

void LayerList::draw_row(Workspace& workspace, FieldDesc& stack, size_t index, const std::string& path) {
    LayerDesc& layer = stack.layers[index];
    LayerSolo& solo = workspace.layer_solo;
    const bool is_solo = solo.stack == stack.name && solo.layer == index;
    const float button_side = ImGui::GetFrameHeight();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Box row{corner, corner + ImVec2(ImGui::GetContentRegionAvail().x, thumbnail_side + 6)};
    rows_.push_back(row);

    const Area hit = area(path + ".row", {std::max(row.width() - 3 * button_side - 2, 1.0f), row.height()});
    if (!drag_) tooltip("Click for its settings, drag to reorder, or double-click to edit the field itself.", path);
    if (hit.active && !drag_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 4)) drag_ = Drag{index, index};
    if (hit.clicked && !drag_) open_ = open_ == index ? std::nullopt : std::optional(index);
    if (hit.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        workspace.later([&workspace, name = layer.field] {
            if (const auto part = find_part(workspace.draft, PartKind::field, name)) workspace.selection.select(*part);
        });

    const bool lifted = drag_ && drag_->from == index;
    fill_box(row, open_ == index || lifted ? palette::selected : hit.hovered ? palette::control : palette::heading, 4);
    Box picture{corner + ImVec2(3, 3), corner + ImVec2(3 + thumbnail_side, 3 + thumbnail_side)};
    draw_thumbnail(workspace, layer.field, picture);
    if (!layer.mask.empty()) {
        picture = {{picture.max.x + 3, picture.min.y + thumbnail_side * 0.2f},
                   {picture.max.x + 3 + thumbnail_side * 0.6f, picture.max.y - thumbnail_side * 0.2f}};
        draw_thumbnail(workspace, layer.mask, picture);
    }
    const bool shown = solo.stack == stack.name ? is_solo : layer.enabled;
    if (!shown) fill_box({row.min, {picture.max.x, row.max.y}}, faded(palette::heading, 0.7f), 4);
    const Box words{{picture.max.x + 8, row.min.y + 4}, {std::max(hit.box.max.x, picture.max.x + 9), row.max.y - 4}};
    draw_text_in({words.min, words.at(1, 0.5f)}, layer.field, shown ? palette::text : palette::faint);
    draw_text_in({words.at(0, 0.5f), words.max}, layer_summary(layer), shown ? palette::muted : palette::faint);

    ImGui::SetCursorScreenPos({hit.box.max.x, row.centre().y - button_side / 2});
    if (icon_button(path + ".solo", icon::solo, "Solo: show only this layer in the plane", is_solo))
        solo = is_solo ? LayerSolo{} : LayerSolo{stack.name, index};
    ImGui::SetCursorScreenPos({hit.box.max.x + button_side, row.centre().y - button_side / 2});
    if (icon_button(path + ".mute", layer.enabled ? icon::shown : icon::hidden, layer.enabled ? "Mute" : "Unmute"))
        layer.enabled = !layer.enabled;
    ImGui::SetCursorScreenPos({hit.box.max.x + 2 * button_side, row.centre().y - button_side / 2});
    if (icon_button(path + ".remove", icon::close, "Remove the layer, and keep its field")) {
        workspace.later([&stack, index] { stack.layers.erase(stack.layers.begin() + static_cast<ptrdiff_t>(index)); });
        open_.reset();
        solo = {};
    }
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy(row.size());
}

void LayerList::finish_drag(Workspace& workspace, FieldDesc& stack) {
    if (!drag_) return;
    if (drag_->from >= rows_.size()) return drag_.reset(); // an undo has taken the layer away
    const auto is_passed = [](const Box& row) { return ImGui::GetMousePos().y > row.centre().y; };
    const auto passed = static_cast<size_t>(std::count_if(rows_.begin(), rows_.end(), is_passed));
    drag_->to = passed > drag_->from ? passed - 1 : passed;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const float y = passed < rows_.size() ? rows_[passed].min.y - 3 : rows_.back().max.y + 1;
        return fill_box({{rows_.front().min.x, y}, {rows_.front().max.x, y + 2}}, palette::accent);
    }
    const Drag drag = *std::exchange(drag_, std::nullopt);
    move_layer(stack, drag.from, drag.to);
    if (open_) open_ = index_after_move(*open_, drag.from, drag.to);
    workspace.layer_solo.layer = index_after_move(workspace.layer_solo.layer, drag.from, drag.to);
}

void LayerList::draw(Workspace& workspace, FieldDesc& stack, const std::string& path,
                     const std::function<void(size_t)>& draw_settings) {
    if (std::exchange(stack_, stack.name) != stack.name) open_.reset();
    std::erase_if(thumbnails_, [&](const auto& entry) { return index_of(workspace.draft.fields, entry.first) < 0; });
    deadline_ = milliseconds_from_now(thumbnail_milliseconds);
    rows_.clear();
    for (size_t i = 0; i < stack.layers.size(); ++i) {
        draw_row(workspace, stack, i, join_path(path, std::to_string(i)));
        if (open_ != i) continue;
        ImGui::Indent();
        draw_settings(i);
        ImGui::Unindent();
    }
    finish_drag(workspace, stack);
    if (add_layer_menu(workspace, stack, path)) open_ = stack.layers.size();
    draw_tiling_note(workspace, stack, path);
}

} // namespace hibana
