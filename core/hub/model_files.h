#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace tailscope {

/// Where a sentence-transformers model says how it embeds a text.
inline constexpr auto poolingFile = "1_Pooling/config.json";
inline constexpr auto promptsFile = "config_sentence_transformers.json";

/// Which of the files of a folder or a repository are needed.
struct ModelFiles {
    /// In download order. A file comes after those that change its meaning, so that an interrupted
    /// download never looks like a complete model.
    std::vector<std::string> names;
    std::string problem;  ///< Follows the model's name in a message; empty if nothing is missing.
};

/// `has` is called for as few files as possible. `pathOf` is called only for an index of shards.
ModelFiles chooseModelFiles(const std::function<bool(const std::string&)>& has,
                            const std::function<std::filesystem::path(const std::string&)>& pathOf);

ModelFiles chooseModelFiles(const std::filesystem::path& folder);

}  // namespace tailscope
