// Skyfire, a small game on GLFW and OpenGL. Its presets reload whenever they are saved.
#include "game.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace {

constexpr const char* usage = R"(usage: hibana_skyfire [FOLDER]              play, with the presets in FOLDER
       hibana_skyfire --view PRESET TIME    show one moment of a preset, drawn as the game draws
)";

GLFWwindow* open_window() {
    if (!glfwInit()) throw std::runtime_error("there is no display to open a window on");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(960, 540, "Skyfire", nullptr, nullptr);
    if (!window) throw std::runtime_error("OpenGL 3.3 is not available");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    return window;
}

// Calls draw(canvas) for each frame, until the window is closed.
template <class Draw>
void run(GLFWwindow* window, Draw draw) {
    Canvas canvas;
    while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        int width = 0, height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        if (width > 0 && height > 0) {
            canvas.begin(width, height);
            draw(canvas);
            canvas.show();
        }
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

void on_mouse_button(GLFWwindow* window, int button, int action, int /*modifiers*/) {
    if (button != GLFW_MOUSE_BUTTON_LEFT || action != GLFW_PRESS) return;
    double x = 0, y = 0;
    int width = 1, height = 1;
    glfwGetCursorPos(window, &x, &y);
    glfwGetWindowSize(window, &width, &height);
    static_cast<Game*>(glfwGetWindowUserPointer(window))->click(glm::vec2(2 * x / width - 1, 1 - 2 * y / height));
}

void play(GLFWwindow* window, const char* effects_folder) {
    Game game(effects_folder);
    glfwSetWindowUserPointer(window, &game);
    glfwSetMouseButtonCallback(window, on_mouse_button);
    glfwSetCursor(window, glfwCreateStandardCursor(GLFW_CROSSHAIR_CURSOR));
    run(window, [&](const Canvas& canvas) {
        game.update(std::min(float(glfwGetTime()), 0.1f)); // a stall pauses the game
        glfwSetTime(0);
        game.draw(canvas);
    });
    glfwSetMouseButtonCallback(window, nullptr);
}

void view(GLFWwindow* window, const char* preset, double time) {
    const WatchedEffect effect(preset);
    EffectRenderer renderer;
    hibana::Scene scene;
    scene.play(effect.effect());
    scene.update(time);
    const glm::vec4 sky = effect.effect().preview(1).background;
    glClearColor(sky.r, sky.g, sky.b, 1);
    run(window, [&](const Canvas& canvas) {
        const hibana::Preview preview = effect.effect().preview(canvas.aspect());
        renderer.draw(scene, {preview.view, preview.projection}, canvas);
    });
}

} // namespace

int main(int argc, char** argv) {
    const bool viewing = argc == 4 && std::string_view(argv[1]) == "--view";
    if (!viewing && (argc > 2 || (argc == 2 && argv[1][0] == '-'))) {
        std::fputs(usage, stderr);
        return 2;
    }
    int status = 0;
    try {
        if (viewing) view(open_window(), argv[2], std::atof(argv[3]));
        else play(open_window(), argc == 2 ? argv[1] : SKYFIRE_EFFECTS);
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        status = 1;
    }
    glfwTerminate();
    return status;
}
