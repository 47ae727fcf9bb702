#include "core/preset/table_builder.hpp"

namespace hibana {

RowBase::RowBase(const char* its_key, size_t its_offset, Value (*its_view)(void* member))
    : Param{.key = its_key, .offset = its_offset, .view = its_view} {}

void RowBase::describe(const char* its_label, const char* its_help) {
    label = its_label;
    help = its_help;
}

void RowBase::set_unit(const char* its_unit) { unit = its_unit; }
void RowBase::set_limits(double min, double max) { limits = slider = {min, max}; }

Rows::Rows(std::initializer_list<Reference> rows) {
    params.reserve(rows.size());
    for (const Reference& row : rows) params.push_back(row.param);
}

Rows::~Rows() = default;

Rows concatenate(const Rows& rows, const Rows& more) {
    Rows all = rows;
    all.params.insert(all.params.end(), more.params.begin(), more.params.end());
    return all;
}

Table make_table(std::string_view name, const Rows& rows, const void* defaults, decltype(Table::equal) equal) {
    Table table{name, rows.params, defaults, equal};
    std::string_view section;
    for (Param& param : table.params) {
        param.owner_defaults = defaults;
        param.section = section = param.section.empty() ? section : param.section;
    }
    return table;
}

} // namespace hibana
