#include "app/editor/dialogs/variations_dialog.hpp"

#include "app/document/variations.hpp"

namespace hibana {
namespace {

constexpr size_t side = 3;
constexpr size_t middle = side * side / 2;

} // namespace

void VariationsDialog::open(Workspace& workspace) {
    open_ = true;
    generate(workspace);
}

void VariationsDialog::generate(Workspace& workspace) {
    cells_.clear();
    generated_percent_ = percent_;
    original_ = workspace.draft;
    for (size_t i = 0; i < side * side; ++i) {
        Cell& cell = cells_.emplace_back();
        cell.effect = std::make_shared<EffectDesc>(original_);
        const float amount = static_cast<float>(percent_) / 100;
        cell.job = workspace.preview.side_worker.run([wanted = std::weak_ptr(cell.effect), i, seed = ++seed_, amount] {
            if (const auto effect = wanted.lock(); effect && i != middle) *effect = vary(*effect, seed, amount);
        });
    }
}

void VariationsDialog::draw(Workspace& workspace, SceneRenderer& renderer) {
    if (!begin_dialog("variations", "Variations: pick one to carry on from it", {840, 720}, open_)) return;
    number_field("variations.amount", percent_, {{0, 100}, {0, 100}, "% different"}, 150);
    ImGui::SameLine();
    const bool again =
        button("variations.shuffle", "Shuffle") || (percent_ != generated_percent_ && !ImGui::IsAnyItemActive());
    ImGui::SameLine();
    ImGui::BeginDisabled(!workspace.document.can_undo());
    if (button("variations.undo", "Undo")) {
        workspace.document.undo();
        workspace.draft = workspace.document.desc();
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button("variations.done", "Done", 0, true)) open_ = false;
    if (again || original_ != workspace.draft) generate(workspace);

    const ImVec2 spacing = ImGui::GetStyle().ItemSpacing;
    const ImVec2 size = (ImGui::GetContentRegionAvail() + spacing) * (1.0f / side) - spacing;
    const Deadline deadline = milliseconds_from_now(30);
    busy_ = false;
    for (size_t i = 0; i < cells_.size(); ++i) {
        if (i % side != 0) ImGui::SameLine();
        const Area hit = area("variation." + std::to_string(i), {std::floor(size.x), std::floor(size.y)});
        Cell& cell = cells_[i];
        if (!cell.thumbnail && cell.job.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
            cell.thumbnail.emplace(std::move(*cell.effect), workspace.preview.build, workspace.preview.side_worker);
        busy_ |= !cell.thumbnail || cell.thumbnail->draw(renderer, hit, deadline);
        if (i == middle) draw_badge(hit.box.min + ImVec2(6, 6), {0, 0}, "Now", palette::accent);
        if (hit.clicked && cell.thumbnail) workspace.draft = cell.thumbnail->effect();
    }
    end_dialog(open_);
    if (!open_) cells_.clear(); // abandons their jobs
}

} // namespace hibana
