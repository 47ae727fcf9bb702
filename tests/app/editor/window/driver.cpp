#include "tests/app/editor/window/driver.hpp"

#include "app/document/numbers.hpp"
#include "core/preset/preset.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace hibana::testing {

namespace fs = std::filesystem;
using std::to_string;

Driver::Driver(const Display& display, const fs::path& home, std::vector<std::string> arguments, float scale)
    : display_(display) {
    if (const fs::path settings = home / ".config/hibana/editor.json"; !fs::exists(settings))
        write_settings(settings,
                       {.window_width = screen.x, .window_height = screen.y, .scale = scale, .frame_rate = 120});
    arguments.insert(arguments.begin(), {HIBANA_PROBED_EDITOR, probe_folder_ / "probe"});
    editor_ = std::make_unique<Process>(arguments, RunOptions{home,
                                                              {{"DISPLAY", display.name()},
                                                               {"WAYLAND_DISPLAY", std::nullopt},
                                                               {"XDG_CONFIG_HOME", std::nullopt},
                                                               {"HOME", home},
                                                               {"PATH", home},
                                                               {"LP_NUM_THREADS", "0"}}});
    settle();
    // Without a window manager, keys go to the window under the pointer.
    move({screen.x / 2, 4});
}

void Driver::read_probe() {
    controls_.clear();
    values_.clear();
    std::istringstream lines(read_text(probe_folder_ / "probe"));
    for (std::string line; std::getline(lines, line) && !line.empty();) {
        const size_t first = line.find('\t');
        const size_t second = line.find('\t', first + 1);
        const std::string name = line.substr(first + 1, second - first - 1);
        if (line.starts_with("value")) {
            values_[name] = line.substr(second + 1);
            continue;
        }
        Control& control = controls_[name];
        std::istringstream(line.substr(second + 1)) >> control.left >> control.top >> control.right >> control.bottom >>
            control.in_view;
    }
    std::getline(lines, preset_, '\0');
}

Control Driver::control(const std::string& name) const {
    if (!has(name))
        throw std::runtime_error("the editor shows no " + name + "; it says: " + text("notice") + text("prompt"));
    return controls_.at(name);
}

std::string Driver::text(const std::string& name) const { return values_.count(name) ? values_.at(name) : ""; }
double Driver::number(const std::string& name) const { return parse_number(text(name)).value_or(NAN); }
EffectDesc Driver::effect() const { return read_preset(preset_).desc; }

Image Driver::picture(const std::string& name) const {
    const Point first = control(name).at(0, 0);
    const Point last = control(name).at(1, 1);
    return display_.picture(first.x, first.y, last.x - first.x, last.y - first.y);
}

void Driver::wait_until(const std::string& what, const std::function<bool()>& holds) {
    bool ended = false;
    const bool held = eventually([&] {
        ended = has_ended(*editor_);
        read_probe();
        return ended || holds();
    });
    if (ended || !held)
        throw std::runtime_error((ended ? "the editor ended before " : "waited in vain until ") + what + "\n" +
                                 editor_->err());
}

void Driver::wait_for_text(const std::string& name, const std::string& part) {
    wait_until(name + " says " + part, [&] { return text(name).find(part) != std::string::npos; });
    settle();
}

void Driver::settle() {
    wait_until("it had settled", [&] {
        return number("presses") >= presses_ && number("settled") == 1 &&
               (number("playing") == 1 || number("idle") == 1);
    });
}

void Driver::send_without_waiting(std::vector<std::string> command) const {
    command.insert(command.begin(), "xdotool");
    const RunResult result = run_program(command, {{}, {{"DISPLAY", display_.name()}}});
    if (result.status != 0) throw std::runtime_error("xdotool failed: " + result.err);
}

void Driver::send(std::vector<std::string> command, int presses) {
    send_without_waiting(std::move(command));
    presses_ += presses;
    wait_until("the input had arrived", [&] { return number("presses") >= presses_ && number("mouse_down") == 0; });
    settle();
}

void Driver::move(Point to) {
    to = {std::clamp(to.x, 0, screen.x - 1), std::clamp(to.y, 0, screen.y - 1)};
    send_without_waiting({"mousemove", to_string(to.x), to_string(to.y)});
    wait_until("the pointer had moved",
               [&] { return std::hypot(number("pointer_x") - to.x, number("pointer_y") - to.y) < 2.9; });
    settle();
}

void Driver::press(int button) {
    send_without_waiting({"mousedown", to_string(button)});
    ++presses_;
    settle();
}

void Driver::release(int button) { send({"mouseup", to_string(button)}, 0); }

Point Driver::reveal(const std::string& name) {
    const std::string list =
        name.starts_with("outline.") || name.starts_with("add.") ? "outline.rows" : "inspector.rows";
    for (int attempt = 0; !control(name).in_view; ++attempt) {
        if (attempt == 60) throw std::runtime_error(name + " cannot be scrolled into view");
        const Control rows = control(list);
        const int distance = control(name).centre().y - rows.centre().y;
        wheel(rows.at(0.1f, 0.5f), distance / 160 + (distance > 0 ? 1 : -1));
    }
    return control(name).centre();
}

void Driver::click_at(Point at, int button) {
    send({"mousemove", to_string(at.x), to_string(at.y), "click", to_string(button)}, 1);
}

void Driver::click_with(const std::string& modifier, const std::string& name) {
    const Point at = reveal(name);
    send({"mousemove", to_string(at.x), to_string(at.y), "keydown", modifier, "click", "1", "keyup", modifier}, 1);
}

void Driver::double_click(const std::string& name) {
    const Point at = reveal(name);
    // Stopped, the editor gets both clicks together, however slow xdotool is.
    editor_->signal(SIGSTOP);
    send_without_waiting(
        {"mousemove", to_string(at.x), to_string(at.y), "click", "--repeat", "2", "--delay", "1", "1"});
    editor_->signal(SIGCONT);
    presses_ += 2;
    release();
}

void Driver::choose(const std::string& menu, const std::string& item) {
    click(menu);
    click(item);
}

void Driver::drag_at(Point from, Point to, int button) {
    move(from);
    press(button);
    move({(from.x + to.x) / 2, (from.y + to.y) / 2});
    move(to);
    release(button);
}

void Driver::drag(const std::string& name, Point by, int button) {
    const Point from = reveal(name);
    drag_at(from, {from.x + by.x, from.y + by.y}, button);
}

void Driver::wheel(Point at, int notches_down) {
    const int count = std::abs(notches_down);
    send({"mousemove", to_string(at.x), to_string(at.y), "click", "--repeat", to_string(count), "--delay", "1",
          notches_down > 0 ? "5" : "4"},
         count);
}

void Driver::key(const std::string& chord, int times) {
    std::vector<std::string> command = {"key", "--delay", key_delay};
    command.insert(command.end(), times, chord);
    send(command, times);
}

void Driver::type(const std::string& ascii) {
    wait_until("a field took the keyboard", [&] { return number("typing") == 1; });
    send({"type", "--delay", key_delay, "--", ascii}, static_cast<int>(ascii.size()));
}

void Driver::enter(const std::string& field, const std::string& ascii) {
    click(field);
    type(ascii);
    key("Return");
}

void Driver::pause_at(const std::string& seconds) {
    if (number("playing") == 1) key("space");
    enter("timeline.time", seconds);
}

} // namespace hibana::testing
