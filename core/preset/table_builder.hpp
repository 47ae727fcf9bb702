// The notation that the tables are written in. There are hundreds of rows, so each should compile to little code.
#pragma once

#include "core/platform/compiler.hpp"
#include "core/preset/table.hpp"

#include <type_traits>

namespace hibana {

// World distances, speeds and accelerations stay below this, so that their squares fit a float.
inline constexpr double world_limit = 1e6;
inline constexpr double color_limit = 16;

// The tables are compiled twice: in full, and for games' libraries without what only an editor shows.
inline constexpr bool tables_for_editor = HIBANA_TABLES_FOR_EDITOR;

template <class T>
Value view_of(void* address) {
    T& member = *static_cast<T*>(address);
    if constexpr (std::is_constructible_v<Value, T*>) return &member;
    else if constexpr (std::is_enum_v<T>) return Choice{reinterpret_cast<uint8_t*>(&member)};
    else if constexpr (std::is_aggregate_v<T>) return Group{&member, &table_of<T>()};
    else return List{&member, &table_of<typename T::value_type>()};
}

template <class Desc>
HIBANA_NOINLINE const Desc& defaults_of() {
    static const Desc defaults = Desc(); // with braces, GCC 12 wrongly warns of uninitialised members at -O3
    return defaults;
}

struct RowBase : Param {
    // Out of line, as calls are shorter than the stores.
    HIBANA_NOINLINE RowBase(const char* its_key, size_t its_offset, Value (*its_view)(void* member));
    HIBANA_NOINLINE void describe(const char* its_label, const char* its_help);
    HIBANA_NOINLINE void set_unit(const char* its_unit);
    HIBANA_NOINLINE void set_limits(double min, double max);
};

template <class Owner>
struct Row : RowBase {
    using RowBase::RowBase;

    HIBANA_INLINE Row& in(const char* value) {
        set_unit(value);
        return *this;
    }
    HIBANA_INLINE Row& within(double min, double max) {
        set_limits(min, max);
        return *this;
    }
    Row& usually(double min, double max) { return set_for_editor(slider, {min, max}); }
    Row& spatial(double min, double max) { return within(min < 0 ? -world_limit : 0, world_limit).usually(min, max); }
    Row& colors() { return within(-color_limit, color_limit).usually(0, 1); }
    Row& seeds() { return within(0, 4294967295.0); }
    Row& at_most(double items) { return within(0, items); }
    Row& over(double min, double max) { return set(domain, {min, max}); }
    Row& log() { return set_for_editor(logarithmic, true); }
    Row& always() { return set(always_written, true); }
    Row& optional() { return set(may_be_empty, true); }
    Row& newborn() { return set(reach, Reach::newborn); }
    Row& living() { return set(reach, Reach::living); }
    Row& holds(TextRole value) { return set(role, value); }
    Row& one_of(std::span<const std::string_view> names) { return set(choices, names); }

    // Starts a section, which lasts until the next.
    HIBANA_INLINE Row& heading(const char* value) {
        return tables_for_editor ? set(section, std::string_view(value)) : *this;
    }

    // Takes a lambda without captures, of the owner or of the owner and the effect.
    template <class Test>
    Row& when(Test /*test*/) {
        return set_for_editor(
            condition, +[](const void* owner, [[maybe_unused]] const EffectDesc& effect) -> bool {
                if constexpr (std::is_invocable_v<Test, const Owner&>) return Test{}(*static_cast<const Owner*>(owner));
                else return Test{}(*static_cast<const Owner*>(owner), effect);
            });
    }

private:
    template <class T>
    Row& set(T& member, const T& value) {
        member = value;
        return *this;
    }

    template <class T>
    Row& set_for_editor(T& member, const T& value) {
        return tables_for_editor ? set(member, value) : *this;
    }
};

template <class Owner, class T>
Owner owner_of(T Owner::*);

template <auto member, class Owner = decltype(owner_of(member))>
HIBANA_INLINE Row<Owner> row(const char* key, const char* label, const char* help) {
    const Owner& sample = defaults_of<Owner>();
    const auto offset =
        reinterpret_cast<const std::byte*>(&(sample.*member)) - reinterpret_cast<const std::byte*>(&sample);
    Row<Owner> made(key, static_cast<size_t>(offset), view_of<std::remove_cvref_t<decltype(sample.*member)>>);
    if (tables_for_editor) made.describe(label, help);
    return made;
}

struct Rows {
    struct Reference {
        Reference(const Param& row) : param(row) {}
        const Param& param;
    };

    Rows(std::initializer_list<Reference> rows);
    Rows(const Rows&) = default;
    ~Rows();

    std::vector<Param> params;
};

Rows concatenate(const Rows& rows, const Rows& more);

// Gives each row without a heading the one before it.
Table make_table(std::string_view name, const Rows& rows, const void* defaults, decltype(Table::equal) equal);

template <class Desc>
HIBANA_INLINE Table make_table(std::string_view name, const Rows& rows) {
    return make_table(name, rows, &defaults_of<Desc>(), [](const void* a, const void* b) {
        return *static_cast<const Desc*>(a) == *static_cast<const Desc*>(b);
    });
}

inline Table with_short_form(Table table) {
    table.has_short_form = true;
    return table;
}

// For a struct that is kept in lists.
template <class Desc>
Table make_item_table(std::string_view name, const Rows& rows) {
    using Items = std::vector<Desc>;
    Table table = make_table<Desc>(name, rows);
    table.list_size = [](const void* items) { return static_cast<const Items*>(items)->size(); };
    table.list_item = [](void* items, size_t index) -> void* { return &(*static_cast<Items*>(items))[index]; };
    table.list_add = [](void* items) { static_cast<Items*>(items)->emplace_back(); };
    if (!tables_for_editor) return table;
    table.list_push = [](void* items, const void* item) {
        static_cast<Items*>(items)->push_back(*static_cast<const Desc*>(item));
    };
    table.list_pop = [](void* items) { static_cast<Items*>(items)->pop_back(); };
    table.swap = [](void* a, void* b) { std::swap(*static_cast<Desc*>(a), *static_cast<Desc*>(b)); };
    return table;
}

} // namespace hibana
