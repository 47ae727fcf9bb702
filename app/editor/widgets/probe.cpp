#include "app/editor/widgets/probe.hpp"

#include "app/document/numbers.hpp"

namespace hibana {

void probe_box(std::string_view name, const Box& box) {
    if (active_probe) active_probe->box(name, box);
}

void probe_item(std::string_view name) { probe_box(name, Box::of_last_item()); }

void probe_value(std::string_view name, std::string_view value) {
    if (active_probe) active_probe->value(name, value);
}

void probe_value(std::string_view name, double value) {
    if (active_probe) active_probe->value(name, format_number(value, 17));
}

} // namespace hibana
