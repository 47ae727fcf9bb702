// Each parameter is described once, in a table row. Reading, writing, validation, the schema, the
// inspector and the reference page are loops over these rows.
#pragma once

#include "core/desc/effect_desc.hpp"
#include "core/desc/setting.hpp"
#include "core/platform/compiler.hpp"

#include <span>
#include <string_view>
#include <variant>

namespace hibana {

struct Table;

// An enum member; the row's `choices` names its values.
struct Choice {
    uint8_t* index;
};

// A struct, with the table that describes it.
struct Group {
    void* object;
    const Table* table;
};

// A std::vector of structs.
struct List {
    void* vector;
    const Table* table;

    size_t size() const;
    Group operator[](size_t index) const;
    Group add() const;                                 // a fresh one, at the end
    void insert(size_t index, const void* item) const; // a copy; pass table->defaults for a fresh one
    void erase(size_t index) const;
};

// A typed view of one member.
using Value = std::variant<bool*, int*, uint32_t*, float*, double*, Range*, std::optional<Range>*, glm::vec2*,
                           glm::dvec2*, glm::vec3*, Color*, ColorRange*, std::optional<ColorRange>*, std::string*,
                           Curve*, Gradient*, std::vector<float>*, Ease*, Keyframes*, Choice, Group, List>;

// std::visit, as one switch. For so many alternatives, the library's makes a table and a function for each.
template <size_t index = 0, class Visitor>
HIBANA_INLINE auto visit_value(Visitor&& visitor, const Value& value) -> decltype(visitor(std::get<0>(value))) {
    if constexpr (index + 1 < std::variant_size_v<Value>)
        if (value.index() != index) return visit_value<index + 1>(visitor, value);
    return visitor(*std::get_if<index>(&value));
}

// What a string member holds.
enum class TextRole : uint8_t { prose, name, texture, mesh, field, wave, emitter, parameter, setting, preset };

struct Interval {
    double min = 0;
    double max = 0;
};

struct Param {
    std::string_view key;
    std::string_view label;
    std::string_view section; // the inspector's heading; may be empty
    std::string_view unit;
    std::string_view help;

    Interval limits;       // of each number in the value, or of a list's length
    Interval slider;       // the usual values, for dragging
    Interval domain{0, 1}; // of a curve's keys
    bool logarithmic = false;
    bool always_written = false; // other keys are left out of files while at their default
    bool may_be_empty = false;   // a reference that switches its feature off when empty
    TextRole role = TextRole::prose;
    Reach reach = Reach::none; // of keyframes, waves and parameters
    std::span<const std::string_view> choices;

    size_t offset = 0; // of the member in its owner
    Value (*view)(void* member) = nullptr;
    bool (*condition)(const void* owner, const EffectDesc& effect) = nullptr;
    bool (*hidden)(const void* owner) = nullptr; // overrules the condition
    const void* owner_defaults = nullptr;

    // The view is mutable; callers that were given a const owner only read through it.
    HIBANA_INLINE Value in(const void* owner) const {
        return view(static_cast<std::byte*>(const_cast<void*>(owner)) + offset);
    }

    // False while the parameter has no effect, given the others.
    bool relevant(const void* owner, const EffectDesc& effect) const {
        return !(hidden && hidden(owner)) && (!condition || condition(owner, effect));
    }

    // A group may start from other values here than its own table gives.
    Value default_value() const { return in(owner_defaults); }
};

struct Table {
    std::string_view name; // "emitter"
    std::vector<Param> params;
    const void* defaults;
    bool (*equal)(const void* a, const void* b);
    bool has_short_form = false; // in a file, a value that is not an object stands for the first member

    size_t (*list_size)(const void* vector);
    void* (*list_item)(void* vector, size_t index);
    void (*list_add)(void* vector);

    // Only in the editor's tables.
    void (*list_push)(void* vector, const void* item);
    void (*list_pop)(void* vector);
    void (*swap)(void* a, void* b);

    const Param* find(std::string_view key) const;
};

// Defined for EffectDesc and for each struct inside it. One that no other file asks for need not be listed below.
template <class Desc>
const Table& table_of();

// clang-format off
#define HIBANA_DESCRIBED_TYPES(X) \
    X(EffectDesc) X(ParameterDesc) X(PreviewDesc) X(CameraDesc) X(GroundDesc) X(BloomDesc) X(MotionDesc) \
    X(ExportDesc) X(FramesExportDesc) X(NoiseExportDesc) \
    X(FieldDesc) X(WarpDesc) X(WaveDesc) \
    X(EmitterDesc) X(BurstDesc) X(ShapeDesc) X(PolarDesc) X(MaskDesc) X(TurbulenceDesc) X(OrbitDesc) X(ForceDesc) \
    X(ColliderDesc) X(SubEmitterDesc) X(ModulationDesc) X(BindingDesc) X(FlipbookDesc) X(ErosionDesc) X(TrailDesc) \
    X(AnimationDesc) X(LengthTween) X(AngleTween) X(FactorTween) X(OffsetDesc) X(OrientationDesc) X(ScaleDesc) \
    X(PathPointDesc) X(PathDesc) X(TargetDesc) X(TransformDesc) X(InheritDesc) \
    X(CornersDesc) X(FormDesc) X(RibbonDesc) X(UvDesc) X(SecondTextureDesc) X(HazeDesc)
#define HIBANA_DECLARE_TABLE(Desc) template <> const Table& table_of<Desc>();
HIBANA_DESCRIBED_TYPES(HIBANA_DECLARE_TABLE)
// clang-format on

// The preset's table, and then each that it leads to.
std::vector<const Table*> all_tables();

template <class Desc>
Group group_of(const Desc& desc) {
    return {const_cast<Desc*>(&desc), &table_of<Desc>()};
}

// Both take two views of the same parameter.
bool equal(const Value& a, const Value& b);
void assign(const Value& to, const Value& from);

// The item's name, or null when its table has none.
std::string* name_of(const Group& item);

// Paths name list items by their name, or else by their index: "emitters.sparks.bursts.0.count".
std::string join_path(std::string_view parent, std::string_view step);
std::string path_step(const List& list, size_t index);

// Calls visit(param, owner, path) for every parameter at any depth, lists and groups before their contents.
template <class Visit>
void for_each_param(const Group& owner, const Visit& visit, const std::string& prefix = {}) {
    for (const Param& param : owner.table->params) {
        const std::string path = join_path(prefix, param.key);
        visit(param, owner, path);
        const Value value = param.in(owner.object);
        if (const auto* group = std::get_if<Group>(&value)) for_each_param(*group, visit, path);
        if (const auto* list = std::get_if<List>(&value))
            for (size_t i = 0; i < list->size(); ++i)
                for_each_param((*list)[i], visit, join_path(path, path_step(*list, i)));
    }
}

} // namespace hibana
