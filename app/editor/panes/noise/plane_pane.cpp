#include "app/editor/panes/noise/plane_pane.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/panes/pane_controls.hpp"
#include "app/editor/state/field_preview.hpp"
#include "app/editor/widgets/plot.hpp"
#include "core/noise/flatness.hpp"
#include "core/noise/noise_parts.hpp"
#include "core/noise/noise_rules.hpp"

#include <array>

namespace hibana {
namespace {

constexpr int sampling_milliseconds = 12;

ImVec2 place_in(const Box& picture, ImVec2 point) {
    return {(point.x - picture.min.x) / picture.width(), (point.y - picture.min.y) / picture.height()};
}

glm::dvec2 cells_at(const FieldDesc& field, ImVec2 place) {
    return glm::dvec2(place.x, place.y) * glm::dvec2(field.cells);
}

glm::uvec2 fitted_size(const FieldDesc& field, float longer_side) {
    const glm::vec2 size = field.cells * (longer_side / std::max(field.cells.x, field.cells.y));
    return glm::clamp(size + 0.5f, 2.0f, 2048.0f);
}

void draw_lattice(const Box& canvas, const Box& picture, const FieldDesc& field, double time) {
    const float cell = picture.width() / field.cells.x;
    const bool is_straight = field.rotation == 0 && field.stretch == glm::vec2(1) &&
                             field.mirror == FieldMirror::none && !field.polar && field.scroll == glm::vec2(0);
    if (!is_straight)
        return draw_badge(canvas.at(1, 0) + ImVec2(-6, 6), {1, 0}, "No lattice with a transform or scroll",
                          palette::muted);
    if (cell < 12)
        return draw_badge(canvas.at(1, 0) + ImVec2(-6, 6), {1, 0}, "Zoom in for the lattice", palette::muted);
    const glm::dvec2 low = cells_at(field, place_in(picture, canvas.min)) + field.offset;
    const glm::dvec2 high = cells_at(field, place_in(picture, canvas.max)) + field.offset;
    const auto point = [&](double x, double y) {
        return picture.min +
               ImVec2(static_cast<float>(x - field.offset.x), static_cast<float>(y - field.offset.y)) * cell;
    };
    const std::vector<double> columns = ticks({low.x, high.x}, 1);
    const std::vector<double> rows = ticks({low.y, high.y}, 1);
    const ImU32 line = faded(palette::cool, 0.45f);
    for (const double x : columns) fill_box({{point(x, 0).x, canvas.min.y}, {point(x, 0).x + 1, canvas.max.y}}, line);
    for (const double y : rows) fill_box({{canvas.min.x, point(0, y).y}, {canvas.max.x, point(0, y).y + 1}}, line);
    if (!has_slopes(field) || cell < 24) return;
    for (const double y : rows) {
        for (const double x : columns) {
            const glm::vec2 slope = lattice_slope(field, std::llround(x), std::llround(y), time) * (cell * 0.36f);
            draw_arrow(point(x, y), point(x, y) + ImVec2(slope.x, slope.y), palette::accent, 2);
            fill_box(Box::around(point(x, y), 2.5f), palette::accent, 3);
        }
    }
}

void draw_histogram(const Box& canvas, const std::vector<float>& values) {
    if (values.empty()) return;
    const auto [lowest, highest] = std::minmax_element(values.begin(), values.end());
    const float reach = std::max({1.0f, -*lowest, *highest});
    std::array<int, 64> bins{};
    for (size_t i = 0; i < values.size(); i += 1 + values.size() / 30011)
        ++bins[std::min(bins.size() - 1, static_cast<size_t>((values[i] / reach + 1) / 2 * bins.size()))];
    const auto tallest = static_cast<float>(*std::max_element(bins.begin(), bins.end()));

    const Box plate = canvas.inset(6, std::max(6.0f, canvas.height() - 76), std::max(6.0f, canvas.width() - 198), 6);
    const Box bars = plate.inset(6, 6, 6, 22);
    fill_box(plate, faded(palette::gap, 0.92f), 4);
    for (size_t i = 0; i < bins.size(); ++i)
        fill_box({bars.at(i / 64.0f, 1 - static_cast<float>(bins[i]) / tallest), bars.at((i + 1) / 64.0f, 1)},
                 palette::cool);
    fill_box({bars.at(0.5f, 0), bars.at(0.5f, 1) + ImVec2(1, 3)}, palette::muted);
    const Box labels = plate.inset(6, plate.height() - 22, 6, 0);
    draw_text_in(labels, "min " + format_number(*lowest, 2), palette::muted);
    draw_text_in(labels, "max " + format_number(*highest, 2), palette::muted, 1);
    probe_box("plane.histogram_plot", plate);
}

// Dims the noise that lies outside the field's own picture.
void draw_surround(const Box& canvas, const Box& picture) {
    const ImU32 shade = faded(palette::canvas, 0.72f);
    const ImVec2 low{std::clamp(picture.min.x, canvas.min.x, canvas.max.x),
                     std::clamp(picture.min.y, canvas.min.y, canvas.max.y)};
    const ImVec2 high{std::clamp(picture.max.x, canvas.min.x, canvas.max.x),
                      std::clamp(picture.max.y, canvas.min.y, canvas.max.y)};
    fill_box({canvas.min, {canvas.max.x, low.y}}, shade);
    fill_box({{canvas.min.x, high.y}, canvas.max}, shade);
    fill_box({{canvas.min.x, low.y}, {low.x, high.y}}, shade);
    fill_box({{high.x, low.y}, {canvas.max.x, high.y}}, shade);
}

void draw_readout(const Box& canvas, const Box& picture, const NoiseField& noise, double time, bool repeats) {
    const FieldDesc& field = noise.desc();
    ImVec2 place = place_in(picture, ImGui::GetMousePos());
    if (repeats) place = place - ImVec2(std::floor(place.x), std::floor(place.y));
    const glm::dvec2 at = cells_at(field, place);
    const float value = noise.sample({at, 0}, time);
    const auto rounded = [](double number, double resolution) {
        return format_number(round_to_resolution(number, resolution), 14);
    };
    draw_badge(canvas.min + ImVec2(6, 6), {0, 0},
               rounded(value, 0.001) + "   at " + rounded(at.x + field.offset.x, 0.01) + ", " +
                   rounded(at.y + field.offset.y, 0.01));
    probe_value("plane.value", value);
}

void draw_warning(const Box& canvas, const std::string& message) {
    const float width = std::max(std::min(canvas.width() - 28, 420.0f), 40.0f);
    const ImVec2 size = ImGui::CalcTextSize(message.c_str(), nullptr, false, width);
    const ImVec2 corner = canvas.centre() - size * 0.5f;
    fill_box({corner - ImVec2(8, 6), corner + size + ImVec2(8, 6)}, faded(palette::gap, 0.92f), 4);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, palette::accent, message.c_str(), nullptr, width);
    probe_value("plane.warning", message);
}

} // namespace

const FieldDesc* PlanePane::field_in_view(Workspace& workspace) const {
    const FieldDesc* selected = workspace.shown_field();
    const FieldDesc* pinned = find_field(workspace.draft.fields, pinned_);
    return pinned && leads_to(*pinned, selected->name, workspace.draft.fields) ? pinned : selected;
}

void PlanePane::draw_view_menu() {
    const bool pressed =
        tool_button("plane.view", icon::image, "Show colour, height, the normal map, or the lit surface",
                    look_.view != PlaneView::color);
    if (!begin_dropdown("plane.view", pressed)) return;
    constexpr std::pair<const char*, const char*> views[] = {
        {"color", "Colour"}, {"height", "Height"}, {"normal", "Normal map"}, {"lit", "Lit"}};
    for (size_t i = 0; i < std::size(views); ++i) {
        const auto view = static_cast<PlaneView>(i);
        if (!menu_item(std::string("view.") + views[i].first, views[i].second,
                       view == PlaneView::lit ? "right-drag moves the light" : "", look_.view == view))
            continue;
        look_.view = view;
        show_heights_ = false;
    }
    ImGui::Separator();
    number_field("view.strength", look_.strength, {{-100, 100}, {0, 2}, "strength"}, ImGui::GetContentRegionAvail().x);
    tooltip("How many cells high a value of 1 stands, as in an exported normal map.");
    ImGui::EndPopup();
}

void PlanePane::draw_toolbar(Workspace& workspace, const FieldDesc& field) {
    part_chooser(workspace, PartKind::field, field.name);
    const bool is_pinned = pinned_ == field.name;
    if ((is_pinned || is_composite(field)) &&
        tool_button("plane.pin", icon::pin, "Keep this in view while editing the fields that it uses", is_pinned))
        pinned_ = is_pinned ? "" : field.name;
    draw_view_menu();
    tool("plane.lattice", icon::arrows, "Lattice and slopes", show_lattice_);
    tool("plane.tiles", icon::grid, "Repeat 3 × 3, to look for seams", show_tiles_);
    tool("plane.heights", icon::cube, "Lit heights; drag to turn", show_heights_);
    tool("plane.histogram", icon::histogram, "Histogram", show_histogram_);
    if (tool("plane.slice", icon::slice, "Slice line, with its profile in the waves pane", show_slice_) && show_slice_)
        workspace.settings.show_waves = true;
    if (octave_ >= octave_count(field) || octave_count(field) == 1) octave_ = -1;
    if (octave_count(field) > 1 &&
        begin_dropdown("plane.octave", tool_button("plane.octave", icon::layers, "Show one octave", octave_ >= 0))) {
        if (menu_item("octave.all", "All octaves", {}, octave_ < 0)) octave_ = -1;
        for (int i = 0; i < field.octaves; ++i) {
            const std::string number = std::to_string(i + 1);
            if (menu_item("octave." + number, "Octave " + number, "× " + format_number(octave_weight(field, i), 2),
                          octave_ == i))
                octave_ = i;
        }
        ImGui::EndPopup();
    }
    if (tool_button("plane.fit", icon::frame, "Fit the picture (double-click)")) view_ = {};
}

Box PlanePane::picture_box(const Area& canvas, const FieldDesc& field) const {
    const Box fitted = fit_into(canvas.box.inset(8), field.cells.x / field.cells.y);
    const ImVec2 size = fitted.size() * (view_.zoom / (show_tiles_ ? 3 : 1));
    const ImVec2 corner = canvas.box.centre() - ImVec2(size.x * view_.centre.x, size.y * view_.centre.y);
    return {corner, corner + ImVec2(std::max(size.x, 0.01f), std::max(size.y, 0.01f))};
}

void PlanePane::pan_and_zoom(const Area& canvas, const FieldDesc& field) {
    const ImGuiIO& io = ImGui::GetIO();
    const Box picture = picture_box(canvas, field);
    if (canvas.active && look_.view == PlaneView::lit && ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
        const ImVec2 from_centre =
            (io.MousePos - canvas.box.centre()) * (2 / std::min(canvas.box.width(), canvas.box.height()));
        look_.light = glm::vec2(from_centre.x, -from_centre.y) / std::max(length(from_centre), 1.0f);
    } else if (canvas.pressed) {
        const ImVec2 start = picture.at(slice_[0].x, slice_[0].y);
        const ImVec2 along = picture.at(slice_[1].x, slice_[1].y) - start;
        const float share = std::clamp(dot(io.MousePos - start, along) / std::max(dot(along, along), 1.0f), 0.0f, 1.0f);
        drag_target_ = !show_slice_                                      ? DragTarget::view
                       : length(io.MousePos - start) < 9                 ? DragTarget::slice_start
                       : length(io.MousePos - start - along) < 9         ? DragTarget::slice_end
                       : length(io.MousePos - start - along * share) < 6 ? DragTarget::slice
                                                                         : DragTarget::view;
    } else if (canvas.active) {
        const ImVec2 step{io.MouseDelta.x / picture.width(), io.MouseDelta.y / picture.height()};
        if (drag_target_ == DragTarget::view) view_.centre = view_.centre - step;
        if (drag_target_ == DragTarget::slice || drag_target_ == DragTarget::slice_start) slice_[0] = slice_[0] + step;
        if (drag_target_ == DragTarget::slice || drag_target_ == DragTarget::slice_end) slice_[1] = slice_[1] + step;
    }
    if (canvas.hovered && io.MouseWheel != 0) {
        const ImVec2 held = place_in(picture, io.MousePos);
        view_.zoom = std::clamp(view_.zoom * std::pow(1.2f, io.MouseWheel), 0.05f, 500.0f);
        view_.centre = view_.centre + held - place_in(picture_box(canvas, field), io.MousePos);
    }
    if (canvas.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) view_ = {};
}

void PlanePane::draw_slice(const Box& picture, double time) {
    const FieldDesc& field = sampler_.field().desc();
    constexpr size_t count = 256;
    const glm::dvec2 start = cells_at(field, slice_[0]);
    const glm::dvec2 along = cells_at(field, slice_[1]) - start;
    std::array<float, count> x{};
    std::array<float, count> y{};
    for (size_t i = 0; i < count; ++i) {
        x[i] = static_cast<float>(along.x * static_cast<double>(i) / (count - 1));
        y[i] = static_cast<float>(along.y * static_cast<double>(i) / (count - 1));
    }
    profile_.values.resize(count);
    profile_.length = std::max(std::hypot(along.x, along.y), 1e-3);
    sampler_.field().sample(Points{x.data(), y.data(), nullptr, count, 1, {start, 0}}, time, profile_.values.data());
    if (show_heights_) return;

    const ImVec2 ends[] = {picture.at(slice_[0].x, slice_[0].y), picture.at(slice_[1].x, slice_[1].y)};
    draw_polyline(ends, faded(palette::gap, 0.6f), 4);
    draw_polyline(ends, palette::cool, 2);
    for (const ImVec2 end : ends) draw_handle(end, palette::cool, length(ImGui::GetMousePos() - end) < 9);
    probe_box("plane.slice_end", Box::around(ends[1], 4));
}

void PlanePane::draw_flat(Workspace& workspace, const Area& canvas, PlaneRequest request) {
    const FieldDesc& field = request.field;
    const PreviewDesc& preview = workspace.draft.preview;
    const Box picture = picture_box(canvas, field);
    // Tiles, a set size and peak levels are all properties of the field's own picture; otherwise the noise goes on.
    const bool bounded = show_tiles_ || preview.plane_size > 0 || preview.levels == Levels::peak;
    const Box& shown = bounded ? picture : canvas.box;
    request.origin = cells_at(field, place_in(picture, shown.min));
    request.extent = cells_at(field, place_in(picture, shown.max)) - request.origin;
    const glm::vec2 pixels =
        preview.plane_size > 0
            ? glm::vec2(1, field.cells.y / field.cells.x) * static_cast<float>(preview.plane_size) + 0.5f
            : glm::max(glm::vec2(shown.width(), shown.height()) * ImGui::GetIO().DisplayFramebufferScale.x, 2.0f);
    request.size = glm::clamp(pixels, 1.0f, 2048.0f);
    const bool refined = sampler_.refine(request, milliseconds_from_now(sampling_milliseconds));
    const bool restyled = levels_ != preview.levels || drawn_look_ != look_;
    levels_ = preview.levels;
    drawn_look_ = look_;
    if (refined)
        flat_reason_ = why_flat(
            sampler_.field(), glm::dvec2(request.size) * glm::dvec2(field.cells) / request.extent + 0.5, request.time);
    if (refined || restyled)
        picture_.upload(plane_image(sampler_.samples(), field.gradient, levels_, look_, request.extent),
                        preview.plane_size > 0 && sampler_.complete() ? Picture::Filter::blocky
                                                                      : Picture::Filter::smooth);

    const int reach = show_tiles_ ? 1 : 0;
    for (int row = -reach; row <= reach; ++row)
        for (int column = -reach; column <= reach; ++column)
            picture_.draw({shown.at(column, row), shown.at(column + 1, row + 1)});
    if (!bounded) draw_surround(canvas.box, picture);
    if (show_lattice_) draw_lattice(canvas.box, picture, field, request.time);
    if (canvas.hovered) draw_readout(canvas.box, picture, sampler_.field(), request.time, show_tiles_);
    if (bounded && !flat_reason_.empty())
        draw_warning(canvas.box, caption(flat_reason_.substr(0, 1)) + flat_reason_.substr(1) + ".");
}

void PlanePane::draw(Workspace& workspace) {
    if (document_ != workspace.documents_opened()) {
        view_ = {};
        pinned_.clear();
    }
    document_ = workspace.documents_opened();
    const FieldDesc* whole = field_in_view(workspace);
    if (!whole) return empty_state(workspace, PartKind::field, empty_canvas(), "Noise for textures and turbulence");
    drawn_frame_ = ImGui::GetFrameCount();
    draw_toolbar(workspace, *whole);

    PlaneRequest request = previewed_field(workspace, with_solo(workspace, *whole));
    if (octave_ >= 0) request.field = single_octave(request.field, octave_);
    const FieldDesc& field = request.field;
    const Area hit = canvas("plane.canvas");
    ImGui::PushClipRect(hit.box.min, hit.box.max, true);
    if (show_heights_) {
        request.size = fitted_size(field, HeightView::samples_across);
        sampler_.refine(request, milliseconds_from_now(sampling_milliseconds));
        heights_.draw(hit, sampler_.samples(), field.gradient);
    } else {
        pan_and_zoom(hit, field);
        draw_flat(workspace, hit, request);
    }
    if (show_slice_) draw_slice(picture_box(hit, field), request.time);
    if (show_histogram_) draw_histogram(hit.box, sampler_.samples().values);
    if (octave_ >= 0)
        draw_badge(hit.box.max - ImVec2(6, 6), {1, 1}, "Octave " + std::to_string(octave_ + 1), palette::accent);
    else if (workspace.layer_solo.stack == field.name && !field.layers.empty())
        draw_badge(hit.box.max - ImVec2(6, 6), {1, 1}, "Solo: " + field.layers.front().field, palette::accent);
    ImGui::PopClipRect();
}

} // namespace hibana
