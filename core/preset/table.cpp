#include "core/preset/table.hpp"

#include <algorithm>

namespace hibana {
namespace {

bool same(const Choice& a, const Choice& b) { return *a.index == *b.index; }

bool same(const Group& a, const Group& b) { return a.table->equal(a.object, b.object); }

bool same(const List& a, const List& b) {
    if (a.size() != b.size()) return false;
    for (size_t i = 0; i < a.size(); ++i)
        if (!same(a[i], b[i])) return false;
    return true;
}

template <class T>
bool same(const T* a, const T* b) {
    return *a == *b;
}

void copy(const Choice& to, const Choice& from) { *to.index = *from.index; }

void copy(const Group& to, const Group& from) {
    for (const Param& param : to.table->params) assign(param.in(to.object), param.in(from.object));
}

void copy(const List& to, const List& from) {
    if (to.vector == from.vector) return;
    while (to.size() > 0) to.erase(to.size() - 1);
    for (size_t i = 0; i < from.size(); ++i) to.insert(i, from[i].object);
}

template <class T>
void copy(T* to, const T* from) {
    *to = *from;
}

void collect_tables(const Table& table, std::vector<const Table*>& tables) {
    if (std::find(tables.begin(), tables.end(), &table) != tables.end()) return;
    tables.push_back(&table);
    for (const Param& param : table.params) {
        const Value value = param.default_value();
        if (const auto* group = std::get_if<Group>(&value)) collect_tables(*group->table, tables);
        if (const auto* list = std::get_if<List>(&value)) collect_tables(*list->table, tables);
    }
}

} // namespace

size_t List::size() const { return table->list_size(vector); }
Group List::operator[](size_t index) const { return {table->list_item(vector, index), table}; }

Group List::add() const {
    table->list_add(vector);
    return (*this)[size() - 1];
}

void List::insert(size_t index, const void* item) const {
    table->list_push(vector, item);
    for (size_t i = size() - 1; i > index; --i) table->swap((*this)[i].object, (*this)[i - 1].object);
}

void List::erase(size_t index) const {
    for (size_t i = index + 1; i < size(); ++i) table->swap((*this)[i].object, (*this)[i - 1].object);
    table->list_pop(vector);
}

const Param* Table::find(std::string_view key) const {
    for (const Param& param : params)
        if (param.key.size() == key.size() && param.key[0] == key[0] && param.key == key) return &param;
    return nullptr;
}

std::vector<const Table*> all_tables() {
    std::vector<const Table*> tables;
    collect_tables(table_of<EffectDesc>(), tables);
    return tables;
}

bool equal(const Value& a, const Value& b) {
    return visit_value([&]<class View>(const View& view) { return same(view, std::get<View>(b)); }, a);
}

void assign(const Value& to, const Value& from) {
    visit_value([&]<class View>(const View& view) { copy(view, std::get<View>(from)); }, to);
}

std::string* name_of(const Group& item) {
    const Param& first = item.table->params.front();
    return first.role == TextRole::name ? std::get<std::string*>(first.in(item.object)) : nullptr;
}

std::string join_path(std::string_view parent, std::string_view step) {
    std::string path(parent);
    if (!path.empty() && !step.empty()) path += '.';
    return path += step;
}

std::string path_step(const List& list, size_t index) {
    const std::string* name = name_of(list[index]);
    bool usable = name && !name->empty();
    for (size_t i = 0; usable && i < index; ++i) usable = *name_of(list[i]) != *name;
    return usable ? *name : std::to_string(index);
}

} // namespace hibana
