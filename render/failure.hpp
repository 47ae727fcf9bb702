#pragma once

#include <hibana/hibana.h>

#include <string>

namespace hibana::render {

// Thrown within the renderer, and turned into a status and a text at the C interface.
struct Failure {
    hibana_status status;
    std::string message;
};

inline void check(hibana_status status) {
    if (status) throw Failure{status, hibana_status_message(status)};
}

} // namespace hibana::render
