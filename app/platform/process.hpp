// The running program: its arguments, its terminal, its processors, and being told to end.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hibana {

// Readies the standard streams. Returns the arguments in UTF-8, without the program's name.
std::vector<std::string> begin_process(int argc, char** argv);

// On Ctrl+C, termination or a closed terminal, runs `clean_up` on a thread of its own and then ends the program as that
// event would have. So `clean_up` may take locks, and the program runs on while it waits for one.
void on_interrupt(void (*clean_up)());

enum class Stream : uint8_t { output, errors };

// Writes UTF-8 at once, with line ends as they are. On failure returns false, and sets errno.
bool write_standard(Stream stream, std::string_view text);
bool stderr_is_terminal();

// Shows the message in a box, where the program was started in such a way that printing it would reach nobody.
void alert_without_terminal(std::string_view message);

// Those that this program is allowed to run on; at least 1.
unsigned usable_processors();

} // namespace hibana
