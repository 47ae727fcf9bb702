#include "app/editor/inspector/value_editor.hpp"

#include "app/document/numbers.hpp"
#include "app/document/starters.hpp"
#include "app/document/variations.hpp"
#include "app/editor/inspector/reference_pickers.hpp"
#include "app/editor/inspector/row_actions.hpp"
#include "app/editor/state/part_actions.hpp"
#include "app/editor/widgets/color_field.hpp"
#include "app/editor/widgets/ease_field.hpp"
#include "app/editor/widgets/key_editors.hpp"

namespace hibana {
namespace {

constexpr float gap = 3;

template <class Desc>
Desc* owner_as(const Group& owner) {
    return owner.table == &table_of<Desc>() ? static_cast<Desc*>(owner.object) : nullptr;
}

// Sliders for lengths suit the size of the scene, which in an imported 2D effect is hundreds of units.
NumberStyle style_for(const InspectorRow& row, const EffectDesc& effect) {
    NumberStyle style = NumberStyle::of(row.param);
    const EmitterDesc* emitter = owner_as<EmitterDesc>(row.owner);
    const bool is_size = emitter && (row.param.key == "size" || row.param.key == "size_end");
    const bool in_pixels = is_size && emitter->size_unit == SizeUnit::pixels;
    if (is_size) style.unit = in_pixels ? "px" : "units";
    const double scale = in_pixels                                               ? 50
                         : style.unit.starts_with("units") && !style.logarithmic ? world_scale(effect)
                                                                                 : 1;
    style.slider = {std::max(style.slider.min * scale, style.limits.min),
                    std::min(style.slider.max * scale, style.limits.max)};
    return style;
}

bool tick_box(std::string_view name, bool ticked) {
    const Area hit = area(name, {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    fill_box(hit.box, hit.hovered ? palette::hovered : palette::control, 4);
    if (ticked) draw_text_in(hit.box, icon::check.text(), palette::accent, 0.5f);
    return hit.clicked;
}

} // namespace

// A visitor over Value. Numbers pass each edit on to the other selected parts in their own terms, so that a drag or
// "*2" keeps their differences. Any other control hands them its whole value.
class ValueEditor::Controls {
public:
    Controls(ValueEditor& editor, Workspace& workspace, const InspectorRow& row)
        : editor_(editor), workspace_(workspace), row_(row), path_(row.path), style_(style_for(row, workspace.draft)),
          width_(row.width), mixed_(row.is_mixed()) {}

    void operator()(bool* on) const {
        const bool clicked = tick_box(path_, *on);
        *on ^= clicked;
        share_if(clicked, "–");
    }
    void operator()(int* value) { number(path_, value, width_, std::identity()); }
    void operator()(float* value) { number(path_, value, width_, std::identity()); }
    void operator()(double* value) {
        style_.digits = 14;
        number(path_, value, width_, std::identity());
    }
    void operator()(glm::vec2* vector) { components(vector); }
    void operator()(glm::vec3* vector) { components(vector); }
    void operator()(glm::dvec2* vector) {
        style_.digits = 14;
        components(vector);
    }
    void operator()(Color* color) const { share_if(color_field(path_, *color, width_)); }
    void operator()(Ease* ease) const { share_if(ease_field(path_, *ease, width_)); }
    void operator()(Curve* curve) const { toggle(curve_strip(path_, *curve, row_.param, width_, unfolded())); }
    void operator()(Gradient* gradient) const { toggle(gradient_strip(path_, *gradient, width_, unfolded())); }
    void operator()(const Group&) const {}
    void operator()(const List&) const {}

    void operator()(Keyframes* keys) const {
        const std::string label =
            std::to_string(keys->size()) + (keys->size() == 1 ? " key" : " keys") + ": edit the curve";
        const EmitterDesc& emitter = *workspace_.selected_emitter();
        const auto animation = static_cast<size_t>(owner_as<AnimationDesc>(row_.owner) - emitter.animation.data());
        if (button(path_, label, width_)) workspace_.curve_request = {workspace_.selection.primary().index, animation};
    }

    void operator()(uint32_t* seed) {
        style_.slider = {0, 200};
        number(path_, seed, beside_button(), std::identity());
        ImGui::SameLine(0, gap);
        if (!icon_button(path_ + ".new", icon::random, "New seed")) return;
        for (uint32_t* each : all_of(seed)) *each = next_seed(*each);
    }

    void operator()(Range* range) {
        const bool both = !mixed_ && (range->varies() || unfolded());
        if (both && range_field(path_, *range, style_, beside_button())) {
            editor_.unfolded_.insert(path_);
            row_.share();
        }
        if (!both) whole_range(range);
        if (!random_button(both)) return;
        const auto rounded = [&](double value) { return static_cast<float>(limited(round_to_digits(value, 3))); };
        for (Range* each : all_of(range)) {
            const double middle = (double{each->min} + each->max) / 2, reach = std::abs(middle) / 4;
            *each = both ? Range(rounded(middle)) : Range(rounded(middle - reach), rounded(middle + reach));
        }
    }

    void operator()(ColorRange* range) const {
        const bool both = !mixed_ && (range->varies() || unfolded());
        if (both) {
            const float half = std::floor((beside_button() - gap) / 2);
            share_if(color_field(path_ + ".from", range->from, half));
            ImGui::SameLine(0, gap);
            share_if(color_field(path_ + ".to", range->to, beside_button() - gap - half));
        } else {
            const bool picked = color_field(path_, range->from, beside_button());
            if (picked) range->to = range->from;
            share_if(picked);
        }
        if (!random_button(both)) return;
        for (ColorRange* each : all_of(range)) each->to = each->from;
    }

    // "size_end" starts from "size", and "end" from "start".
    template <class T>
    void operator()(std::optional<T>* value) {
        if (*value) return (*this)(&**value);
        const bool clicked = button(path_ + ".set", "Set", width_);
        share_if(false);
        if (!clicked) return;
        const std::string_view key = row_.param.key;
        const Param* start = row_.owner.table->find(key == "end" ? "start" : key.substr(0, key.rfind("_end")));
        std::vector<const void*> owners(row_.others.begin(), row_.others.end());
        owners.push_back(row_.owner.object);
        for (const void* owner : owners) {
            const Value source = start ? start->in(owner) : Value();
            std::optional<T>& end = *std::get<std::optional<T>*>(row_.param.in(owner));
            if (!end) end = std::holds_alternative<T*>(source) ? *std::get<T*>(source) : T{};
        }
    }

    void operator()(std::vector<float>* numbers) const {
        WaveDesc* wave = owner_as<WaveDesc>(row_.owner);
        const std::string label = !numbers->empty() ? std::to_string(numbers->size()) + " given"
                                  : wave            ? "From the seed"
                                                    : "None";
        if (!button(path_, label, width_)) return;
        if (numbers->empty()) editor_.unfolded_.erase(path_);
        if (wave && numbers->empty()) fix_slopes(*wave);
        toggle(true);
    }

    void operator()(Choice choice) const {
        if (!begin_combo(path_, mixed_ ? mixed_text : caption(row_.param.choices[*choice.index]), width_)) return;
        for (size_t i = 0; i < row_.param.choices.size(); ++i) {
            const std::string key(row_.param.choices[i]);
            if (!menu_item("choice." + key, caption(key), {}, !mixed_ && i == *choice.index)) continue;
            const bool switches_mode =
                owner_as<EffectDesc>(row_.owner) && row_.param.key == "mode" && i != *choice.index;
            *choice.index = static_cast<uint8_t>(i);
            row_.share();
            if (owner_as<EmitterDesc>(row_.owner) && row_.param.key == "draw")
                for (const size_t emitter : workspace_.selection.emitters())
                    match_look_to_drawing(workspace_.draft.emitters[emitter]);
            if (switches_mode) match_camera_to_mode(workspace_.draft);
        }
        ImGui::EndPopup();
    }

    void operator()(std::string* value) const {
        const TextRole role = row_.param.role;
        if (role == TextRole::texture || role == TextRole::mesh) return asset();
        if (role == TextRole::setting) return setting_picker(workspace_, row_, *value);
        if (role == TextRole::preset) return preset_picker(workspace_, row_, *value);
        if (kind_referred_to(role)) return part_picker(workspace_, row_, *value);
        std::string typed = *value;
        if (!text_field(path_, typed, width_)) return;
        const Part part = workspace_.selection.primary();
        if (value == &part_name(workspace_.draft, part)) rename(workspace_, part, typed);
        else *value = typed;
    }

private:
    float beside_button() const { return width_ - ImGui::GetFrameHeight() - gap; }
    bool unfolded() const { return editor_.unfolded_.count(path_) > 0; }
    double limited(double value) const { return std::clamp(value, style_.limits.min, style_.limits.max); }

    // After a control: shares an edit, or else covers a value that the others do not have.
    void share_if(bool edited, std::string_view cover = mixed_text) const {
        if (edited) return row_.share();
        if (!mixed_) return;
        const Box box = Box::of_last_item();
        fill_box(box, ImGui::IsItemHovered() ? palette::hovered : palette::control, 3);
        draw_text_in(box.inset(6, 0, 0, 0), cover, palette::muted);
    }

    void toggle(bool clicked) const {
        share_if(false);
        if (clicked && editor_.unfolded_.erase(path_) == 0) editor_.unfolded_.insert(path_);
    }

    bool random_button(bool on) const {
        ImGui::SameLine(0, gap);
        if (!icon_button(path_ + ".random", icon::random, on ? "Use one value" : "Pick at random between two values",
                         on))
            return false;
        if (on) editor_.unfolded_.erase(path_);
        else editor_.unfolded_.insert(path_);
        return true;
    }

    // The primary part's value, and then that of each other part that has one.
    template <class T>
    std::vector<T*> all_of(T* primary) const {
        std::vector<T*> values{primary};
        for (const void* other : row_.others) {
            std::visit(
                [&]<class View>(const View& view) {
                    if constexpr (std::is_same_v<View, T*>) values.push_back(view);
                    else if constexpr (std::is_same_v<View, std::optional<T>*>)
                        if (*view) values.push_back(&**view);
                },
                row_.param.in(other));
        }
        return values;
    }

    template <class Number>
    void apply(const NumberChange& change, Number& value) const {
        const double changed =
            limited(round_to_digits(change.applied_to(value), std::is_integral_v<Number> ? 15 : style_.digits));
        value = static_cast<Number>(std::is_integral_v<Number> ? std::round(changed) : changed);
    }

    // `part` gives the number within a value.
    template <class T, class Part>
    void number(const std::string& name, T* value, float width, const Part& part) {
        const std::vector<T*> values = all_of(value);
        NumberChange change;
        style_.change = &change;
        style_.mixed =
            std::any_of(values.begin(), values.end(), [&](T* other) { return part(*other) != part(*value); });
        if (number_field(name, part(*value), style_, width))
            for (T* other : std::span(values).subspan(1)) apply(change, part(*other));
        style_.change = nullptr;
    }

    template <class Vector>
    void components(Vector* vector) {
        const float each = (width_ + gap) / static_cast<float>(Vector::length());
        style_.unit = {};
        for (int i = 0; i < Vector::length(); ++i) {
            if (i > 0) ImGui::SameLine(0, gap);
            style_.stripe = palette::axes[i];
            number(
                path_ + "." + "xyz"[i], vector,
                std::floor(each * (i + 1)) - std::floor(each * i) - gap, [i](Vector & of) -> auto& { return of[i]; });
        }
    }

    // One field for both ends.
    void whole_range(Range* range) const {
        NumberChange change;
        NumberStyle style = style_;
        style.change = &change;
        style.mixed = mixed_;
        if (float shown = range->min; !number_field(path_, shown, style, beside_button())) return;
        for (Range* each : all_of(range)) {
            apply(change, each->min);
            apply(change, each->max);
            if (each->min > each->max) std::swap(each->min, each->max);
        }
    }

    // Picking a texture may set its grid and aspect too, and a file is chosen some frames later.
    void asset() const {
        std::optional<FileRequest>& request = workspace_.messages.file_request;
        const bool was_asking = request.has_value();
        edit_together(workspace_, [&] { editor_.assets_.draw(workspace_, row_.param, row_.owner, path_, width_); });
        share_if(false);
        if (was_asking || !request) return;
        request->chosen = [&workspace = workspace_, chosen = request->chosen](const std::filesystem::path& file) {
            edit_together(workspace, [&] { chosen(file); });
        };
    }

    ValueEditor& editor_;
    Workspace& workspace_;
    const InspectorRow& row_;
    const std::string& path_;
    NumberStyle style_;
    float width_;
    bool mixed_;
};

void ValueEditor::draw(Workspace& workspace, const InspectorRow& row) {
    std::visit(Controls(*this, workspace, row), row.param.in(row.owner.object));
}

void ValueEditor::draw_details(const InspectorRow& row) {
    if (!unfolded_.count(row.path)) return;
    const Value value = row.param.in(row.owner.object);
    if (auto* const* curve = std::get_if<Curve*>(&value)) {
        const Curve before = **curve;
        curve_editor(row.path, **curve, row.param, row.width);
        if (**curve != before) row.share();
    }
    if (auto* const* gradient = std::get_if<Gradient*>(&value)) {
        const Gradient before = **gradient;
        const Color low = owner_as<FieldDesc>(row.owner) ? Color{0, 0, 0, 1} : Color{};
        gradient_editor(row.path, **gradient, {{{0, low}, {1, {}}}}, row.width);
        if (**gradient != before) row.share();
    }
    if (auto* const* numbers = std::get_if<std::vector<float>*>(&value)) {
        constexpr size_t columns = 4;
        for (size_t i = 0; i < (*numbers)->size(); ++i) {
            if (i % columns != 0) ImGui::SameLine(0, gap);
            number_field(join_path(row.path, std::to_string(i)), (**numbers)[i], NumberStyle::of(row.param),
                         std::floor((row.width + gap) / columns) - gap);
        }
    }
}

} // namespace hibana
