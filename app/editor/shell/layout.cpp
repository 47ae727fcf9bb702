#include "app/editor/shell/layout.hpp"

#include "app/editor/panes/pane_controls.hpp"

namespace hibana {
namespace {

constexpr float splitter_width = 5;
constexpr float narrow_window = 1100; // below this, the outline sits on top of the inspector

enum class SplitAxis : uint8_t { across, down };

struct Halves {
    Box first;
    Box second;
    bool dragged = false;
};

// Gives the first half `wanted` pixels, as far as the least sizes allow.
Halves split(const char* name, const Box& room, SplitAxis axis, float wanted, float least_first, float least_second) {
    const bool across = axis == SplitAxis::across;
    const float total = (across ? room.width() : room.height()) - splitter_width;
    const float squeeze = std::clamp(total / (least_first + least_second), 0.0f, 1.0f);
    const auto divide = [&](float size) {
        size = std::round(std::max(least_first * squeeze, std::min(size, total - least_second * squeeze)));
        const float rest = total - size + splitter_width;
        return across ? Halves{room.inset(0, 0, rest, 0), room.inset(size + splitter_width, 0, 0, 0)}
                      : Halves{room.inset(0, 0, 0, rest), room.inset(0, size + splitter_width, 0, 0)};
    };
    Halves halves = divide(wanted);
    const Box bar = across ? Box{halves.first.at(1, 0), halves.second.at(0, 1)}
                           : Box{halves.first.at(0, 1), halves.second.at(1, 0)};

    begin_pane(name, bar, {0, 0}, ImGuiWindowFlags_NoBackground);
    const Area hit = area(name, bar.size());
    if (hit.hovered || hit.active) {
        ImGui::SetMouseCursor(across ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        fill_box(bar.inset(1), hit.active ? palette::accent : palette::filled);
    }
    ImGui::End();
    if (!hit.active || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) return halves;
    const ImVec2 pointer = ImGui::GetMousePos() - room.min;
    halves = divide((across ? pointer.x : pointer.y) - splitter_width / 2);
    halves.dragged = true;
    return halves;
}

Halves split_by_share(const char* name, const Box& room, SplitAxis axis, float& share, float least) {
    const auto extent = [&](const Box& box) { return axis == SplitAxis::across ? box.width() : box.height(); };
    const Halves halves = split(name, room, axis, share * extent(room), least, least);
    if (halves.dragged) share = extent(halves.first) / extent(room);
    return halves;
}

struct PreviewPane {
    const char* name;
    const char* command;
    const Icon& icon;
    bool& shown;
    bool unused;
};

// A strip with a tab for each folded pane. Returns the room that is left.
Box draw_folded_tabs(const Box& room, Settings& settings, std::span<const PreviewPane> panes) {
    const auto is_folded = [&](const PreviewPane& pane) {
        return !pane.shown || (pane.unused && settings.fold_unused);
    };
    if (std::none_of(panes.begin(), panes.end(), is_folded)) return room;
    const float width = ImGui::GetFrameHeight() + 6;
    begin_pane("folded", room.inset(0, 0, room.width() - width, 0), {3, 6});
    for (const PreviewPane& pane : panes) {
        if (!is_folded(pane)) continue;
        if (!icon_button(std::string("unfold.") + pane.name, pane.icon,
                         with_shortcut(caption(pane.command), pane.command)))
            continue;
        // Once one is wanted back, the others stay folded as if by hand.
        if (pane.unused && std::exchange(settings.fold_unused, false))
            for (const PreviewPane& other : panes) other.shown &= !other.unused;
        pane.shown = true;
    }
    ImGui::End();
    return room.inset(width + splitter_width, 0, 0, 0);
}

void lay_out_previews(Box room, Settings& settings, const EffectDesc& effect, PaneLayout& layout) {
    const bool noise_alone = effect.emitters.empty() && !(effect.fields.empty() && effect.waves.empty());
    const PreviewPane panes[] = {{"plane", "noise_plane", icon::field, settings.show_plane, effect.fields.empty()},
                                 {"waves", "waves", icon::wave, settings.show_waves, effect.waves.empty()},
                                 {"scene", "scene", icon::emitter, settings.show_scene, noise_alone}};
    const auto is_open = [&](const PreviewPane& pane) { return pane.shown && !(pane.unused && settings.fold_unused); };
    const bool plane = is_open(panes[0]), waves = is_open(panes[1]), scene = is_open(panes[2]);
    room = draw_folded_tabs(room, settings, panes);
    if (!plane && !waves) {
        if (scene) layout.scene = room;
        return;
    }
    if (scene) {
        float share = noise_alone ? 1 - settings.noise_share : settings.noise_share;
        const Halves halves = split_by_share("split.scene", room, SplitAxis::across, share, 130);
        if (halves.dragged) settings.noise_share = noise_alone ? 1 - share : share;
        layout.scene = halves.second;
        room = halves.first;
    }
    if (plane && waves) {
        const Halves halves = split_by_share("split.waves", room, SplitAxis::down, settings.plane_share, 90);
        layout.plane = halves.first;
        layout.waves = halves.second;
    } else {
        (plane ? layout.plane : layout.waves) = room;
    }
}

} // namespace

PaneLayout lay_out(const Box& room, Settings& settings, const EffectDesc& effect) {
    PaneLayout layout;
    const bool narrow = room.width() < narrow_window;
    const float inspector_width = std::min(settings.inspector_width, room.width() * 0.45f);
    const Halves sides =
        split("split.inspector", room, SplitAxis::across, room.width() - splitter_width - inspector_width, 280, 270);
    if (sides.dragged) settings.inspector_width = sides.second.width();
    Box middle = sides.first;
    if (narrow) {
        const Halves stack = split_by_share("split.stack", sides.second, SplitAxis::down, settings.outline_share, 110);
        layout.outline = stack.first;
        layout.inspector = stack.second;
    } else {
        const Halves left = split("split.outline", middle, SplitAxis::across, settings.outline_width, 140, 300);
        if (left.dragged) settings.outline_width = left.first.width();
        layout.outline = left.first;
        layout.inspector = sides.second;
        middle = left.second;
    }
    if (settings.show_timeline) {
        const float height = std::min(settings.timeline_height, middle.height() * (narrow ? 0.3f : 0.6f));
        const Halves rows = split("split.timeline", middle, SplitAxis::down, middle.height() - splitter_width - height,
                                  140, middle.width() < 430 ? 112 : 88);
        if (rows.dragged) settings.timeline_height = rows.second.height();
        layout.timeline = rows.second;
        middle = rows.first;
    }
    lay_out_previews(middle, settings, effect, layout);
    return layout;
}

void fold_button(const char* pane, bool& shown) {
    if (!has_room_for_fold_button()) return;
    const ImVec2 cursor = ImGui::GetCursorPos();
    ImGui::SetCursorPosX(cursor.x + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
    if (icon_button(std::string("fold.") + pane, icon::fold, "Fold this pane away")) shown = false;
    ImGui::SetCursorPos(cursor);
}

void begin_pane(const char* name, const Box& box, ImVec2 padding, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(box.min);
    ImGui::SetNextWindowSize(box.size());
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0.0f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, padding.y > 0 ? 5.0f : 0.0f);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(3);
}

} // namespace hibana
