// Starts the editor in a web page.
#include "app/editor/shell/editor.hpp"
#include "app/editor/widgets/probe.hpp"

#include <emscripten/val.h>

#include <cstdio>
#include <utility>

namespace {

using emscripten::val;

// Tells a test's `hibanaProbe` function of each frame.
class PageProbe : public hibana::Probe {
public:
    void box(std::string_view name, const hibana::Box& box) override {
        frame_.set(std::string(name), val::array(std::vector{box.centre().x, box.centre().y}));
    }

    void value(std::string_view name, std::string_view value) override {
        frame_.set(std::string(name), std::string(value));
    }

    void end_frame(std::string_view preset) override {
        value("preset", preset);
        val::global("hibanaProbe")(std::exchange(frame_, val::object()));
    }

private:
    val frame_ = val::object();
};

} // namespace

int main() try {
    static PageProbe probe;
    if (!val::global("hibanaProbe").isUndefined()) hibana::active_probe = &probe;
    return hibana::run_editor({});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
