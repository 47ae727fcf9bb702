#include "app/editor/inspector/inspector.hpp"

#include "app/document/numbers.hpp"
#include "app/document/starters.hpp"
#include "app/editor/widgets/fonts.hpp"
#include "app/editor/widgets/widgets.hpp"

#include <imgui_stdlib.h>

namespace hibana {
namespace {

constexpr float reset_width = 20;

Value default_of(const Param& param, const Group& owner) { return param.in(owner.table->defaults); }

bool is_changed(const Param& param, const Group& owner) {
    return param.role != TextRole::name && !equal(param.in(owner.object), default_of(param, owner));
}

bool has_sections(const Group& group) { return !group.table->params.front().section.empty(); }

// An emitter has many sections, and the others start folded while they are at their defaults.
bool is_essential(std::span<const Param> section, const Group& owner) {
    constexpr std::string_view keys[] = {"rate", "shape", "speed", "size", "color", "texture"};
    const auto has_key = [](const Param& param, std::string_view key) { return param.key == key; };
    return owner.table != &table_of<EmitterDesc>() ||
           std::find_first_of(section.begin(), section.end(), std::begin(keys), std::end(keys), has_key) !=
               section.end();
}

std::string tooltip_detail(const Param& param, const Group& owner, const std::string& path) {
    if (param.role == TextRole::name) return path;
    const std::string unit = param.unit.empty() ? "" : "Unit: " + std::string(param.unit) + "\n";
    return unit + "Default: " + write_value(param, default_of(param, owner)) + "\n" + path;
}

// A line with a rule after its words, and room at its end for a button.
void subheading(const std::string& path, std::string_view title, std::string_view help, bool active) {
    const Area hit =
        area(path + ".heading", {ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    draw_text_in(hit.box, title, active ? palette::text : palette::muted);
    const Box rest = hit.box.inset(text_width(title) + 8, 0, 2, 0);
    fill_box({rest.at(0, 0.5f), rest.at(1, 0.5f) + ImVec2(0, 1)}, palette::rule);
    tooltip(help, path);
}

void reset_button(const Param& param, const Group& owner, const std::string& path) {
    if (!is_changed(param, owner)) return;
    ImGui::SameLine(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - reset_width);
    const Area hit = area(path + ".reset", {reset_width, ImGui::GetFrameHeight()});
    draw_text_in(hit.box, icon::undo.text(), hit.hovered ? palette::accent : faded(palette::faint, 0.75f), 1);
    tooltip("Reset to the default");
    if (hit.clicked) assign(param.in(owner.object), default_of(param, owner));
}

} // namespace

bool Inspector::is_shown(const Param& param, const Place& place) const {
    const Value value = param.in(place.owner.object);
    const auto* list = std::get_if<List>(&value);
    if (list && place.owner.table == &table_of<EffectDesc>()) return false; // the outline has these
    const bool relevant = param.relevant(place.owner.object, workspace_->draft);
    if (search_.empty() || (place.found && relevant)) return relevant;
    // A search also finds what has no effect yet, and shows it greyed.
    if (contains_ignoring_case(param.label, search_) || contains_ignoring_case(param.key, search_)) return true;
    const auto holds_match = [&](const Group& inner) {
        const auto& params = inner.table->params;
        return std::any_of(params.begin(), params.end(), [&](const Param& row) {
            return is_shown(row, {inner, "inner"});
        });
    };
    if (const auto* group = std::get_if<Group>(&value)) return holds_match(*group);
    return list && holds_match({const_cast<void*>(list->table->defaults), list->table});
}

bool Inspector::section_heading(std::string_view title, Params params, const Place& place) {
    const bool changed =
        std::any_of(params.begin(), params.end(), [&](const Param& param) { return is_changed(param, place.owner); });
    const std::string name = join_path(place.path, title);
    bool& open = open_sections_.try_emplace(name, changed || is_essential(params, place.owner)).first->second;

    ImGui::Dummy({1, 1});
    const Area hit = area(name, {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight() + 2});
    open ^= hit.clicked && search_.empty();
    const bool shown = open || !search_.empty();
    fill_box(hit.box, hit.hovered ? palette::control : palette::heading, 4);
    draw_text_in(hit.box.inset(3), (shown ? icon::open : icon::closed).text(), palette::muted);
    push_font(bold_font());
    draw_text_in(hit.box.inset(21, 0, 16, 0), title, changed ? palette::text : palette::muted);
    ImGui::PopFont();
    if (changed && !shown) fill_box(Box::around(hit.box.at(1, 0.5f) - ImVec2(11, 0), 2.5f), palette::accent, 3);
    return shown;
}

void Inspector::draw_table(const Place& place) {
    const Params all = place.owner.table->params;
    for (size_t first = 0, end = 0; first < all.size(); first = end) {
        const std::string_view title = all[first].section;
        for (end = first + 1; end < all.size() && (all[end].section.empty() || all[end].section == title);) ++end;
        const Params params = all.subspan(first, end - first);
        const Place inside{place.owner, place.path,
                           place.found || (!search_.empty() && contains_ignoring_case(title, search_))};
        if (std::none_of(params.begin(), params.end(), [&](const Param& param) { return is_shown(param, inside); }))
            continue;
        if (!title.empty() && !section_heading(title, params, inside)) continue;
        for (const Param& param : params)
            if (is_shown(param, inside)) draw_param(param, inside);
    }
}

void Inspector::draw_param(const Param& param, const Place& place) {
    const std::string path = join_path(place.path, param.key);
    const Value value = param.in(place.owner.object);
    const bool found = place.found || (!search_.empty() && contains_ignoring_case(param.label, search_));
    ImGui::BeginDisabled(!param.relevant(place.owner.object, workspace_->draft));
    if (const auto* list = std::get_if<List>(&value)) {
        draw_list(param, *list, {place.owner, path, found});
    } else if (const auto* group = std::get_if<Group>(&value); group && has_sections(*group)) {
        draw_table({*group, path, found});
    } else if (group) {
        subheading(path, param.label, param.help, is_changed(param, place.owner));
        reset_button(param, place.owner, path);
        ImGui::Indent();
        draw_table({*group, path, found});
        ImGui::Unindent();
    } else {
        draw_value(param, place, path);
    }
    ImGui::EndDisabled();
}

void Inspector::draw_value(const Param& param, const Place& place, const std::string& path) {
    const float full_width = ImGui::GetContentRegionAvail().x;
    const Area label = area(path + ".label", {control_x_ - ImGui::GetCursorPosX(), ImGui::GetFrameHeight()});
    const Value value = param.in(place.owner.object);
    const Box words = label.box.inset(0, 0, 4, 0);
    draw_text_in(words, param.label, is_changed(param, place.owner) ? palette::text : palette::muted);
    // A vector's narrow fields have no room for the unit.
    const bool is_vector = std::holds_alternative<glm::vec3*>(value) || std::holds_alternative<glm::dvec2*>(value);
    if (is_vector && text_width(param.label) + text_width(param.unit) + 8 < words.width())
        draw_text_in(words.inset(0, 0, 2, 0), param.unit, palette::faint, 1);
    if (wants_tooltip()) tooltip(param.help, tooltip_detail(param, place.owner, path));

    ImGui::SameLine(0, 0);
    values_.draw(*workspace_, {param, place.owner, path, ImGui::GetContentRegionAvail().x - reset_width});
    reset_button(param, place.owner, path);
    values_.draw_details({param, place.owner, path, full_width});
}

void Inspector::draw_list(const Param& param, const List& list, const Place& inside) {
    subheading(inside.path, param.label, param.help, list.size() > 0);
    ImGui::SameLine(0, 0);
    if (icon_button(inside.path + ".add", icon::add, "Add a " + std::string(list.table->name)))
        workspace_->later([&draft = workspace_->draft, list] { add_item(draft, list); });
    ImGui::Indent();
    for (size_t i = 0; i < list.size(); ++i) {
        const std::string path = join_path(inside.path, path_step(list, i));
        subheading(path, caption(list.table->name) + " " + std::to_string(i + 1), param.help, false);
        ImGui::SameLine(0, 0);
        if (icon_button(path + ".remove", icon::close, "Remove")) workspace_->later([list, i] { list.erase(i); });
        draw_table({list[i], path, inside.found});
    }
    ImGui::Unindent();
}

void Inspector::draw(Workspace& workspace) {
    workspace_ = &workspace;
    const Part part = workspace.selection.primary();
    const std::string kind(kind_name(part.kind));

    if (std::exchange(focus_search_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - (search_.empty() ? 0 : ImGui::GetFrameHeight() + 3));
    const std::string hint = std::string(icon::search.text()) + "  Search this " + kind;
    ImGui::InputTextWithHint("##search", hint.c_str(), &search_, ImGuiInputTextFlags_AutoSelectAll);
    probe_item("inspector.search");
    if (!search_.empty()) {
        ImGui::SameLine(0, 3);
        if (icon_button("inspector.clear", icon::close, "Show all parameters")) search_.clear();
    }

    ImGui::BeginChild(kind.c_str(), {0, 0}, 0, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    probe_box("inspector.rows", {ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
    control_x_ = std::floor(std::clamp(ImGui::GetContentRegionAvail().x * 0.37f, 84.0f, 170.0f));
    const float top = ImGui::GetCursorPosY();
    const std::string path =
        part.kind == PartKind::effect ? "" : join_path(kind + "s", part_name(workspace.draft, part));
    draw_table({group_of_part(workspace.draft, part), path});
    if (ImGui::GetCursorPosY() == top) wrapped_text("No parameter of this " + kind + " matches.", palette::muted);
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

} // namespace hibana
