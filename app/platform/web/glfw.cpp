// The part of GLFW that the editor uses, for a canvas that fills the page. Emscripten's own has no clipboard, cursors
// or keyboard layouts, and deletes a dropped file at once.
#include "app/platform/web/page.hpp"

#include <GLFW/glfw3.h>
#include <emscripten/bind.h>
#include <emscripten/html5_webgl.h>

#include <string>
#include <utility>

struct GLFWwindow {
    void* user;
    GLFWcursorposfun pointer;
    GLFWcursorenterfun enter;
    GLFWmousebuttonfun button;
    GLFWscrollfun wheel;
    GLFWkeyfun key;
    GLFWcharfun character;
    GLFWdropfun drop;
    GLFWframebuffersizefun resize;
};

struct GLFWcursor {
    int shape;
    const char* css_name;
};

namespace {

using emscripten::val;
using hibana::page;

GLFWwindow the_window;

GLFWcursor cursors[] = {{GLFW_IBEAM_CURSOR, "text"},
                        {GLFW_HRESIZE_CURSOR, "ew-resize"},
                        {GLFW_VRESIZE_CURSOR, "ns-resize"},
                        {GLFW_HAND_CURSOR, "pointer"}};

// As KeyboardEvent.key names them.
constexpr std::pair<const char*, int> named_keys[] = {{"Escape", GLFW_KEY_ESCAPE},
                                                      {"Enter", GLFW_KEY_ENTER},
                                                      {"Tab", GLFW_KEY_TAB},
                                                      {"Backspace", GLFW_KEY_BACKSPACE},
                                                      {"Delete", GLFW_KEY_DELETE},
                                                      {"Home", GLFW_KEY_HOME},
                                                      {"End", GLFW_KEY_END},
                                                      {"ArrowLeft", GLFW_KEY_LEFT},
                                                      {"ArrowRight", GLFW_KEY_RIGHT},
                                                      {"ArrowUp", GLFW_KEY_UP},
                                                      {"ArrowDown", GLFW_KEY_DOWN},
                                                      {"F1", GLFW_KEY_F1},
                                                      {"F2", GLFW_KEY_F2},
                                                      {"Shift", GLFW_KEY_LEFT_SHIFT},
                                                      {"Alt", GLFW_KEY_LEFT_ALT},
                                                      {"Control", GLFW_KEY_LEFT_CONTROL},
                                                      {"Meta", GLFW_KEY_LEFT_SUPER}};

int modifiers_of(const val& event) {
    const auto bit = [&](const char* name, int value) { return event[name].as<bool>() ? value : 0; };
    return bit("shiftKey", GLFW_MOD_SHIFT) | bit("ctrlKey", GLFW_MOD_CONTROL) | bit("altKey", GLFW_MOD_ALT) |
           bit("metaKey", GLFW_MOD_SUPER);
}

void send_key(const std::string& name, bool down, const val& event) {
    int key = name.size() == 1 ? name[0] : GLFW_KEY_UNKNOWN;
    for (const auto& [known, code] : named_keys)
        if (name == known) key = code;
    const int action = !down ? GLFW_RELEASE : event["repeat"].as<bool>() ? GLFW_REPEAT : GLFW_PRESS;
    the_window.key(&the_window, key, 0, action, modifiers_of(event));
}

void send_button(int button, bool down, const val& event) {
    the_window.button(&the_window, button, down ? GLFW_PRESS : GLFW_RELEASE, modifiers_of(event));
}

void send_drop(const std::string& path) {
    const char* paths[] = {path.c_str()};
    the_window.drop(&the_window, 1, paths);
}

void read_canvas(const char* property, int* value) {
    if (value) *value = page()["canvas"][property].as<int>();
}

} // namespace

EMSCRIPTEN_BINDINGS(input) {
    using emscripten::function;
    function("key", send_key);
    function("button", send_button);
    function("drop", send_drop);
    function(
        "pointer", +[](double x, double y) { the_window.pointer(&the_window, x, y); });
    function(
        "leave", +[] { the_window.enter(&the_window, GLFW_FALSE); });
    function(
        "wheel", +[](double x, double y) { the_window.wheel(&the_window, x, y); });
    function(
        "character", +[](unsigned code_point) { the_window.character(&the_window, code_point); });
    function(
        "resized", +[] { the_window.resize(&the_window, 0, 0); });
}

int glfwInit() { return GLFW_TRUE; }
const char* glfwGetVersionString() { return "3.3 for a web page"; }

GLFWwindow* glfwCreateWindow(int, int, const char*, GLFWmonitor*, GLFWwindow*) {
    return hibana_create_context(true) ? &the_window : nullptr;
}

GLFWglproc glfwGetProcAddress(const char* name) {
    return reinterpret_cast<GLFWglproc>(emscripten_webgl_get_proc_address(name));
}

void glfwSetWindowUserPointer(GLFWwindow* window, void* user) { window->user = user; }
void* glfwGetWindowUserPointer(GLFWwindow* window) { return window->user; }

#define HIBANA_CALLBACK(name, member)                                                                                 \
    decltype(GLFWwindow::member) glfwSet##name##Callback(GLFWwindow* window, decltype(GLFWwindow::member) callback) { \
        return std::exchange(window->member, callback);                                                               \
    }
HIBANA_CALLBACK(CursorPos, pointer)
HIBANA_CALLBACK(CursorEnter, enter)
HIBANA_CALLBACK(MouseButton, button)
HIBANA_CALLBACK(Scroll, wheel)
HIBANA_CALLBACK(Key, key)
HIBANA_CALLBACK(Char, character)
HIBANA_CALLBACK(Drop, drop)
HIBANA_CALLBACK(FramebufferSize, resize)

void glfwGetWindowSize(GLFWwindow*, int* width, int* height) {
    read_canvas("clientWidth", width);
    read_canvas("clientHeight", height);
}

void glfwGetFramebufferSize(GLFWwindow*, int* width, int* height) {
    read_canvas("width", width);
    read_canvas("height", height);
}

void glfwGetWindowContentScale(GLFWwindow*, float* x, float*) { *x = val::global("devicePixelRatio").as<float>(); }

int glfwGetWindowAttrib(GLFWwindow*, int attribute) {
    return attribute == GLFW_ICONIFIED && val::global("document")["hidden"].as<bool>();
}

void glfwSetWindowTitle(GLFWwindow*, const char* title) { val::global("document").set("title", std::string(title)); }

GLFWcursor* glfwCreateStandardCursor(int shape) {
    for (GLFWcursor& cursor : cursors)
        if (cursor.shape == shape) return &cursor;
    return nullptr;
}

void glfwSetCursor(GLFWwindow*, GLFWcursor* cursor) {
    page()["canvas"]["style"].set("cursor", cursor ? cursor->css_name : "");
}

const char* glfwGetClipboardString(GLFWwindow*) {
    static std::string text;
    text = page()["clipboard"].as<std::string>();
    return text.c_str();
}

void glfwSetClipboardString(GLFWwindow*, const char* text) { page().call<void>("copy", std::string(text)); }

// The browser sees to the rest.
int glfwGetError(const char**) { return GLFW_NO_ERROR; }
void glfwTerminate() {}
void glfwWindowHint(int, int) {}
void glfwWindowHintString(int, const char*) {}
void glfwMakeContextCurrent(GLFWwindow*) {}
void glfwSwapInterval(int) {}
void glfwSwapBuffers(GLFWwindow*) {}
void glfwPollEvents() {}
void glfwWaitEventsTimeout(double) {}
void glfwShowWindow(GLFWwindow*) {}
void glfwHideWindow(GLFWwindow*) {}
void glfwSetWindowSize(GLFWwindow*, int, int) {}
void glfwSetWindowSizeLimits(GLFWwindow*, int, int, int, int) {}
void glfwGetWindowPos(GLFWwindow*, int*, int*) {}
void glfwSetWindowPos(GLFWwindow*, int, int) {}
void glfwGetWindowFrameSize(GLFWwindow*, int*, int*, int*, int*) {}
GLFWmonitor* glfwGetPrimaryMonitor() { return nullptr; }
void glfwGetMonitorWorkarea(GLFWmonitor*, int*, int*, int*, int*) {}
const char* glfwGetKeyName(int, int) { return nullptr; }
GLFWwindowclosefun glfwSetWindowCloseCallback(GLFWwindow*, GLFWwindowclosefun) { return nullptr; }
GLFWwindowrefreshfun glfwSetWindowRefreshCallback(GLFWwindow*, GLFWwindowrefreshfun) { return nullptr; }
GLFWwindowcontentscalefun glfwSetWindowContentScaleCallback(GLFWwindow*, GLFWwindowcontentscalefun) { return nullptr; }
