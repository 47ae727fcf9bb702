#include "app/editor/panes/timeline/key_editing.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/state/part_actions.hpp"
#include "app/editor/widgets/color_field.hpp"
#include "app/editor/widgets/ease_field.hpp"
#include "app/editor/widgets/key_editors.hpp"

namespace hibana {
namespace {

// The last key's emitter becomes the selected one, so that the inspector shows its settings.
void select_keys(Selection& selection, std::vector<KeyRef> keys) {
    if (!keys.empty()) selection.select({PartKind::emitter, keys.back().emitter});
    selection.keys = std::move(keys);
}

std::optional<Setting> setting_of(const EffectDesc& effect, const KeyRef& key) {
    const EmitterDesc& emitter = effect.emitters[key.emitter];
    return find_setting(emitter, emitter.animation[key.animation].target);
}

// The ends of a range keep their order.
void set_component(Keyframe& key, size_t component, double value, const Setting& setting) {
    component = std::min<size_t>(component, key.size - 1);
    key.value[component] = std::clamp(static_cast<float>(value), setting.min, setting.max);
    if (key.size == 2 && key.value[0] > key.value[1]) key.value[1 - component] = key.value[component];
}

void draw_value_fields(Keyframe& key, const Setting& setting, float width) {
    if (setting.key_size() == 4) {
        Color color{key.component(0), key.component(1), key.component(2), key.component(3)};
        if (color_field("key.value", color, width)) key = {key.time, 4, {color.r, color.g, color.b, color.a}, key.ease};
        return;
    }
    for (size_t i = 0; i < key.size; ++i) {
        if (i > 0) ImGui::SameLine(0, 3);
        NumberStyle style{{setting.min, setting.max}, {-1, 1}, "value"};
        style.logarithmic = true;
        style.slider = {std::max(setting.min, -400.0f), std::min(setting.max, 400.0f)};
        style.stripe = key.size == 3 ? palette::axes[i] : palette::faint;
        if (double value = key.value[i];
            number_field("key.value." + std::to_string(i), value, style, (width + 3) / key.size - 3))
            set_component(key, i, value, setting);
    }
}

} // namespace

bool is_selected(const Workspace& workspace, const KeyRef& key) {
    const std::vector<KeyRef>& keys = workspace.selection.keys;
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

void selected_ease_field(Workspace& workspace, const std::string& name, float width) {
    const std::vector<KeyRef>& keys = workspace.selection.keys;
    Ease ease = keys.empty() ? Ease{} : keyframe_of(workspace.draft, keys.back()).ease;
    ImGui::BeginDisabled(keys.empty());
    if (ease_field(name, ease, width))
        for (const KeyRef& key : keys) keyframe_of(workspace.draft, key).ease = ease;
    ImGui::EndDisabled();
    tooltip("How the value goes from each selected key to the next");
}

void KeyEditing::press(Workspace& workspace, const TimeAxis& axis, const Handle& handle) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool adds = io.KeyCtrl || io.KeyShift;
    keys_ = workspace.selection.keys;
    const bool was_selected = std::erase(keys_, handle.key) > 0;
    if (!adds && !was_selected) keys_.clear();
    dragging_ = !(io.KeyCtrl && was_selected);
    if (dragging_) keys_.push_back(handle.key);
    select_keys(workspace.selection, keys_);

    grabbed_ = handle.key;
    component_ = handle.component;
    animations_.clear();
    for (const KeyRef& key : keys_) animations_[key.emitter] = workspace.draft.emitters[key.emitter].animation;
    marks_.clear();
    for (size_t i = 0; i < axis.schedules.size(); ++i) {
        const EmitterDesc& emitter = workspace.draft.emitters[i];
        const double start = axis.schedules[i].start;
        marks_.insert(marks_.end(), {start, start + emitter.duration});
        for (KeyRef key{i}; key.animation < emitter.animation.size(); ++key.animation)
            for (key.key = 0; key_exists(workspace.draft, key); ++key.key)
                if (!is_selected(workspace, key)) marks_.push_back(start + keyframe_of(workspace.draft, key).time);
    }
}

void KeyEditing::drag(Workspace& workspace, const TimeAxis& axis, double value_per_pixel) {
    EffectDesc& effect = workspace.draft;
    for (const auto& [emitter, animations] : animations_)
        if (emitter < effect.emitters.size()) effect.emitters[emitter].animation = animations;
    if (!std::all_of(keys_.begin(), keys_.end(), [&](const KeyRef& key) { return key_exists(effect, key); })) return;

    // A drag that is mostly along one axis leaves the other alone.
    const ImVec2 moved = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
    const Keyframe grabbed = keyframe_of(effect, grabbed_);
    const double from = axis.schedules[grabbed_.emitter].start + grabbed.time;
    double shift = std::abs(moved.x) < 4 ? 0 : axis.dragged(from, marks_) - from;
    std::string note;
    for (const KeyRef& ref : keys_) {
        Keyframe& key = keyframe_of(effect, ref);
        shift = std::max(shift, -std::max<double>(key.time, 0));
        const auto setting = setting_of(effect, ref);
        if (component_ < 0 || std::abs(moved.y) < 4 || !setting || ref.emitter != grabbed_.emitter ||
            ref.animation != grabbed_.animation)
            continue;
        const auto component = static_cast<size_t>(component_);
        set_component(key, component,
                      round_to_resolution(key.component(component) - moved.y * value_per_pixel, 3 * value_per_pixel),
                      *setting);
        if (ref == grabbed_) note = "Value " + format_number(key.component(component));
    }
    workspace.selection.keys = shift_keys(effect, keys_, shift);
    drag_tooltip("Key at", grabbed.time + shift, note);
}

void KeyEditing::handle_input(Workspace& workspace, const Area& lane, const TimeAxis& axis, KeyRef animation,
                              std::span<const Handle> handles, double value_per_pixel) {

    handles_.insert(handles_.end(), handles.begin(), handles.end());
    const int near =
        key_near_pointer(std::vector(handles.begin(), handles.end()), [](const Handle& handle) { return handle.at; });
    const bool left = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    EmitterDesc& emitter = workspace.draft.emitters[animation.emitter];
    const double start = axis.schedules[animation.emitter].start;

    if (lane.double_clicked() && near >= 0) {
        workspace.preview.player.playing = false;
        workspace.preview.player.seek((start + keyframe_of(workspace.draft, handles[near].key).time) /
                                      workspace.draft.time_scale);
    } else if (lane.double_clicked()) {
        const double time = std::max(axis.snapped(axis.pointed()) - start, 0.0);
        add_key(emitter, std::string(emitter.animation[animation.animation].target), time);
        const int added = key_at(emitter.animation[animation.animation], time);
        if (added >= 0)
            select_keys(workspace.selection, {{animation.emitter, animation.animation, static_cast<size_t>(added)}});
    } else if (lane.pressed && near >= 0) {
        press(workspace, axis, handles[near]);
    } else if (lane.pressed && left) {
        boxing_ = true;
        if (!ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeyShift)
            workspace.selection.select({PartKind::emitter, animation.emitter});
        keys_ = workspace.selection.keys;
    }
    if (lane.active && dragging_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3))
        drag(workspace, axis, value_per_pixel);
    opens_menu_ |= lane.right_clicked() && near >= 0;
}

void KeyEditing::draw_menu(Workspace& workspace) {
    constexpr float width = 210;
    const std::vector<KeyRef> keys = workspace.selection.keys;
    if (!begin_context_menu("key.menu", std::exchange(opens_menu_, false))) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 4});
    if (keys.empty()) {
        ImGui::CloseCurrentPopup();
    } else {
        const KeyRef last = keys.back();
        Keyframe& key = keyframe_of(workspace.draft, last);
        AnimationDesc& animation = workspace.draft.emitters[last.emitter].animation[last.animation];
        if (float time = key.time; number_field("key.time", time, {{0, 1e6}, {0, 5}, "s"}, width))
            workspace.later([&workspace, keys, shift = double{time} - key.time] {
                workspace.selection.keys = shift_keys(workspace.draft, keys, shift);
            });
        if (const auto setting = setting_of(workspace.draft, last); setting && keys.size() == 1)
            draw_value_fields(key, *setting, width);
        selected_ease_field(workspace, "key.ease", width);
        ImGui::Separator();
        if (menu_item("key.loop", "Loop after the last key", {}, animation.loop)) animation.loop = !animation.loop;
        if (menu_item("key.curve", "Edit the curve", shortcut_text("curves"))) workspace.curve_request = last;
        if (menu_item("key.duplicate", "Copy to the playhead", shortcut_text("duplicate")))
            workspace.later([&workspace] { duplicate_selection(workspace); });
        if (menu_item("key.delete", "Delete", shortcut_text("delete")))
            workspace.later([&workspace] { delete_selection(workspace); });
    }
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

void KeyEditing::finish(Workspace& workspace) {
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) boxing_ = dragging_ = false;
    if (boxing_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3)) {
        const ImVec2 to = ImGui::GetMousePos(), from = to - ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
        const Box box{{std::min(from.x, to.x), std::min(from.y, to.y)},
                      {std::max(from.x, to.x), std::max(from.y, to.y)}};
        fill_box(box, faded(palette::cool, 0.15f));
        ImGui::GetWindowDrawList()->AddRect(box.min, box.max, palette::cool);
        workspace.selection.keys = keys_;
        for (const Handle& handle : handles_)
            if (box.inset(-5).contains(handle.at) && !is_selected(workspace, handle.key))
                workspace.selection.keys.push_back(handle.key);
    }
    handles_.clear();
    draw_menu(workspace);
}

} // namespace hibana
