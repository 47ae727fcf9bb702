#include "app/editor/widgets/probe.hpp"

#include "app/document/numbers.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

namespace hibana {
namespace {

const char* const probe_file = std::getenv("HIBANA_PROBE");
std::string gathered;

void add_line(std::string_view kind, std::string_view name, std::string_view value) {
    std::string line = std::string(kind).append("\t").append(name).append("\t").append(value);
    std::replace(line.begin(), line.end(), '\n', ' ');
    gathered.append(line).append("\n");
}

} // namespace

bool probing() { return probe_file != nullptr; }

void probe_box(std::string_view name, const Box& box) {
    if (!probing()) return;
    const ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool in_view = Box{list.GetClipRectMin(), list.GetClipRectMax()}.contains(box.centre());
    std::string place;
    for (const float edge : {box.min.x, box.min.y, box.max.x, box.max.y})
        place += format_number(edge * ImGui::GetIO().DisplayFramebufferScale.x) + " ";
    add_line("box", name, place + (in_view ? "1" : "0"));
}

void probe_item(std::string_view name) { probe_box(name, Box::of_last_item()); }

void probe_value(std::string_view name, std::string_view value) {
    if (probing()) add_line("value", name, value);
}

void probe_value(std::string_view name, double value) {
    if (probing()) add_line("value", name, format_number(value, 17));
}

void finish_probe(std::string_view preset) {
    const std::string draft = std::string(probe_file) + ".part";
    std::ofstream(draft, std::ios::binary) << gathered << '\n' << preset;
    std::rename(draft.c_str(), probe_file);
    gathered.clear();
}

} // namespace hibana
