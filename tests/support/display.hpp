// An X server without a screen, for tests that look at real windows.
#pragma once

#include "app/common/image.hpp"
#include "tests/support/program.hpp"

#include <chrono>
#include <functional>
#include <thread>

namespace hibana::testing {

// Polls until `holds`. Only a failing test waits out the deadline.
inline bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

inline bool has_ended(const Process& process) {
    siginfo_t info{};
    return waitid(P_PID, static_cast<id_t>(process.pid()), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

class VirtualDisplay {
public:
    VirtualDisplay(uint32_t width, uint32_t height)
        : width_(width), height_(height),
          server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-r", "-nocursor", "-fbdir",
                   folder_.path(), "-screen", "0", std::to_string(width) + "x" + std::to_string(height) + "x24"}) {
        eventually([&] { return server_.out().ends_with('\n') || has_ended(server_); });
        if (server_.out().empty()) throw std::runtime_error("Xvfb did not start: " + server_.err());
        name_ = ":" + std::to_string(std::stoi(server_.out()));
    }
    ~VirtualDisplay() {
        server_.signal(SIGTERM); // so that it removes its socket
        eventually([&] { return has_ended(server_); });
    }

    const std::string& name() const { return name_; }

    Image picture() const { return picture(0, 0, width_, height_); }

    Image picture(uint32_t left, uint32_t top, uint32_t width, uint32_t height) const {
        // An XWD file ends with its pixels, each blue, green, red and a spare byte.
        const std::filesystem::path file = folder_ / "Xvfb_screen0";
        std::ifstream dump(file, std::ios::binary);
        Image image(width, height);
        for (uint32_t y = 0; y < height; ++y) {
            dump.seekg(4 * (std::streamoff{left} - std::streamoff{height_ - top - y} * width_), std::ios::end);
            dump.read(reinterpret_cast<char*>(image.pixel(0, y)), std::streamsize{4} * width);
        }
        if (!dump) throw std::runtime_error("that part of the screen cannot be read");
        for (uint8_t *pixel = image.rgba.data(), *end = pixel + image.rgba.size(); pixel != end; pixel += 4) {
            std::swap(pixel[0], pixel[2]);
            pixel[3] = 255;
        }
        return image;
    }

private:
    TempFolder folder_;
    uint32_t width_;
    uint32_t height_;
    Process server_;
    std::string name_;
};

} // namespace hibana::testing
