// The editor as the window tests run it: hibana_probed_editor REPORT [PRESET]. After each frame it replaces the
// file REPORT with its controls, its values and the document's text, for tests/app/editor/window/driver.hpp to read.
#include "app/document/numbers.hpp"
#include "app/editor/shell/editor.hpp"
#include "app/editor/widgets/probe.hpp"

#include <cstdio>
#include <fstream>

namespace hibana {
namespace {

class ReportWriter : public Probe {
public:
    explicit ReportWriter(std::string file) : file_(std::move(file)) {}

    void box(std::string_view name, const Box& box) override {
        const ImDrawList& list = *ImGui::GetWindowDrawList();
        const bool in_view = Box{list.GetClipRectMin(), list.GetClipRectMax()}.contains(box.centre());
        std::string place;
        for (const float edge : {box.min.x, box.min.y, box.max.x, box.max.y})
            place += format_number(edge * ImGui::GetIO().DisplayFramebufferScale.x) + " ";
        add_line("box", name, place + (in_view ? "1" : "0"));
    }

    void value(std::string_view name, std::string_view value) override { add_line("value", name, value); }

    void end_frame(std::string_view preset) override {
        const std::string draft = file_ + ".part";
        std::ofstream(draft, std::ios::binary) << lines_ << '\n' << preset;
        std::filesystem::rename(draft, file_);
        lines_.clear();
    }

private:
    void add_line(std::string_view kind, std::string_view name, std::string_view value) {
        std::string line = std::string(kind).append("\t").append(name).append("\t").append(value);
        std::replace(line.begin(), line.end(), '\n', ' ');
        lines_.append(line).append("\n");
    }

    std::string file_;
    std::string lines_;
};

} // namespace
} // namespace hibana

int main(int argc, char** argv) try {
    if (argc < 2) throw std::runtime_error("usage: hibana_probed_editor REPORT [PRESET]");
    hibana::ReportWriter writer(argv[1]);
    hibana::active_probe = &writer;
    return hibana::run_editor({.preset = argc > 2 ? argv[2] : ""});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
