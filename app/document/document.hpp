// A preset being edited: its history, and how it stands to its file.
#pragma once

#include "app/document/file_stamp.hpp"
#include "core/preset/preset.hpp"

#include <deque>
#include <optional>

namespace hibana {

enum class DiskChange : uint8_t {
    none,
    reloaded, // taken over, as one undo step
    broken,   // see disk_problems(); the document is as it was
    removed,
    clash // with unsaved edits, which stay; saved() is the file's new content
};

// The description is always valid, so whatever is saved or autosaved opens again.
class Document {
public:
    Document() = default;

    // With an empty `file` it is untitled, and its textures are looked for in `folder`.
    explicit Document(EffectDesc saved, const std::filesystem::path& file = {},
                      const std::filesystem::path& folder = {});

    const EffectDesc& desc() const { return desc_; }
    const EffectDesc& saved() const { return saved_; }
    const std::filesystem::path& file() const { return file_; }
    const std::filesystem::path& folder() const { return folder_; }
    bool modified() const { return removed_ || desc_ != saved_; }

    // Changes whenever desc() or saved() does.
    uint64_t revision() const { return revision_; }

    // Refuses a description with errors, and returns them. Edits up to end_gesture() are one undo step.
    Problems edit(const EffectDesc& next);
    void end_gesture();

    bool can_undo() const { return !undo_.empty() || in_gesture_; }
    bool can_redo() const { return !redo_.empty() && !in_gesture_; }
    void undo();
    void redo();

    // What saving to this file would destroy, as a sentence; empty when nothing.
    std::string overwrite_warning(const std::filesystem::path& file) const;

    // Keeps texture paths working from the new place. Throws std::runtime_error, and has then changed
    // neither the file nor the document.
    void save(const std::filesystem::path& file);

    // Cheap unless the file has changed. Reports each change once.
    DiskChange check_disk();
    const Problems& disk_problems() const { return disk_problems_; }

    // Stands for the version of the file that the unsaved edits began from. Recovery keeps it, and sets it again after
    // restoring the edits. If the file has changed in between, check_disk() then reports a clash.
    uint64_t base_fingerprint() const;
    void set_base_fingerprint(uint64_t fingerprint);

private:
    void move_through_history(std::deque<EffectDesc>& from, std::deque<EffectDesc>& to);

    EffectDesc desc_;
    EffectDesc saved_;
    EffectDesc before_gesture_;
    bool in_gesture_ = false;
    std::deque<EffectDesc> undo_;
    std::deque<EffectDesc> redo_;
    uint64_t revision_ = 0;

    std::filesystem::path file_;
    std::filesystem::path folder_;
    FileStamp stamp_;
    Problems disk_problems_;
    bool removed_ = false;
    std::optional<uint64_t> outdated_base_; // set while the edits rest on an older version than saved_
    bool clash_unreported_ = false;
};

} // namespace hibana
