#pragma once

#include "core/preset/table.hpp"

namespace hibana {

// The way to a value, kept on the stack so that its path is only spelled out for a message.
struct Trace {
    const Trace* parent = nullptr;
    std::string_view key;
    const List* list = nullptr; // for an item of a list, in place of the key
    size_t index = 0;

    std::string path() const {
        return join_path(parent ? parent->path() : "", list ? path_step(*list, index) : std::string(key));
    }
};

} // namespace hibana
