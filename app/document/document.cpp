#include "app/document/document.hpp"

#include "app/document/asset_paths.hpp"
#include "core/base/hash.hpp"

#include <utility>

namespace hibana {
namespace {

namespace fs = std::filesystem;

constexpr size_t history_bytes = size_t{512} << 20;

// Embedded images are all that can make a description large.
size_t rough_bytes(const EffectDesc& desc) {
    size_t bytes = sizeof desc + desc.fields.size() * sizeof(FieldDesc);
    for (const EmitterDesc& emitter : desc.emitters)
        bytes += 2 * sizeof emitter + emitter.texture.size() + emitter.trail.texture.size();
    return bytes;
}

void forget_oldest(std::deque<EffectDesc>& steps) {
    size_t bytes = 0;
    for (const EffectDesc& step : steps) bytes += rough_bytes(step);
    for (; bytes > history_bytes && steps.size() > 1; steps.pop_front()) bytes -= rough_bytes(steps.front());
}

uint64_t fingerprint_of(const EffectDesc& desc) { return Hasher().text(write_preset(desc)).value(); }

} // namespace

Document::Document(EffectDesc saved, const fs::path& file, const fs::path& folder)
    : desc_(saved), saved_(std::move(saved)) {
    if (file.empty()) {
        folder_ = folder.empty() ? fs::current_path() : fs::absolute(folder);
        return;
    }
    file_ = fs::absolute(file);
    folder_ = file_.parent_path();
    stamp_ = FileStamp(file_);
}

Problems Document::edit(const EffectDesc& next) {
    if (next == desc_) return {};
    if (Problems problems = validate(next); status_of(problems) != HIBANA_OK) return problems;
    if (!in_gesture_) before_gesture_ = desc_;
    in_gesture_ = true;
    desc_ = next;
    if (outdated_base_ && desc_ == saved_) outdated_base_.reset();
    ++revision_;
    return {};
}

void Document::end_gesture() {
    if (in_gesture_ && before_gesture_ != desc_) {
        undo_.push_back(std::move(before_gesture_));
        redo_.clear();
        forget_oldest(undo_);
    }
    in_gesture_ = false;
}

void Document::move_through_history(std::deque<EffectDesc>& from, std::deque<EffectDesc>& to) {
    end_gesture();
    if (from.empty()) return;
    to.push_back(std::move(desc_));
    desc_ = std::move(from.back());
    from.pop_back();
    ++revision_;
}

void Document::undo() { move_through_history(undo_, redo_); }
void Document::redo() { move_through_history(redo_, undo_); }

std::string Document::overwrite_warning(const fs::path& file) const {
    const FileStamp stamp(file);
    if (!stamp.exists) return {};
    const Preset there = read_preset_file(file);
    if (fs::absolute(file) == file_ && (!there.ok() || there.desc != saved_ || clash_unreported_))
        return "Another program has changed this file. Saving replaces those changes.";
    if (there.had_comments) return "This file has comments, which Hibana cannot keep. Saving removes them.";
    return {};
}

void Document::save(const fs::path& file) {
    end_gesture();
    const fs::path target = fs::absolute(file);
    const fs::path folder = target.parent_path();
    const auto rebased = [&](const EffectDesc& desc) {
        return folder == folder_ ? desc : rebase_assets(desc, folder_, folder);
    };
    const EffectDesc written = rebased(desc_);
    ProtectedInputs inputs;
    protect_assets(inputs, desc_, folder_);
    write_file(target, write_preset(written), file_);

    for (EffectDesc& step : undo_) step = rebased(step);
    for (EffectDesc& step : redo_) step = rebased(step);
    desc_ = saved_ = written;
    file_ = target;
    folder_ = folder;
    stamp_ = FileStamp(target);
    disk_problems_.clear();
    removed_ = clash_unreported_ = false;
    outdated_base_.reset();
    ++revision_;
}

uint64_t Document::base_fingerprint() const { return outdated_base_ ? *outdated_base_ : fingerprint_of(saved_); }

void Document::set_base_fingerprint(uint64_t fingerprint) {
    if (!stamp_.exists || !modified() || fingerprint == fingerprint_of(saved_)) return;
    outdated_base_ = fingerprint;
    clash_unreported_ = true;
}

DiskChange Document::check_disk() {
    if (file_.empty()) return DiskChange::none;
    const FileStamp stamp(file_);
    if (stamp == stamp_) return std::exchange(clash_unreported_, false) ? DiskChange::clash : DiskChange::none;
    stamp_ = stamp;
    disk_problems_.clear();
    removed_ = !stamp.exists;
    if (removed_) return DiskChange::removed;

    Preset theirs = read_preset_file(file_);
    if (!theirs.ok()) {
        disk_problems_ = std::move(theirs.problems);
        return DiskChange::broken;
    }
    const bool clash = modified() && theirs.desc != desc_;
    if (clash && theirs.desc == saved_) return DiskChange::none;
    outdated_base_ = clash ? std::optional(base_fingerprint()) : std::nullopt;
    clash_unreported_ = false;
    saved_ = std::move(theirs.desc);
    ++revision_;
    if (clash) return DiskChange::clash;
    end_gesture();
    edit(saved_);
    end_gesture();
    return DiskChange::reloaded;
}

} // namespace hibana
