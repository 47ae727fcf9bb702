// The notation that the tables are written in.
#pragma once

#include "core/preset/table.hpp"

#include <type_traits>

namespace hibana {

// World distances, speeds and accelerations stay below this, so that their squares fit a float.
inline constexpr double world_limit = 1e6;
inline constexpr double color_limit = 16;

template <class T>
Value view_of(T& member) {
    if constexpr (std::is_constructible_v<Value, T*>) return &member;
    else if constexpr (std::is_enum_v<T>) return Choice{reinterpret_cast<uint8_t*>(&member)};
    else if constexpr (std::is_aggregate_v<T>) return Group{&member, &table_of<T>()};
    else return List{&member, &table_of<typename T::value_type>()};
}

template <class Owner>
struct Row : Param {
    Row& in(std::string_view value) { return set(unit, value); }
    Row& within(double min, double max) { return set(limits, {min, max}).set(slider, {min, max}); }
    Row& usually(double min, double max) { return set(slider, {min, max}); }
    Row& spatial(double min, double max) { return within(min < 0 ? -world_limit : 0, world_limit).usually(min, max); }
    Row& colors() { return within(-color_limit, color_limit).usually(0, 1); }
    Row& seeds() { return within(0, 4294967295.0); }
    Row& at_most(double items) { return within(0, items); }
    Row& over(double min, double max) { return set(domain, {min, max}); }
    Row& log() { return set(logarithmic, true); }
    Row& always() { return set(always_written, true); }
    Row& optional() { return set(may_be_empty, true); }
    Row& newborn() { return set(reach, Reach::newborn); }
    Row& living() { return set(reach, Reach::living); }
    Row& holds(TextRole value) { return set(role, value); }
    Row& one_of(std::span<const std::string_view> names) { return set(choices, names); }

    // Starts a section, which lasts until the next.
    Row& heading(std::string_view value) { return set(section, value); }

    // Takes a lambda without captures, of the owner or of the owner and the effect.
    template <class Test>
    Row& when(Test /*test*/) {
        condition = [](const void* owner, [[maybe_unused]] const EffectDesc& effect) -> bool {
            if constexpr (std::is_invocable_v<Test, const Owner&>) return Test{}(*static_cast<const Owner*>(owner));
            else return Test{}(*static_cast<const Owner*>(owner), effect);
        };
        return *this;
    }

private:
    template <class T>
    Row& set(T& member, const T& value) {
        member = value;
        return *this;
    }
};

template <class Owner, class T>
Owner owner_of(T Owner::*);

template <auto member, class Owner = decltype(owner_of(member))>
Row<Owner> row(std::string_view key, std::string_view label, std::string_view help) {
    Row<Owner> made;
    made.key = key;
    made.label = label;
    made.help = help;
    made.bind = [](void* owner) { return view_of(static_cast<Owner*>(owner)->*member); };
    return made;
}

// Gives each row without a heading the one before it.
std::vector<Param> with_sections(std::vector<Param> params);

template <class Desc>
Table make_table(std::string_view name, std::vector<Param> params) {
    static const Desc defaults = Desc(); // with braces, GCC 12 wrongly warns of uninitialised members at -O3
    for (Param& param : params) param.owner_defaults = &defaults;
    const auto equal = [](const void* a, const void* b) {
        return *static_cast<const Desc*>(a) == *static_cast<const Desc*>(b);
    };
    return {name, with_sections(std::move(params)), &defaults, equal};
}

inline Table with_short_form(Table table) {
    table.has_short_form = true;
    return table;
}

// For a struct that is kept in lists.
template <class Desc>
Table make_item_table(std::string_view name, std::vector<Param> params) {
    using Items = std::vector<Desc>;
    Table table = make_table<Desc>(name, std::move(params));
    table.list_size = [](const void* items) { return static_cast<const Items*>(items)->size(); };
    table.list_item = [](void* items, size_t index) -> void* { return &(*static_cast<Items*>(items))[index]; };
    table.list_insert = [](void* items, size_t index, const void* item) {
        auto& list = *static_cast<Items*>(items);
        list.insert(list.begin() + static_cast<ptrdiff_t>(index), *static_cast<const Desc*>(item));
    };
    table.list_erase = [](void* items, size_t index) {
        auto& list = *static_cast<Items*>(items);
        list.erase(list.begin() + static_cast<ptrdiff_t>(index));
    };
    return table;
}

} // namespace hibana
