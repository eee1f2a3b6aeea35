#pragma once

#include <filesystem>

#include "core/base/task.h"

namespace tailscope {

/// A folder that one thread of one process works in at a time. The lock ends with its process,
/// however that ends. On a file system that has no locks, it always succeeds.
class FolderLock {
public:
    /// Makes the folder if need be, and waits for it. Throws Error if it cannot be made.
    FolderLock(std::filesystem::path folder, const Task& task);

    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

    /// Removes the folder and its parent, where they are empty.
    ~FolderLock();

    static bool isHeld(const std::filesystem::path& folder);

private:
    [[nodiscard]] bool tryToTake();

    std::filesystem::path folder_;
    int descriptor_ = -1;
};

}  // namespace tailscope
