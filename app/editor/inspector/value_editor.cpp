#include "app/editor/inspector/value_editor.hpp"

#include "app/document/numbers.hpp"
#include "app/document/starters.hpp"
#include "app/document/variations.hpp"
#include "app/editor/state/part_actions.hpp"
#include "app/editor/widgets/color_field.hpp"
#include "app/editor/widgets/key_editors.hpp"

namespace hibana {
namespace {

constexpr float gap = 3;

template <class Desc>
Desc* owner_as(const Group& owner) {
    return owner.table == &table_of<Desc>() ? static_cast<Desc*>(owner.object) : nullptr;
}

// Sliders for lengths suit the size of the scene, which in an imported 2D effect is hundreds of units.
NumberStyle style_for(const ValueEditor::Row& row, const EffectDesc& effect) {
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

// A visitor over Value.
class ValueEditor::Controls {
public:
    Controls(ValueEditor& editor, Workspace& workspace, const Row& row)
        : editor_(editor), workspace_(workspace), row_(row), path_(row.path), style_(style_for(row, workspace.draft)),
          width_(row.width) {}

    void operator()(bool* on) const { *on ^= tick_box(path_, *on); }
    void operator()(int* number) const { number_field(path_, *number, style_, width_); }
    void operator()(float* number) const { number_field(path_, *number, style_, width_); }
    void operator()(double* number) {
        style_.digits = 14;
        number_field(path_, *number, style_, width_);
    }
    void operator()(glm::vec2* vector) { components(&vector->x, 2); }
    void operator()(glm::vec3* vector) { components(&vector->x, 3); }
    void operator()(glm::dvec2* vector) {
        style_.digits = 14;
        components(&vector->x, 2);
    }
    void operator()(Color* color) const { color_field(path_, *color, width_); }
    void operator()(Curve* curve) const { toggle(curve_strip(path_, *curve, row_.param, width_, unfolded())); }
    void operator()(Gradient* gradient) const { toggle(gradient_strip(path_, *gradient, width_, unfolded())); }
    void operator()(Ease*) const {}
    void operator()(Keyframes*) const {}
    void operator()(const Group&) const {}
    void operator()(const List&) const {}

    void operator()(uint32_t* seed) {
        style_.slider = {0, 200};
        number_field(path_, *seed, style_, beside_button());
        ImGui::SameLine(0, gap);
        if (icon_button(path_ + ".new", icon::random, "New seed")) *seed = next_seed(*seed);
    }

    void operator()(Range* range) const {
        const bool both = range->varies() || unfolded();
        if (both && range_field(path_, *range, style_, beside_button())) editor_.unfolded_.insert(path_);
        if (!both && number_field(path_, range->min, style_, beside_button())) range->max = range->min;
        if (!random_button(both)) return;
        const double middle = (double{range->min} + range->max) / 2;
        const auto rounded = [&](double value) {
            return static_cast<float>(std::clamp(round_to_digits(value, 3), style_.limits.min, style_.limits.max));
        };
        const double reach = std::abs(middle) / 4;
        *range = both ? Range(rounded(middle)) : Range(rounded(middle - reach), rounded(middle + reach));
    }

    void operator()(ColorRange* range) const {
        const bool both = range->varies() || unfolded();
        if (both) {
            const float half = std::floor((beside_button() - gap) / 2);
            color_field(path_ + ".from", range->from, half);
            ImGui::SameLine(0, gap);
            color_field(path_ + ".to", range->to, beside_button() - gap - half);
        } else if (color_field(path_, range->from, beside_button())) {
            range->to = range->from;
        }
        if (random_button(both)) range->to = range->from;
    }

    // "size_end" starts from "size".
    template <class T>
    void operator()(std::optional<T>* value) {
        if (*value) return (*this)(&**value);
        if (!button(path_ + ".set", "Set", width_)) return;
        const Param* start = row_.owner.table->find(row_.param.key.substr(0, row_.param.key.rfind("_end")));
        const Value source = start ? start->in(row_.owner.object) : Value();
        *value = std::holds_alternative<T*>(source) ? *std::get<T*>(source) : T{};
    }

    void operator()(std::vector<float>* numbers) const {
        const std::string label = numbers->empty() ? "From the seed" : std::to_string(numbers->size()) + " given";
        if (!button(path_, label, width_)) return;
        if (numbers->empty()) editor_.unfolded_.erase(path_);
        if (WaveDesc* wave = owner_as<WaveDesc>(row_.owner); wave && numbers->empty()) fix_slopes(*wave);
        toggle(true);
    }

    void operator()(Choice choice) const {
        if (!begin_combo(path_, caption(row_.param.choices[*choice.index]), width_)) return;
        for (size_t i = 0; i < row_.param.choices.size(); ++i)
            if (menu_item("choice." + std::string(row_.param.choices[i]), caption(row_.param.choices[i]), {},
                          i == *choice.index))
                *choice.index = static_cast<uint8_t>(i);
        ImGui::EndPopup();
    }

    void operator()(std::string* value) const {
        if (const auto kind = kind_referred_to(row_.param.role)) return reference(*value, *kind);
        if (row_.param.role == TextRole::texture || row_.param.role == TextRole::mesh)
            return editor_.assets_.draw(workspace_, row_.param, row_.owner, path_, width_);
        std::string typed = *value;
        if (!text_field(path_, typed, width_)) return;
        const Part part = workspace_.selection.primary();
        if (value == &part_name(workspace_.draft, part)) rename(workspace_, part, typed);
        else *value = typed;
    }

private:
    float beside_button() const { return width_ - ImGui::GetFrameHeight() - gap; }
    bool unfolded() const { return editor_.unfolded_.count(path_) > 0; }

    void toggle(bool clicked) const {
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

    template <class Number>
    void components(Number* numbers, int count) {
        const float each = (width_ + gap) / static_cast<float>(count);
        style_.unit = {};
        for (int i = 0; i < count; ++i) {
            if (i > 0) ImGui::SameLine(0, gap);
            style_.stripe = palette::axes[i];
            number_field(path_ + "." + "xyz"[i], numbers[i], style_,
                         std::floor(each * (i + 1)) - std::floor(each * i) - gap);
        }
    }

    void reference(std::string& name, PartKind kind) const {
        if (!begin_combo(path_, name.empty() ? "None" : name, width_)) return;
        if (row_.param.may_be_empty && menu_item("choice.none", "None", {}, name.empty())) name.clear();
        for (Part part{kind, 0}; part.index < parts_of(workspace_.draft, kind).size(); ++part.index) {
            const std::string& other = part_name(workspace_.draft, part);
            if (part != workspace_.selection.primary() && menu_item("choice." + other, other, {}, other == name))
                name = other;
        }
        ImGui::Separator();
        if (menu_item("choice.new", "New " + std::string(kind_name(kind))))
            workspace_.later([&draft = workspace_.draft, path = path_, kind] {
                const Part added = add_part(draft, kind);
                if (kind == PartKind::emitter) draft.emitters[added.index].rate = 0; // its parent gives the births
                set_text(draft, path, part_name(draft, added));
            });
        ImGui::EndPopup();
    }

    ValueEditor& editor_;
    Workspace& workspace_;
    const Row& row_;
    const std::string& path_;
    NumberStyle style_;
    float width_;
};

void ValueEditor::draw(Workspace& workspace, const Row& row) {
    std::visit(Controls(*this, workspace, row), row.param.in(row.owner.object));
}

void ValueEditor::draw_details(const Row& row) {
    if (!unfolded_.count(row.path)) return;
    const Value value = row.param.in(row.owner.object);
    if (auto* const* curve = std::get_if<Curve*>(&value)) curve_editor(row.path, **curve, row.param, row.width);
    if (auto* const* gradient = std::get_if<Gradient*>(&value)) {
        const Color low = owner_as<FieldDesc>(row.owner) ? Color{0, 0, 0, 1} : Color{};
        gradient_editor(row.path, **gradient, {{{0, low}, {1, {}}}}, row.width);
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
