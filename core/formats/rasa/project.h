#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "core/io/file_tree.h"

// Which files of a Rasa project hold what.

namespace tailscope {

bool isNamedYaml(const std::filesystem::path& file);

/// Whether this is YAML with a list under `nlu`, unlike a domain, a config or stories.
bool hasRasaNlu(std::string_view text);

/// Whether the folder has a domain, or a config with a pipeline.
bool isRasaProject(FileTree& files, const std::filesystem::path& folder);

/// Whether this folder of a project holds examples, or test results if `predictions` is set.
bool isReadInRasaProject(FileTree& files, const std::filesystem::path& folder, bool predictions);

/// Finds the intent errors and successes that `rasa test nlu` wrote. `path` is their folder, or any
/// errors or successes file in it. Empty for any other path.
std::vector<std::filesystem::path> rasaResultsAt(FileTree& files,
                                                 const std::filesystem::path& path);

/// The intent that Rasa's FallbackClassifier predicts.
inline constexpr const char* rasaFallback = "nlu_fallback";

/// The project that holds this file or folder, or is that folder; empty if there is none.
std::filesystem::path rasaProjectAround(const std::filesystem::path& path);

}  // namespace tailscope
