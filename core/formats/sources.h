#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/formats/format.h"

// From the paths that a user names to the files and folders that are read.

namespace tailscope {

struct Source {
    std::filesystem::path path;
    const Format* folderFormat = nullptr;  ///< Null for a file, whose content decides.
    std::optional<Split> split;            ///< What its name, or its folder's, says.
    const Format* fileFormat = nullptr;    ///< Set if the search has already detected it.
};

/// A folder or a zip gives what it holds in the formats' extensions: train, dev and test in that
/// order, and then by name. What is passed over is told to `task.warn`. Throws InputError for a
/// path that is missing or holds nothing.
std::vector<Source> findSources(FileTree& files, const std::vector<std::filesystem::path>& paths,
                                const std::vector<Format>& formats, const ReadOptions& options,
                                const Task& task);

}  // namespace tailscope
