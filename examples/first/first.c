/* The least that a game needs: load a preset, play it, draw it.
 *
 *     hibana_first presets/effects/campfire.json
 */
#include <GLFW/glfw3.h>
#include <hibana/hibana_gl.h>

#include <stdio.h>

static float aspect_of(GLFWwindow* window) {
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    return width > 0 && height > 0 ? (float)width / (float)height : 1;
}

/* Stands for your game's loop: shows the last frame, clears the next, and says how long that took. */
static int next_frame(GLFWwindow* window, double* seconds) {
    glfwSwapBuffers(window);
    glfwPollEvents();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    *seconds = glfwGetTime();
    glfwSetTime(0);
    return !glfwWindowShouldClose(window);
}

static int fail(const char* why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

/* An effect is a loaded preset, which a scene plays any number of times at once.
 * A game passes its own view and projection; here they are the camera that the artist previewed with. */
static int play(GLFWwindow* window, const char* preset) {
    /* [quote] */
    hibana_effect* effect;
    hibana_scene* scene;
    hibana_gl* renderer;
    char error[512];
    if (hibana_effect_load_file(preset, NULL, &effect, error, sizeof error)) return fail(error);
    if (hibana_gl_create(glfwGetProcAddress, &renderer, error, sizeof error)) return fail(error);
    if (hibana_scene_create(NULL, &scene)) return fail("out of memory");

    hibana_handle playing = 0;
    for (double seconds; next_frame(window, &seconds);) {
        float view[16], projection[16];
        hibana_effect_preview(effect, aspect_of(window), view, projection, NULL); /* or your own camera */
        if (!hibana_scene_playing(scene, playing)) hibana_scene_play(scene, effect, NULL, NULL, &playing);
        hibana_scene_update(scene, seconds);
        hibana_gl_draw_scene(renderer, scene, view, projection, NULL);
    }
    /* [/quote] */

    /* In any order, but the renderer while its context is still current. */
    hibana_gl_destroy(renderer);
    hibana_scene_destroy(scene);
    hibana_effect_destroy(effect);
    return 0;
}

int main(int argc, char** argv) {
    if (argc != 2) return fail("usage: hibana_first PRESET");
    if (!glfwInit()) return fail("there is no display to open a window on");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(960, 540, "Hibana", NULL, NULL);
    if (!window) return fail("OpenGL 3.3 is not available");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    const int status = play(window, argv[1]);
    glfwTerminate();
    return status;
}
