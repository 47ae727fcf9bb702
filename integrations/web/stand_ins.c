/* Small stand-ins for two parts of Emscripten's libraries, which would add a quarter to the download. */
#include <GLES3/gl3.h>

#include <stddef.h>
#include <string.h>

/* For emscripten_webgl_get_proc_address, which links every function of WebGL and its extensions. */
void* web_gl_function(const char* name) {
    static const struct {
        const char* name;
        void* address;
    } functions[] = {
#include "gl_functions.inc"
    };
    for (size_t i = 0; i < sizeof functions / sizeof *functions; ++i)
        if (strcmp(name, functions[i].name) == 0) return functions[i].address;
    return NULL;
}

/* For std::to_chars, whose tables are large. The runtime prints numbers only in messages. */
typedef struct {
    char* end;
    int error;
} Printed;

enum { fixed_format = 2 };

size_t web_print_number(char* text, size_t size, double value, int is_float, int is_fixed); /* in library.js */

Printed print_double(char*, char*, double, int) __asm__("__wrap__ZNSt3__28to_charsEPcS0_dNS_12chars_formatE");
Printed print_float(char*, char*, float, int) __asm__("__wrap__ZNSt3__28to_charsEPcS0_fNS_12chars_formatE");

Printed print_double(char* first, char* last, double value, int format) {
    return (Printed){first + web_print_number(first, (size_t)(last - first), value, 0, format == fixed_format)};
}

Printed print_float(char* first, char* last, float value, int format) {
    return (Printed){first + web_print_number(first, (size_t)(last - first), value, 1, format == fixed_format)};
}
