#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/formats/format.h"

// Finds the files and folders to read, from the paths that a user names.

namespace tailscope {

struct Source {
    std::filesystem::path path;
    const Format* folderFormat = nullptr;  ///< Null for a file.
    std::optional<Split> split;            ///< From its name, or its folder's.
    const Format* fileFormat = nullptr;    ///< Set if the search has already detected it.
};

/// A folder or a zip contributes its files with known extensions, ordered by split and then by
/// name. Skipped files are reported to `task.warn`. Throws InputError for a path that is missing or
/// holds nothing to read.
std::vector<Source> findSources(FileTree& files, const std::vector<std::filesystem::path>& paths,
                                const std::vector<Format>& formats, const ReadOptions& options,
                                const Task& task);

}  // namespace tailscope
