#include "app/editor/inspector/row_actions.hpp"

#include "app/document/numbers.hpp"
#include "app/document/starters.hpp"

#include <imgui_stdlib.h>

namespace hibana {
namespace {

struct KeyState {
    bool keyable = false;
    std::vector<size_t> animations;
    bool at_playhead = false;
};

KeyState key_state(Workspace& workspace, const InspectorRow& row, double time) {
    const EmitterDesc* emitter = workspace.selected_emitter();
    if (!emitter || row.param.reach == Reach::none || !find_setting(*emitter, row.target)) return {};
    KeyState state{true, animations_of(*emitter, row.target)};
    for (const size_t animation : state.animations)
        state.at_playhead |= key_at(emitter->animation[animation], time) >= 0;
    return state;
}

// Deferred, as the inspector has the emitters posed while it draws.
void for_each_selected(Workspace& workspace, std::string_view target,
                       const std::function<void(EmitterDesc&, const std::string& target, double time)>& edit) {
    workspace.later([&workspace, path = std::string(target), edit] {
        const std::vector<double> times = workspace.key_times();
        workspace.selection.keys.clear();
        for (const size_t index : workspace.selection.emitters())
            edit(workspace.draft.emitters[index], path, times[index]);
    });
}

void remove_key_at(EmitterDesc& emitter, const std::string& target, double time) {
    for (std::vector<size_t> left = animations_of(emitter, target); !left.empty(); left.pop_back())
        if (const int key = key_at(emitter.animation[left.back()], time); key >= 0)
            remove_key(emitter, left.back(), static_cast<size_t>(key));
}

void remove_all_keys(EmitterDesc& emitter, const std::string& target, double /*time*/) {
    for (std::vector<size_t> left = animations_of(emitter, target); !left.empty(); left.pop_back())
        emitter.animation.erase(emitter.animation.begin() + static_cast<ptrdiff_t>(left.back()));
}

void toggle_key(Workspace& workspace, const InspectorRow& row, const KeyState& state) {
    if (state.at_playhead) for_each_selected(workspace, row.target, remove_key_at);
    else for_each_selected(workspace, row.target, add_key);
}

std::string toggle_key_label(const KeyState& state, double time) {
    return (state.at_playhead ? "Remove the key at " : "Add a key at ") +
           format_number(round_to_resolution(time, 0.01)) + " s";
}

template <class Driver>
void add_driver(Workspace& workspace, const InspectorRow& row, std::vector<Driver> EmitterDesc::*list) {
    for_each_selected(workspace, row.target,
                      [&workspace, list](EmitterDesc& emitter, const std::string& target, double) {
                          add_item(workspace.draft, {&(emitter.*list), &table_of<Driver>()});
                          (emitter.*list).back().target = target;
                      });
    workspace.messages.tell("Added to the emitter's Control section.");
}

void draw_key_items(Workspace& workspace, const InspectorRow& row, double time) {
    const KeyState state = key_state(workspace, row, time);
    if (!state.keyable) return;
    ImGui::Separator();
    if (menu_item("value.key", toggle_key_label(state, time))) toggle_key(workspace, row, state);
    if (!state.animations.empty()) {
        if (menu_item("value.curve", "Edit the curve"))
            workspace.curve_request = {workspace.selection.primary().index, state.animations.front()};
        if (menu_item("value.unkey", "Remove all keys")) for_each_selected(workspace, row.target, remove_all_keys);
    }
    if (menu_item("value.wave", "Vary with a wave")) add_driver(workspace, row, &EmitterDesc::modulation);
    if (menu_item("value.bind", "Bind to a parameter")) add_driver(workspace, row, &EmitterDesc::bindings);
}

void paste_value(Workspace& workspace, const InspectorRow& row) {
    // Deferred, as a list that is being drawn may be replaced.
    workspace.later([&workspace, &param = row.param, owner = row.owner, defaults = row.defaults,
                     others = std::vector(row.others.begin(), row.others.end()),
                     json = std::string(ImGui::GetClipboardText())] {
        const std::vector<double> times = workspace.key_times();
        std::optional<Problem> problem;
        {
            const std::deque<KeyedPose> poses = pose_emitters(workspace.draft, workspace.selection.emitters(), times);
            assign(param.in(owner.object), param.in(defaults));
            const Problems problems = read_value(param, param.in(owner.object), json);
            if (!problems.empty()) problem = problems.front();
            for (const void* other : others) assign(param.in(other), param.in(owner.object));
        }
        if (!problem) return;
        workspace.draft = workspace.document.desc();
        workspace.messages.warn("Not pasted into " + std::string(param.label) + ": " + problem->message);
    });
}

void reset_value(const InspectorRow& row) {
    assign(row.value(), row.default_value());
    row.share();
}

void copy_changes(const Group& before, const Group& after, const Group& to) {
    for (const Param& param : after.table->params) {
        const Value old = param.in(before.object), now = param.in(after.object);
        if (equal(old, now)) continue;
        if (const auto* group = std::get_if<Group>(&now))
            copy_changes(std::get<Group>(old), *group, std::get<Group>(param.in(to.object)));
        else if (param.role != TextRole::name) assign(param.in(to.object), now);
    }
}

// The paths of the settings that have an effect at present.
void list_relevant_settings(const EffectDesc& effect, const Group& owner, const std::string& prefix,
                            std::vector<std::string>& paths) {
    for (const Param& param : owner.table->params) {
        if (!param.relevant(owner.object, effect)) continue;
        const Value value = param.in(owner.object);
        const std::string path = join_path(prefix, param.key);
        if (param.reach != Reach::none) paths.push_back(path);
        if (const auto* group = std::get_if<Group>(&value)) list_relevant_settings(effect, *group, path, paths);
        if (const auto* list = std::get_if<List>(&value))
            for (size_t i = 0; i < list->size(); ++i)
                list_relevant_settings(effect, (*list)[i], join_path(path, std::to_string(i)), paths);
    }
}

} // namespace

void reset_button(const InspectorRow& row) {
    if (!row.is_changed() && !row.is_mixed()) return;
    ImGui::SameLine(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - reset_button_width);
    const Area hit = area(row.path + ".reset", {reset_button_width, ImGui::GetFrameHeight()});
    draw_text_in(hit.box, icon::undo.text(), hit.hovered ? palette::accent : faded(palette::faint, 0.75f), 1);
    tooltip("Reset to the default");
    if (hit.clicked) reset_value(row);
}

float key_button(Workspace& workspace, const InspectorRow& row, const Box& label, double key_time) {
    constexpr float width = 16;
    const KeyState state = key_state(workspace, row, key_time);
    if (!state.keyable) return 0;
    const bool keyed = !state.animations.empty();
    const bool near = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                      Box{label.min, label.max + ImVec2(ImGui::GetWindowWidth(), 0)}.contains(ImGui::GetMousePos());
    ImGui::SetCursorScreenPos({label.max.x - width, label.min.y});
    const Area hit = area(row.path + ".key", {width, label.height()});
    if (wants_tooltip())
        tooltip(toggle_key_label(state, key_time), keyed ? "Changing a keyed value sets a key at the playhead." : "");
    if (hit.clicked) toggle_key(workspace, row, state);
    if (keyed || near)
        draw_diamond(hit.box.centre() - ImVec2(1, 0), 5, keyed || hit.hovered ? palette::keyframe : palette::faint,
                     state.at_playhead);
    ImGui::SetCursorScreenPos(label.min);
    return keyed || near ? width : 0;
}

void row_menu(Workspace& workspace, const InspectorRow& row, const Box& box, double key_time) {
    const bool open = ImGui::IsMouseReleased(ImGuiMouseButton_Right) && ImGui::IsWindowHovered() &&
                      box.contains(ImGui::GetMousePos());
    if (row.param.role == TextRole::name || !begin_context_menu(row.path + ".menu", open)) return;
    if (menu_item("value.copy", "Copy")) ImGui::SetClipboardText(write_value(row.param, row.value()).c_str());
    if (menu_item("value.paste", "Paste")) paste_value(workspace, row);
    if (menu_item("value.reset", "Reset", {}, false, row.is_changed() || row.is_mixed())) reset_value(row);
    if (row.is_mixed() &&
        menu_item("value.share", "Give all the value of " + part_name(workspace.draft, workspace.selection.primary())))
        row.share();
    draw_key_items(workspace, row, key_time);
    ImGui::Separator();
    if (menu_item("value.path", "Copy the path, for --set")) ImGui::SetClipboardText(row.path.c_str());
    ImGui::EndPopup();
}

std::string setting_menu(const EffectDesc& effect, const EmitterDesc& emitter, bool with_controls) {
    static std::string search;
    if (ImGui::IsWindowAppearing()) search.clear();
    ImGui::SetNextItemWidth(210);
    ImGui::InputTextWithHint("##search", "Search", &search);
    probe_item("setting.search");

    std::vector<std::string> paths;
    list_relevant_settings(effect, group_of(emitter), {}, paths);
    std::erase_if(paths, [&](const std::string& path) { return !find_setting(emitter, path); });
    for (const std::string_view control : control_names)
        if (with_controls && std::find(paths.begin(), paths.end(), control) == paths.end()) paths.emplace_back(control);
    std::string picked;
    for (const std::string& path : paths)
        if (contains_ignoring_case(caption(path), search) && menu_item("choice." + path, caption(path))) picked = path;
    return picked;
}

void edit_together(Workspace& workspace, const std::function<void()>& edit) {
    const std::vector<size_t> selected = workspace.selection.emitters();
    if (selected.size() < 2) return edit();
    const EmitterDesc before = workspace.draft.emitters[selected.back()];
    edit();
    for (const size_t other : std::span(selected).first(selected.size() - 1))
        copy_changes(group_of(before), group_of(workspace.draft.emitters[selected.back()]),
                     group_of(workspace.draft.emitters[other]));
}

} // namespace hibana
