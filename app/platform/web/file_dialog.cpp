#include "app/platform/file_dialog.hpp"

#include "app/platform/web/page.hpp"

namespace hibana {

struct SystemFileDialog::Running {
    emscripten::val choice; // a `Choice` of page/module.ts
};

SystemFileDialog::SystemFileDialog(const Request& request) : state_(State::showing) {
    const emscripten::val extensions = emscripten::val::array(request.extensions);
    running_ = std::make_unique<Running>(
        request.saving ? page().call<emscripten::val>("askForName", request.title, request.start.string(), extensions)
                       : page().call<emscripten::val>("askForFile", extensions));
}

SystemFileDialog::~SystemFileDialog() = default;

SystemFileDialog::State SystemFileDialog::poll() {
    const emscripten::val path = running_->choice["path"];
    if (path.isUndefined()) return state_;
    chosen_ = path.as<std::string>();
    return state_ = chosen_.empty() ? State::cancelled : State::chosen;
}

} // namespace hibana
