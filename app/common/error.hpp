#pragma once

#include <stdexcept>

namespace hibana {

// A fault in what the user gave us: a preset, an image, a folder that cannot be written. The message
// names the cause and is shown as it is; a command then exits with status 1.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace hibana
