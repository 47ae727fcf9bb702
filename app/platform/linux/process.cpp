#include "app/platform/process.hpp"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <thread>
#include <tuple>

namespace hibana {
namespace {

// A signal handler may do next to nothing, so it only sends the signal's number through this to a waiting thread.
int signal_pipe[2];

void forward_signal(int number) {
    const int saved = errno;
    std::ignore = write(signal_pipe[1], &number, sizeof number);
    errno = saved;
}

void await_signal(void (*clean_up)()) {
    int number = 0;
    while (read(signal_pipe[0], &number, sizeof number) < 0)
        if (errno != EINTR) return;
    clean_up();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

} // namespace

std::vector<std::string> begin_process(int argc, char** argv) {
    // A write past the user's size limit then fails with a message, like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    return {argv + std::min(argc, 1), argv + argc};
}

void on_interrupt(void (*clean_up)()) {
    if (pipe2(signal_pipe, O_CLOEXEC) != 0) return;
    try {
        std::thread(await_signal, clean_up).detach();
    } catch (const std::system_error&) {
        return; // the system allows no more threads, so signals keep their usual effect
    }
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
        if (std::signal(number, forward_signal) == SIG_IGN) std::signal(number, SIG_IGN); // as under nohup
}

bool write_standard(Stream stream, std::string_view text) {
    std::FILE* file = stream == Stream::output ? stdout : stderr;
    return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

bool stderr_is_terminal() { return isatty(STDERR_FILENO); }

void alert_without_terminal(std::string_view /*message*/) {} // desktops keep a log of what their programs print

unsigned usable_processors() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
    return std::max(1u, std::thread::hardware_concurrency());
}

} // namespace hibana
