// The present effect among eight random variations. Picking one makes it the effect, and generates eight more.
#pragma once

#include "app/editor/dialogs/thumbnail.hpp"
#include "app/editor/state/workspace.hpp"

#include <deque>

namespace hibana {

class VariationsDialog {
public:
    void open(Workspace& workspace);
    void draw(Workspace& workspace, SceneRenderer& renderer);
    bool is_open() const { return open_; }
    bool busy() const { return open_ && busy_; }

private:
    struct Cell {
        std::shared_ptr<EffectDesc> effect; // varied by the job
        std::future<void> job;
        std::optional<Thumbnail> thumbnail; // once the job is done
    };

    void generate(Workspace& workspace);

    std::deque<Cell> cells_;
    EffectDesc original_;
    uint32_t seed_ = 0;
    int percent_ = 45;
    int generated_percent_ = 0;
    bool open_ = false;
    bool busy_ = false;
};

} // namespace hibana
