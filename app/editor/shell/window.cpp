#include "app/editor/shell/window.hpp"

#include "app/editor/widgets/fonts.hpp"
#include "app/editor/widgets/picture.hpp"
#include "app/editor/widgets/theme.hpp"
#include "app/platform/glfw_versions.hpp"
#include "app/platform/keyboard.hpp"
#include "app/preview/gl.hpp"
#include "core/base/hash.hpp"
#include "core/platform/files.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cctype>
#include <cfloat>
#include <cmath>
#include <stdexcept>

namespace hibana {
namespace {

using Kind = InputEvent::Kind;

TextCaret text_caret; // where Dear ImGui last drew one

[[noreturn]] void fail(const std::string& what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string message = what + " (" + (reason ? reason : "no reason given") +
                                "). The commands render, simulate, noise, wave, bake and validate need no display: "
                                "see hibana --help";
    glfwTerminate();
    throw std::runtime_error(message);
}

Window& owner(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

// GLFW names keys by their place on a US keyboard, but Ctrl+Z should follow the letter.
int key_in_layout(int key, int scancode) {
    const char* name = key >= GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT ? glfwGetKeyName(key, scancode) : nullptr;
    return name && name[0] >= 'a' && name[0] <= 'z' && name[1] == 0 ? std::toupper(name[0]) : key;
}

// The rest of the editor knows the key that shortcuts start with as Control.
int editor_modifiers(int modifiers) {
    const bool shortcut = modifiers & (shortcuts_use_command_key() ? GLFW_MOD_SUPER : GLFW_MOD_CONTROL);
    return (modifiers & (GLFW_MOD_SHIFT | GLFW_MOD_ALT)) | (shortcut ? GLFW_MOD_CONTROL : 0);
}

// X11 reports the modifiers as they were before the event.
int modifiers_after(int modifiers, int key, bool down) {
    int own = 0;
    if (key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL) own = GLFW_MOD_CONTROL;
    if (key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT) own = GLFW_MOD_SHIFT;
    if (key == GLFW_KEY_LEFT_ALT || key == GLFW_KEY_RIGHT_ALT) own = GLFW_MOD_ALT;
    if (key == GLFW_KEY_LEFT_SUPER || key == GLFW_KEY_RIGHT_SUPER) own = GLFW_MOD_SUPER;
    return editor_modifiers(down ? modifiers | own : modifiers & ~own);
}

uint64_t hash_of(const ImDrawData& frame) {
    Hasher hasher;
    for (int i = 0; i < frame.CmdListsCount; ++i)
        hasher.bytes(frame.CmdLists[i]->VtxBuffer.Data, frame.CmdLists[i]->VtxBuffer.size_in_bytes());
    return hasher.number(pixel_revision()).value();
}

const char* get_clipboard() {
    const char* text = glfwGetClipboardString(nullptr);
    return text ? text : "";
}

void set_clipboard(const char* text) { glfwSetClipboardString(nullptr, text); }

// Windows opens each window a little further down and right, whether or not it then fits.
void fit_on_screen(GLFWwindow* window, glm::ivec2 size) {
    glm::ivec2 corner(0), room(16384), frame_before(0), frame_after(0), place(0);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, &corner.x, &corner.y, &room.x, &room.y);
    glfwGetWindowFrameSize(window, &frame_before.x, &frame_before.y, &frame_after.x, &frame_after.y);
    size = glm::min(size, room - frame_before - frame_after);
    glfwSetWindowSize(window, size.x, size.y);
    if (glfw_uses_wayland()) return; // where only the compositor places windows
    glfwGetWindowPos(window, &place.x, &place.y);
    const glm::ivec2 fitting = glm::min(place, corner + room - frame_after - size);
    if (fitting != place) glfwSetWindowPos(window, fitting.x, fitting.y);
}

void note_caret(ImVec2 at) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    text_caret = {int(at.x * density), int(at.y * density), int(ImGui::GetFontSize() * density)};
}

} // namespace

Window::Window(const Settings& settings) {
    if (!glfwInit()) fail("the editor needs a display, and none can be opened");
    create(settings);
    glfwMakeContextCurrent(window_);
    load_gl(loader());
    // Under Wayland a swap that waits for the screen never returns while the window is hidden, and autosave would
    // stop. The compositor does not tear, and the editor paces its own frames.
    glfwSwapInterval(gl_draws_in_software() || glfw_uses_wayland() ? 0 : 1);
    listen();

    cursors_[ImGuiMouseCursor_TextInput] = glfwCreateStandardCursor(GLFW_IBEAM_CURSOR);
    cursors_[ImGuiMouseCursor_ResizeEW] = glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR);
    cursors_[ImGuiMouseCursor_ResizeNS] = glfwCreateStandardCursor(GLFW_VRESIZE_CURSOR);
    cursors_[ImGuiMouseCursor_Hand] = glfwCreateStandardCursor(GLFW_HAND_CURSOR);

    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // it would keep an idle editor drawing
    io.ConfigWindowsMoveFromTitleBarOnly = true;
    io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors;
    prepare_input();
    use_clipboard<get_clipboard, set_clipboard>();
    report_caret_to<note_caret>();
    io.ConfigMacOSXBehaviors = false; // editor_modifiers has already put Command in Control's place
    apply_theme();
    ImGui_ImplOpenGL3_Init(glsl_version());
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

hibana_gl_loader Window::loader() { return reinterpret_cast<hibana_gl_loader>(glfwGetProcAddress); }

void Window::create(const Settings& settings) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, settings.scale == 0); // and so again on moving to another
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Hibana");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "hibana");
    hint_wayland_app_id("hibana");
    window_ = glfwCreateWindow(640, 480, "Hibana", nullptr, nullptr);
    if (!window_) fail("the editor needs a window with OpenGL 3.3, and none can be opened");

    int pixels = 0;
    int width = 0;
    glfwGetWindowSize(window_, &width, nullptr);
    glfwGetFramebufferSize(window_, &pixels, nullptr);
    const float units = glfw_uses_wayland() ? 1
                                            : pixels_per_logical(settings.scale) * static_cast<float>(width) /
                                                  static_cast<float>(std::max(pixels, 1));
    fit_on_screen(window_, glm::ivec2(glm::vec2(settings.window_width, settings.window_height) * units));
    glfwSetWindowSizeLimits(window_, 640, 360, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwShowWindow(window_);
}

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        owner(window).input_.push({Kind::pointer, {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
        if (!entered && !ImGui::IsAnyMouseDown())
            owner(window).input_.push({Kind::pointer, {-FLT_MAX / 8, -FLT_MAX / 8}});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        if (button < ImGuiMouseButton_COUNT)
            owner(window).input_.push({Kind::button, {}, button, action == GLFW_PRESS, editor_modifiers(modifiers)});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        owner(window).input_.push({Kind::wheel, {static_cast<float>(x), static_cast<float>(y)}});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        const bool down = action != GLFW_RELEASE;
        owner(window).input_.push({action == GLFW_REPEAT ? Kind::repeat : Kind::key,
                                   {},
                                   key_in_layout(key, scancode),
                                   down,
                                   modifiers_after(modifiers, key, down)});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
        owner(window).input_.push({Kind::character, {}, static_cast<int>(character)});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        for (int i = 0; i < count; ++i) owner(window).dropped_.push_back(path_from_utf8(paths[i]));
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { owner(window).close_requested_ = true; });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { owner(window).damaged_ = true; });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { owner(window).damaged_ = true; });
    glfwSetWindowContentScaleCallback(window_, [](GLFWwindow* window, float, float) { owner(window).damaged_ = true; });
}

float Window::pixels_per_logical(float scale) const {
    if (scale == 0) glfwGetWindowContentScale(window_, &scale, nullptr);
    return std::clamp(std::round(scale * 4) / 4, 0.75f, 4.0f);
}

bool Window::wait(double seconds) {
    const auto has_events = [this] { return damaged_ || close_requested_ || !input_.empty() || !dropped_.empty(); };
    if (seconds > 0 && !has_events()) glfwWaitEventsTimeout(seconds);
    else glfwPollEvents();
    return has_events();
}

std::vector<KeyPress> Window::begin_frame(float scale, double seconds) {
    int units = 0;
    int width = 0;
    int height = 0;
    glfwGetWindowSize(window_, &units, nullptr);
    glfwGetFramebufferSize(window_, &width, &height);
    const float density = pixels_per_logical(scale);
    if (std::exchange(damaged_, false)) shown_ = 0;

    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(width) / density, static_cast<float>(height) / density};
    io.DisplayFramebufferScale = {density, density};
    std::vector<KeyPress> keys = input_.feed(io.DisplaySize.x / static_cast<float>(std::max(units, 1)));
    // Working through a backlog must not turn a double click into two, or a tap into a held key.
    io.DeltaTime = static_cast<float>(std::clamp(seconds, 1e-4, input_.empty() ? 10 : 0.02));

    update_fonts(density);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    return keys;
}

bool Window::draw_frame(bool always) {
    ImGui::Render();
    place_input_method(ImGui::GetIO().WantTextInput ? std::optional(text_caret) : std::nullopt);
    const ImGuiMouseCursor wanted = ImGui::GetMouseCursor();
    GLFWcursor* cursor = wanted == ImGuiMouseCursor_None ? nullptr : cursors_[wanted];
    if (std::exchange(cursor_, cursor) != cursor) glfwSetCursor(window_, cursor);
    damaged_ |= fonts_are_stale();
    const uint64_t hash = always ? 0 : hash_of(*ImGui::GetDrawData());
    if (std::exchange(shown_, hash) == hash && !always) return false;

    const ImVec4 gap = ImGui::ColorConvertU32ToFloat4(palette::gap);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(gap.x, gap.y, gap.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    return true;
}

Image Window::read_frame() const {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    Image image(width, height);
    for (int row = 0; row < height; ++row)
        glReadPixels(0, height - 1 - row, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, image.pixel(0, row));
    for (size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) image.rgba[alpha] = 255;
    return image;
}

void Window::hide() { glfwHideWindow(window_); }
void Window::show_frame() { glfwSwapBuffers(window_); }

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Window::remember_size(Settings& settings) const {
    if (is_minimized()) return;
    // Wayland tells a window its scale only once it shows, too late for create() to convert logical pixels.
    if (glfw_uses_wayland()) return glfwGetWindowSize(window_, &settings.window_width, &settings.window_height);
    settings.window_width = static_cast<int>(ImGui::GetIO().DisplaySize.x);
    settings.window_height = static_cast<int>(ImGui::GetIO().DisplaySize.y);
}

bool Window::is_minimized() const { return glfwGetWindowAttrib(window_, GLFW_ICONIFIED); }

} // namespace hibana
