#pragma once

#include <filesystem>

#include "core/base/task.h"

namespace tailscope {

/// An exclusive lock on a folder, across threads and processes. It is released even if its process
/// is killed. On a file system without locks, locking always succeeds.
class FolderLock {
public:
    /// Creates the folder if needed, and waits for the lock. Throws Error if it cannot create it.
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
