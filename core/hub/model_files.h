#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace tailscope {

/// Which of the files of a folder or a repository are needed.
struct ModelFiles {
    /// A file comes after those that change its meaning, so that a download which is cut off never
    /// leaves what looks like a whole model.
    std::vector<std::string> names;
    std::string problem;  ///< To follow the model's name in a message; empty when nothing lacks.
};

/// `has` is asked about as few files as will do. `pathOf` is asked for an index of shards only.
ModelFiles chooseModelFiles(const std::function<bool(const std::string&)>& has,
                            const std::function<std::filesystem::path(const std::string&)>& pathOf);

ModelFiles chooseModelFiles(const std::filesystem::path& folder);

}  // namespace tailscope
