/* Links the renderer, and finds that it fails politely where there is no OpenGL. */
#include <hibana/hibana_gl.h>

static hibana_gl_function no_function(const char* name) {
    (void)name;
    return NULL;
}

int main(void) {
    hibana_gl* renderer;
    return hibana_gl_create(no_function, &renderer, NULL, 0) == HIBANA_ERROR_GRAPHICS ? 0 : 1;
}
