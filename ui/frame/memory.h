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

/// The data set and the run's id; empty for a workspace that is not a recent one.
std::pair<DatasetRef, std::string> lastSelection(const std::filesystem::path& workspace);

/// Newest first, without `current` and those whose file is gone.
std::vector<std::filesystem::path> recentWorkspaces(const std::filesystem::path& current);

void rememberTheme(Theme theme);

/// The desktop's, until the user picks one.
Theme lastTheme();

}  // namespace tailscope::ui
