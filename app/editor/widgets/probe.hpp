// Tells an observer where controls are and what they show, by name. Only the window tests set one.
#pragma once

#include "app/editor/widgets/box.hpp"

#include <string_view>

namespace hibana {

class Probe {
public:
    virtual ~Probe() = default;
    virtual void box(std::string_view name, const Box& box) = 0;
    virtual void value(std::string_view name, std::string_view value) = 0;
    virtual void end_frame(std::string_view preset) = 0;
};

inline Probe* active_probe = nullptr;

// These do nothing without an active probe.
void probe_box(std::string_view name, const Box& box);
void probe_item(std::string_view name); // ImGui's last item
void probe_value(std::string_view name, std::string_view value);
void probe_value(std::string_view name, double value);

} // namespace hibana
