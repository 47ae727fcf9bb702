// The desktop window, its OpenGL context and Dear ImGui's frame. All else works in logical pixels.
#pragma once

#include "app/common/image.hpp"
#include "app/document/settings.hpp"
#include "app/editor/shell/input_queue.hpp"

#include <hibana/hibana_gl.h>

#include <array>
#include <string>
#include <utility>

struct GLFWwindow;
struct GLFWcursor;

namespace hibana {

class Window {
public:
    explicit Window(const Settings& settings); // throws std::runtime_error
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    static hibana_gl_loader loader();

    // Sleeps until something happens or the time is up. True when the window needs a new frame.
    bool wait(double seconds);

    // Returns the keys pressed in this frame. A `scale` of 0 follows the desktop.
    std::vector<KeyPress> begin_frame(float scale, double seconds);
    bool draw_frame(bool always); // false, having drawn nothing, when it would look like the last
    Image read_frame() const;     // between draw_frame() and show_frame()
    void show_frame();
    void hide();

    void set_title(const std::string& title);
    void remember_size(Settings& settings) const;
    bool is_minimized() const;

    const InputQueue& input() const { return input_; }

    bool take_close_request() { return std::exchange(close_requested_, false); }
    std::vector<std::filesystem::path> take_dropped_files() { return std::exchange(dropped_, {}); }

private:
    void create(const Settings& settings);
    void listen();
    float pixels_per_logical(float scale) const;

    GLFWwindow* window_ = nullptr;
    std::array<GLFWcursor*, ImGuiMouseCursor_COUNT> cursors_{};
    GLFWcursor* cursor_ = nullptr;
    InputQueue input_;
    std::vector<std::filesystem::path> dropped_;
    std::string title_;
    bool close_requested_ = false;
    bool damaged_ = true;

    uint64_t shown_ = 0; // a hash of the last frame drawn
};

} // namespace hibana
