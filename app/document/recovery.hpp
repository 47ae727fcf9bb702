// Keeps a copy of unsaved work, and finds the copies that killed editors left behind.
#pragma once

#include "app/document/document.hpp"
#include "app/platform/files.hpp"

#include <memory>
#include <optional>

namespace hibana {

// One window's copy: NAME.json is an ordinary preset, and NAME.origin says where it belongs. The window
// keeps NAME.origin locked.
class RecoveryCopy {
public:
    explicit RecoveryCopy(const std::filesystem::path& folder); // throws std::runtime_error
    ~RecoveryCopy();                                            // leaves a kept copy on disk
    RecoveryCopy(const RecoveryCopy&) = delete;
    RecoveryCopy& operator=(const RecoveryCopy&) = delete;

    // The newest readable copy that no running editor holds; null when there is none.
    static std::unique_ptr<RecoveryCopy> find_abandoned(const std::filesystem::path& folder);

    void keep(const Document& document); // throws std::runtime_error
    void discard();

    // The document as its file is now, with the kept work as one unsaved edit. It reports a clash if the file has
    // changed since that work began.
    std::optional<Document> restore() const;

private:
    RecoveryCopy(std::filesystem::path origin_file, std::unique_ptr<LockedFile> lock);
    std::filesystem::path preset_file() const;

    std::filesystem::path origin_file_;
    std::unique_ptr<LockedFile> lock_;
};

} // namespace hibana
