// Works the real editor with real mouse and keyboard events, on a display of its own. Each action returns
// once the editor has shown its result, as told by tests/app/editor/probed_editor; nothing waits for a fixed time.
#pragma once

#include "app/document/settings.hpp"
#include "core/desc/effect_desc.hpp"
#include "tests/support/display.hpp"

#include <functional>
#include <memory>

namespace hibana::testing {

struct Point {
    int x = 0;
    int y = 0;
};

struct Control {
    float left = 0, top = 0, right = 0, bottom = 0;
    bool in_view = false;

    Point at(float across, float down) const {
        return {static_cast<int>(left + across * (right - left)), static_cast<int>(top + down * (bottom - top))};
    }
    Point centre() const { return at(0.5f, 0.5f); }
};

// In milliseconds. GLFW takes a key that returns any sooner for one held down.
inline constexpr const char* key_delay = "50";

// A small laptop's screen.
inline constexpr Point screen{1366, 768};

struct Display : VirtualDisplay {
    Display() : VirtualDisplay(screen.x, screen.y) {}
};

// Failures throw std::runtime_error, with what the editor has printed.
class Driver {
public:
    // `home` is the editor's working, home and config folder, and alone makes up its PATH. Unless `home` has
    // settings already, the window fills the display at `scale`.
    Driver(const Display& display, const std::filesystem::path& home, std::vector<std::string> arguments,
           float scale = 1);

    // ---- What the editor shows.
    bool has(const std::string& name) const { return controls_.count(name) > 0; }
    Control control(const std::string& name) const;
    const std::map<std::string, Control>& controls() const { return controls_; }
    std::string text(const std::string& name) const;
    double number(const std::string& name) const;
    EffectDesc effect() const;
    Image picture(const std::string& name) const;

    void wait_until(const std::string& what, const std::function<bool()>& holds);
    void wait_for_text(const std::string& name, const std::string& part);

    // ---- Input. Named controls are first scrolled into view.
    Point reveal(const std::string& name);
    void move(Point to);
    void press(int button = 1);
    void release(int button = 1);
    void click_at(Point at, int button = 1);
    void click(const std::string& name, int button = 1) { click_at(reveal(name), button); }
    void click_with(const std::string& modifier, const std::string& name);
    void double_click(const std::string& name);
    void choose(const std::string& menu, const std::string& item);
    void drag_at(Point from, Point to, int button = 1);
    void drag(const std::string& name, Point by, int button = 1);
    void wheel(Point at, int notches_down);
    void key(const std::string& chord, int times = 1);
    void type(const std::string& ascii);
    void enter(const std::string& field, const std::string& ascii);
    void pause_at(const std::string& seconds);

    // Any xdotool command, which must hold this many presses of buttons and of keys other than modifiers.
    void send(std::vector<std::string> command, int presses);
    void send_without_waiting(std::vector<std::string> command) const;

    Process& process() { return *editor_; }

private:
    void read_probe();
    void settle();

    const Display& display_;
    TempFolder probe_folder_;
    std::unique_ptr<Process> editor_;
    std::map<std::string, Control> controls_;
    std::map<std::string, std::string> values_;
    std::string preset_;
    int presses_ = 0;
};

} // namespace hibana::testing
