#include "app/platform/main_loop.hpp"

#include "app/platform/web/page.hpp"

#include <emscripten/bind.h>

namespace hibana {
namespace {

std::function<bool()> main_loop_step;

void take_step() {
    main_loop_step();
    download_finished_files();
}

} // namespace

void run_main_loop(std::function<bool()> step) { main_loop_step = std::move(step); }

// Steps come with the screen's frames, so one that is just too early would otherwise be a whole frame late.
bool wait_for_frame(FrameTime due) { return std::chrono::steady_clock::now() + std::chrono::milliseconds(4) >= due; }

EMSCRIPTEN_BINDINGS(main_loop) { emscripten::function("step", take_step); }

} // namespace hibana
