#include "app/editor/inspector/inspector.hpp"

#include "app/document/starters.hpp"
#include "app/editor/inspector/row_actions.hpp"
#include "app/editor/widgets/fonts.hpp"

#include <imgui_stdlib.h>

namespace hibana {
namespace {

constexpr float chevron_width = 15;

// An emitter's look is picked first and changed often, so these rows come above all its sections.
constexpr std::string_view leading_keys[] = {"draw", "mesh", "texture", "blend", "form", "ribbon", "haze"};

// An emitter's sections and groups start folded while they are at their defaults, unless they hold one of these.
constexpr std::string_view essential_keys[] = {"rate", "shape", "position", "speed", "size", "color"};

bool is_emitter_row(const Param& param, const Group& owner, std::span<const std::string_view> keys) {
    return owner.table == &table_of<EmitterDesc>() && std::find(keys.begin(), keys.end(), param.key) != keys.end();
}

bool has_sections(const Group& group) { return !group.table->params.front().section.empty(); }

std::string tooltip_detail(const InspectorRow& row) {
    if (row.param.role == TextRole::name) return row.path;
    std::string detail = row.param.unit.empty() ? "" : "Unit: " + std::string(row.param.unit) + "\n";
    detail += "Default: " + write_value(row.param, row.default_value()) + "\n";
    if (row.param.reach == Reach::living) detail += "Keys reach living particles.\n";
    if (row.param.reach == Reach::newborn) detail += "Keys reach only new particles.\n";
    return detail + row.path;
}

void draw_chevron(const Box& line, bool open) {
    draw_text_in(line, (open ? icon::open : icon::closed).text(), palette::muted);
}

// A line with a rule after its words, and room at its end for a button.
Area subheading(const std::string& path, std::string_view title, std::string_view help, bool active, float indent = 0) {
    const Area hit =
        area(path + ".heading", {ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    draw_text_in(hit.box.inset(indent, 0, 0, 0), title,
                 active || (indent > 0 && hit.hovered) ? palette::text : palette::muted);
    const Box rest = hit.box.inset(indent + text_width(title) + 8, 0, 2, 0);
    fill_box({rest.at(0, 0.5f), rest.at(1, 0.5f) + ImVec2(0, 1)}, palette::rule);
    tooltip(help, path);
    return hit;
}

std::vector<List> lists_of(const InspectorRow& row) {
    std::vector<List> lists{std::get<List>(row.value())};
    for (const void* other : row.others) lists.push_back(std::get<List>(row.param.in(other)));
    return lists;
}

} // namespace

Inspector::Place Inspector::Place::enter(const Param& param, std::optional<size_t> item) const {
    const auto inner = [&](const void* object) {
        const Value value = param.in(object);
        return item ? std::get<List>(value)[*item] : std::get<Group>(value);
    };
    std::string step(param.key);
    if (item) step = join_path(step, path_step(std::get<List>(param.in(owner.object)), *item));
    Place inside{inner(owner.object), join_path(path, step), join_path(target, step), {}};
    inside.found = found;
    if (!item) inside.defaults = inner(defaults).object;
    for (const void* other : others) inside.others.push_back(inner(other).object);
    return inside;
}

bool Inspector::Place::is_changed(const Param& param) const {
    return param.role != TextRole::name && !equal(param.in(owner.object), param.in(defaults));
}

bool Inspector::Place::fits_short_form() const {
    const std::vector<Param>& params = owner.table->params;
    if (!owner.table->has_short_form) return false;
    if (std::holds_alternative<Group>(params.front().in(owner.object)) && !enter(params.front()).fits_short_form())
        return false;
    return std::none_of(params.begin() + 1, params.end(), [&](const Param& param) { return is_changed(param); });
}

bool Inspector::matches_search(const Param& param) const {
    return !search_.empty() &&
           (contains_ignoring_case(param.label, search_) || contains_ignoring_case(param.key, search_));
}

bool Inspector::is_shown(const Param& param, const Place& place) const {
    const Value value = param.in(place.owner.object);
    const auto* list = std::get_if<List>(&value);
    if (place.owner.table == &table_of<EffectDesc>() && (list || param.key == "export"))
        return false; // the outline and the Export window have these
    if (!place.others.empty() && (param.role == TextRole::name || param.key == "animation")) return false;
    if (only_changed_ && !place.is_changed(param) &&
        !InspectorRow{param, place.owner, place.path, 0, {}, place.others}.is_mixed())
        return false;
    if (search_.empty()) return param.relevant(place.owner.object, workspace_->draft);

    // A search also finds what has no effect yet, and shows it greyed.
    if (place.found || matches_search(param)) return true;
    const auto holds_match = [&](const Group& inner) {
        const auto& params = inner.table->params;
        return std::any_of(params.begin(), params.end(), [&](const Param& row) { return is_shown(row, {inner}); });
    };
    if (const auto* group = std::get_if<Group>(&value)) return holds_match(*group);
    return list && holds_match({const_cast<void*>(list->table->defaults), list->table});
}

bool Inspector::is_open(const std::string& name, bool at_first, bool clicked) {
    if (is_filtering()) return true;
    return open_.try_emplace(name, at_first).first->second ^= clicked;
}

bool Inspector::draw_section_heading(std::string_view title, Params params, const Place& place) {
    const auto any = [&](const auto& test) { return std::any_of(params.begin(), params.end(), test); };
    const bool changed = any([&](const Param& param) {
        return place.is_changed(param) && !is_emitter_row(param, place.owner, leading_keys);
    });
    const bool essential = place.owner.table != &table_of<EmitterDesc>() ||
                           any([&](const Param& param) { return is_emitter_row(param, place.owner, essential_keys); });

    ImGui::Dummy({1, 1});
    const std::string name = join_path(place.path, title);
    const Area hit = area(name, {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight() + 2});
    const bool open = is_open(name, changed || essential, hit.clicked);
    fill_box(hit.box, hit.hovered ? palette::control : palette::heading, 4);
    draw_chevron(hit.box.inset(3, 0, 0, 0), open);
    push_font(bold_font());
    draw_text_in(hit.box.inset(21, 0, 16, 0), title, changed ? palette::text : palette::muted);
    ImGui::PopFont();
    if (changed && !open) fill_box(Box::around(hit.box.at(1, 0.5f) - ImVec2(11, 0), 2.5f), palette::accent, 3);
    return open;
}

void Inspector::draw_table(const Place& place) {
    const Params all = place.owner.table->params;
    const auto leads = [&](const Param& param) { return is_emitter_row(param, place.owner, leading_keys); };
    for (size_t first = 0, end = 0; first < all.size(); first = end) {
        const std::string_view title = all[first].section;
        for (end = first + 1; end < all.size() && (all[end].section.empty() || all[end].section == title);) ++end;
        const Params params = all.subspan(first, end - first);
        Place inside = place;
        inside.found |= !search_.empty() && contains_ignoring_case(title, search_);
        std::vector<const Param*> shown;
        for (const Param& param : params)
            if (!leads(param) && is_shown(param, inside)) shown.push_back(&param);
        for (size_t i = 0; first == 0 && i < all.size(); ++i)
            if (leads(all[i]) && is_shown(all[i], inside)) shown.push_back(&all[i]);
        if (first == 0 && place.owner.table == &table_of<EmitterDesc>())
            std::stable_partition(shown.begin(), shown.end(), [&](const Param* param) {
                return !std::holds_alternative<Group>(param->in(place.owner.object));
            });
        if (shown.empty() || (!title.empty() && !draw_section_heading(title, params, inside))) continue;
        for (const Param* param : shown) draw_param(*param, inside);
    }
}

void Inspector::draw_param(const Param& param, const Place& place) {
    const std::string path = join_path(place.path, param.key), target = join_path(place.target, param.key);
    const InspectorRow row{param, place.owner, path, 0, target, place.others, place.defaults};
    const Value value = row.value();
    ImGui::BeginDisabled(!param.relevant(place.owner.object, workspace_->draft));
    if (std::holds_alternative<List>(value)) draw_list(row, place);
    else if (std::holds_alternative<Group>(value)) draw_group(row, place.enter(param));
    else draw_value(param, place);
    ImGui::EndDisabled();
}

void Inspector::draw_group(const InspectorRow& row, const Place& inside) {
    Place place = inside;
    place.found |= matches_search(row.param);
    if (has_sections(place.owner)) return draw_table(place);

    // Folded, a group with a short form still shows its one number.
    const bool is_short = place.fits_short_form();
    const bool is_whole_section = row.param.label == row.param.section;
    const bool at_first =
        (row.is_changed() && !is_short) || is_whole_section || is_emitter_row(row.param, row.owner, essential_keys);
    const bool open = is_open(row.path, at_first, false);
    Area heading;
    if (!open && is_short) {
        while (std::holds_alternative<Group>(place.owner.table->params.front().in(place.owner.object)))
            place = place.enter(place.owner.table->params.front());
        heading = draw_value(place.owner.table->params.front(), place, row.param.label, chevron_width);
        probe_box(row.path + ".heading", heading.box);
    } else {
        heading = subheading(row.path, row.param.label, row.param.help, row.is_changed(), chevron_width);
        reset_button(row);
        row_menu(*workspace_, row, heading.box, key_time_);
    }
    draw_chevron(heading.box.inset(-2, 0, 0, 0), open);
    is_open(row.path, at_first, heading.clicked);
    if (!open) return;
    ImGui::Indent();
    draw_table(place);
    ImGui::Unindent();
}

Area Inspector::draw_value(const Param& param, const Place& place, std::string_view label, float label_indent,
                           bool resets) {
    const std::string path = join_path(place.path, param.key), target = join_path(place.target, param.key);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float full_width = ImGui::GetContentRegionAvail().x;
    const Box label_box{corner,
                        corner + ImVec2(std::max(control_x_ - ImGui::GetCursorPosX(), 40.0f), ImGui::GetFrameHeight())};
    InspectorRow row{param,  place.owner,  path,          full_width - label_box.width() - reset_button_width,
                     target, place.others, place.defaults};

    const float key_width = key_button(*workspace_, row, label_box, key_time_);
    const Area hit = area(path + ".label", label_box.size());
    const Box words = label_box.inset(label_indent, 0, std::max(key_width, 4.0f), 0);
    if (label.empty()) label = param.label;
    draw_text_in(words, label, row.is_changed() ? palette::text : palette::muted);
    // A vector's narrow fields have no room for the unit.
    const Value value = row.value();
    const bool is_vector = std::holds_alternative<glm::vec3*>(value) || std::holds_alternative<glm::dvec2*>(value);
    if (is_vector && text_width(label) + text_width(param.unit) + 8 < words.width())
        draw_text_in(words.inset(0, 0, 2, 0), param.unit, palette::faint, 1);
    if (wants_tooltip()) tooltip(param.help, tooltip_detail(row));

    ImGui::SameLine(0, 0);
    values_.draw(*workspace_, row);
    if (resets) reset_button(row);
    row_menu(*workspace_, row, {corner, {corner.x + full_width, ImGui::GetCursorScreenPos().y}}, key_time_);
    row.width = full_width;
    values_.draw_details(row);
    return hit;
}

void Inspector::draw_add_button(const InspectorRow& row, const List& list) {
    Workspace& workspace = *workspace_;
    ImGui::SameLine(0, 0);
    const bool clicked =
        icon_button(row.path + ".add", icon::add, "Add to the " + std::string(list.table->name) + " list");
    if (list.table != &table_of<AnimationDesc>()) {
        if (clicked)
            workspace.later([&workspace, lists = lists_of(row)] {
                for (const List& each : lists) add_item(workspace.draft, each);
            });
    } else if (begin_dropdown(row.path + ".add", clicked)) {
        if (const std::string target = setting_menu(workspace.draft, *workspace.selected_emitter(), false);
            !target.empty())
            workspace.later(
                [&workspace, target, time = key_time_] { add_key(*workspace.selected_emitter(), target, time); });
        ImGui::EndPopup();
    }
}

void Inspector::draw_item(const InspectorRow& row, const Place& item, size_t index) {
    const Table& table = *item.owner.table;
    std::string title = caption(table.name) + " " + std::to_string(index + 1);
    if (&table == &table_of<AnimationDesc>())
        title = caption(static_cast<const AnimationDesc*>(item.owner.object)->target);
    const bool one_line = table.params.size() == 1;
    if (one_line) draw_value(table.params.front(), item, title, 0, false);
    else subheading(item.path, title, row.param.help, false);

    ImGui::SameLine(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - reset_button_width);
    if (icon_button(item.path + ".remove", icon::close, "Remove"))
        workspace_->later([&workspace = *workspace_, lists = lists_of(row), target = std::string(row.target), index] {
            for (const List& list : lists) list.erase(index);
            for (const size_t emitter : workspace.selection.emitters())
                retarget_after_removal(workspace.draft.emitters[emitter], target, index);
            workspace.selection.keys.clear();
        });
    if (one_line) return;
    if (&table != &table_of<AnimationDesc>()) return draw_table(item);
    for (const Param& param : table.params)
        if (param.role != TextRole::setting && is_shown(param, item)) draw_param(param, item);
}

void Inspector::draw_list(const InspectorRow& row, const Place& place) {
    const std::vector<List> lists = lists_of(row);
    const List& list = lists.front();
    if (list.table == &table_of<LayerDesc>() && !is_filtering())
        return layers_.draw(*workspace_, *static_cast<FieldDesc*>(place.owner.object), row.path,
                            [&](size_t i) { draw_table(place.enter(row.param, i)); });
    const bool same_length =
        std::all_of(lists.begin(), lists.end(), [&](const List& other) { return other.size() == list.size(); });
    const std::string title = std::string(row.param.label) + (same_length ? "" : " (mixed)");
    const Area heading = subheading(row.path, title, row.param.help, list.size() > 0);
    draw_add_button(row, list);
    row_menu(*workspace_, row, heading.box, key_time_);
    ImGui::Indent();
    for (size_t i = 0; same_length && i < list.size(); ++i) {
        Place item = place.enter(row.param, i);
        item.found |= matches_search(row.param);
        draw_item(row, item, i);
    }
    ImGui::Unindent();
}

void Inspector::draw_search_bar(const std::string& kind) {
    const float button = ImGui::GetFrameHeight() + 3;
    const size_t count = workspace_->selection.parts().size();
    if (std::exchange(focus_search_, false)) {
        ImGui::SetWindowFocus(); // ImGui 1.90.1 moves the keyboard only within the window that has it
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - (search_.empty() ? 1 : 2) * button);
    const std::string hint =
        std::string(icon::search.text()) + "  Search " + (count > 1 ? "these emitters" : "this " + kind);
    ImGui::InputTextWithHint("##search", hint.c_str(), &search_, ImGuiInputTextFlags_AutoSelectAll);
    probe_item("inspector.search");
    if (!search_.empty()) {
        ImGui::SameLine(0, 3);
        if (icon_button("inspector.clear", icon::close, "Show all parameters")) search_.clear();
    }
    ImGui::SameLine(0, 3);
    icon_toggle("inspector.changed", icon::filter, "Show only what is not at its default", only_changed_);
    if (count > 1) bold_text("Editing " + std::to_string(count) + " emitters together", palette::accent);
}

void Inspector::draw(Workspace& workspace) {
    workspace_ = &workspace;
    const Part part = workspace.selection.primary();
    const std::string kind(kind_name(part.kind));
    draw_search_bar(kind);

    Place place{group_of_part(workspace.draft, part)};
    if (part.kind != PartKind::effect) place.path = join_path(kind + "s", part_name(workspace.draft, part));
    for (const Part other : workspace.selection.parts())
        if (other != part) place.others.push_back(group_of_part(workspace.draft, other).object);
    const std::vector<double> times = workspace.key_times();
    const std::deque<KeyedPose> poses = pose_emitters(workspace.draft, workspace.selection.emitters(), times);
    key_time_ = poses.empty() ? 0 : poses.back().time();

    ImGui::BeginChild(kind.c_str(), {0, 0}, 0, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    probe_box("inspector.rows", {ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
    control_x_ = std::floor(std::clamp(ImGui::GetContentRegionAvail().x * 0.39f, 84.0f, 170.0f));
    const float top = ImGui::GetCursorPosY();
    draw_table(place);
    if (ImGui::GetCursorPosY() == top) wrapped_text("No parameter of this " + kind + " matches.", palette::muted);
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

} // namespace hibana
