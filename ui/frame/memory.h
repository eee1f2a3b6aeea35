#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "core/data/dataset.h"
#include "ui/style/theme.h"

// What the window remembers between starts, in QSettings.

namespace tailscope::ui {

/// Also makes the workspace the most recent one.
void rememberSelection(const std::filesystem::path& workspace, const DatasetRef& dataset,
                       const std::string& runId);

/// The last selected data set and run id. Empty if the workspace is not in the recent list.
std::pair<DatasetRef, std::string> lastSelection(const std::filesystem::path& workspace);

/// Newest first, excluding `current` and files that no longer exist.
std::vector<std::filesystem::path> recentWorkspaces(const std::filesystem::path& current);

void forgetWorkspace(const std::filesystem::path& workspace);

void rememberTheme(Theme theme);

/// The theme that the user last chose. Default: the desktop's colour scheme.
Theme lastTheme();

}  // namespace tailscope::ui
